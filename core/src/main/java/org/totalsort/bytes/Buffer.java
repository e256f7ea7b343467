package org.totalsort.bytes;

import java.io.OutputStream;
import java.util.Arrays;
import org.totalsort.model.SortException;
import org.totalsort.storage.PositionalReader;
import org.totalsort.storage.SourceReader;

/** A reusable, growing run of bytes whose array always has the padding that {@link Words} needs. */
public final class Buffer extends OutputStream {
    private static final int MAX_CAPACITY = Integer.MAX_VALUE - 2 * Words.PADDING;

    private byte[] array = new byte[Words.PADDING];
    private int length;

    public static Buffer of(byte[] content) {
        Buffer buffer = new Buffer();
        buffer.write(content);
        return buffer;
    }

    /** The backing array, until the buffer next grows. */
    public byte[] array() {
        return array;
    }

    public int length() {
        return length;
    }

    public void setLength(int length) {
        this.length = length;
    }

    public void clear() {
        length = 0;
    }

    /** Makes room for {@code more} bytes after the content and returns the backing array. */
    public byte[] reserve(int more) {
        if (more > array.length - Words.PADDING - length) {
            grow((long) length + more);
        }
        return array;
    }

    private void grow(long needed) {
        if (needed > MAX_CAPACITY) {
            throw new SortException(SortException.Kind.LIMIT, "a record and its keys need more than 2 GiB");
        }
        long capacity = Math.min(Math.max(needed + (needed >>> 4), array.length * 3L / 2), MAX_CAPACITY);
        array = Arrays.copyOf(array, (int) capacity + Words.PADDING);
    }

    @Override
    public void write(int value) {
        reserve(1)[length++] = (byte) value;
    }

    @Override
    public void write(byte[] bytes) {
        write(bytes, 0, bytes.length);
    }

    @Override
    public void write(byte[] bytes, int from, int count) {
        System.arraycopy(bytes, from, reserve(count), length, count);
        length += count;
    }

    /** Appends a range of another padded array, which is quicker for short ranges than {@link #write}. */
    public void append(byte[] padded, int from, int to) {
        Words.copy(padded, from, reserve(to - from), length, to - from);
        length += to - from;
    }

    /** Appends up to {@code count} bytes, and returns false if the input ended first. */
    public boolean appendFrom(SourceReader reader, int count) {
        for (int left = count; left > 0; ) {
            // In steps, so that a short input never costs a long buffer.
            int step = (int) Math.min(left, Math.max(length * 4L, 1 << 16));
            int filled = reader.fill(reserve(step), length, step);
            length += filled;
            if (filled < step) {
                return false;
            }
            left -= step;
        }
        return true;
    }

    public void appendFrom(PositionalReader reader, long position, int count) {
        reader.read(position, reserve(count), length, count);
        length += count;
    }

    /** Complements the content from {@code from} on, which reverses the order of prefix-free keys. */
    public void invert(int from) {
        for (int at = from; at < length; at += 8) {
            Words.store(array, at, ~Words.load(array, at));
        }
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(array, length);
    }
}
