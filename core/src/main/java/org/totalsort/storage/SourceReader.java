package org.totalsort.storage;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import org.totalsort.bytes.Buffer;

/** An open {@link Source}. Its failures are unchecked and name the input. */
public final class SourceReader extends BlockInput {
    /** The JDK copies each read through a native buffer of its size, which should stay in the processor's cache. */
    static final int MOST_BYTES_PER_READ = 128 << 10;

    private final String name;
    private final InputStream stream;

    public SourceReader(String name, InputStream stream) {
        this.name = name;
        this.stream = stream;
    }

    /** The bytes of {@code head} from {@code from} on, and then what this reader has left. */
    public SourceReader after(Buffer head, int from) {
        return new SourceReader(
                name,
                new SequenceInputStream(new ByteArrayInputStream(head.array(), from, head.length() - from), this));
    }

    @Override
    public int read(byte[] target, int at, int length) {
        try {
            return stream.read(target, at, Math.min(length, MOST_BYTES_PER_READ));
        } catch (IOException e) {
            throw Failures.reading(name, e);
        }
    }

    /** Reads {@code length} bytes, or fewer at the end of the input, and returns how many. */
    public int fill(byte[] target, int at, int length) {
        int filled = 0;
        for (int count = 0; count >= 0 && filled < length; filled += Math.max(count, 0)) {
            count = read(target, at + filled, length - filled);
        }
        return filled;
    }

    /** Appends up to {@code length} bytes, and returns false if the input ended first. */
    public boolean appendTo(Buffer target, int length) {
        for (int left = length; left > 0; ) {
            // In steps, so that a short input never costs a long buffer.
            int step = Math.min(left, Math.max(target.length() * 4, 1 << 16));
            int count = fill(target.reserve(step), target.length(), step);
            target.setLength(target.length() + count);
            if (count < step) {
                return false;
            }
            left -= step;
        }
        return true;
    }

    @Override
    public void close() {
        try {
            stream.close();
        } catch (IOException e) {
            throw Failures.reading(name, e);
        }
    }
}
