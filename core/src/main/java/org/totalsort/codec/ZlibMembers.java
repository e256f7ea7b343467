package org.totalsort.codec;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** Reads zlib streams that were joined, as {@code hadoop fs -getmerge} joins them. The JDK would stop after the first. */
final class ZlibMembers extends Members {
    private static final int BUFFER_BYTES = 64 << 10;

    private final PushbackInputStream file;
    private final Inflater inflater = new Inflater();

    ZlibMembers(InputStream file) {
        super(file);
        this.file = new PushbackInputStream(file, BUFFER_BYTES);
    }

    @Override
    @Nullable
    InputStream nextMember() throws IOException {
        int first = file.read();
        if (first < 0) {
            return null;
        }
        file.unread(first);
        inflater.reset();
        return new InflaterInputStream(file, inflater, BUFFER_BYTES) {
            @Override
            public void close() throws IOException {
                file.unread(buf, len - inflater.getRemaining(), inflater.getRemaining());
            }
        };
    }

    @Override
    public void close() throws IOException {
        try (file) {
            inflater.end();
        }
    }
}
