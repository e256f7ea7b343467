package org.totalsort.storage;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;

/** An open {@link Source}. Its failures are unchecked and name the input. */
public final class SourceReader extends BlockInput {
    /**
     * The JDK copies each read through a native buffer of its size, which should stay in the processor's cache. From
     * 128 KiB on, glibc puts that buffer 16 bytes into a page, and AMD's Zen 3 copies pages there three times as slowly.
     */
    static final int MOST_BYTES_PER_READ = 100_000;

    private final String name;
    private final InputStream stream;

    public SourceReader(String name, InputStream stream) {
        this.name = name;
        this.stream = stream;
    }

    /** The bytes {@code from..to} of {@code head}, and then what this reader has left. */
    public SourceReader after(byte[] head, int from, int to) {
        return new SourceReader(name, new SequenceInputStream(new ByteArrayInputStream(head, from, to - from), this));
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

    @Override
    public void close() {
        try {
            stream.close();
        } catch (IOException e) {
            throw Failures.reading(name, e);
        }
    }
}
