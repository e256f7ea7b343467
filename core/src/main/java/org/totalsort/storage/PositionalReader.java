package org.totalsort.storage;

import java.io.Closeable;
import java.io.IOException;

/** An open {@link Source} that any number of threads read by position. Its failures are unchecked and name the input. */
public final class PositionalReader implements AutoCloseable {
    /** Reads some bytes at a position, and returns how many, or -1 at the end. Thread-safe. */
    public interface Access {
        int read(long position, byte[] target, int at, int length) throws IOException;
    }

    private final String name;
    private final Access access;
    private final Closeable handle;

    public PositionalReader(String name, Access access, Closeable handle) {
        this.name = name;
        this.access = access;
        this.handle = handle;
    }

    /** The same handle, with positions counted from {@code start}. */
    public PositionalReader from(long start) {
        return new PositionalReader(
                name, (position, target, at, length) -> access.read(start + position, target, at, length), handle);
    }

    /** The first {@code size} bytes for one pass over them, with so many {@code blocks} fetched ahead. Closing it closes this. */
    public PositionalReader readingAhead(long size, int blockBytes, int blocks) {
        ReadAhead ahead = new ReadAhead(this, size, blockBytes, blocks);
        return new PositionalReader(name, ahead, ahead);
    }

    /** The first {@code size} bytes for many short reads, each of which fetches so much around it unless the last one has. */
    public PositionalReader keepingNearby(long size, int bytesBefore, int bytesAfter) {
        return new PositionalReader(name, new NearbyReads(this, size, bytesBefore, bytesAfter), handle);
    }

    /** Reads {@code length} bytes. An input that ends before them has changed. */
    public void read(long position, byte[] target, int at, int length) {
        try {
            for (int filled = 0, count; filled < length; filled += count) {
                count = access.read(position + filled, target, at + filled, length - filled);
                if (count < 0) {
                    throw Source.changed(name);
                }
            }
        } catch (IOException e) {
            throw Failures.reading(name, e);
        }
    }

    /** The first {@code size} bytes in sequence. Closing the stream closes this. */
    public SourceReader stream(long size) {
        return new SourceReader(name, new BlockInput() {
            private long position;

            @Override
            public int read(byte[] target, int at, int length) {
                if (position == size) {
                    return -1;
                }
                int count = (int) Math.min(length, size - position);
                PositionalReader.this.read(position, target, at, count);
                position += count;
                return count;
            }

            @Override
            public void close() throws IOException {
                handle.close();
            }
        });
    }

    @Override
    public void close() {
        try {
            handle.close();
        } catch (IOException e) {
            throw Failures.reading(name, e);
        }
    }
}
