package org.totalsort.codec;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.gzip.ExtraField;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** Reads gzip. Zeros may pad its end, as tape and block devices leave it, and block gzip must end in its empty member. */
final class GzipMembers extends Members {
    private final InputStream file;
    private @Nullable GzipCompressorInputStream last;

    /** The stream must support marks. */
    GzipMembers(InputStream file) {
        super(file);
        this.file = file;
    }

    @Override
    @Nullable
    InputStream nextMember() throws IOException {
        file.mark(1);
        int first = file.read();
        if (first == 0 && last != null) {
            skipPadding();
        } else if (first >= 0) {
            file.reset();
            last = GzipCompressorInputStream.builder()
                    .setInputStream(CloseShieldInputStream.wrap(file))
                    .get();
            return last;
        }
        if (last == null) {
            throw new EOFException();
        }
        ExtraField extra = last.getMetaData().getExtraField();
        if (extra != null && extra.findFirstSubField(Compressor.BLOCK_SIZE_FIELD) != null && last.getBytesRead() > 0) {
            throw new IOException("it is cut off: it is block gzip, but lacks the end marker");
        }
        return null;
    }

    /** Zeros with more data after them are a hole where a member was. */
    private void skipPadding() throws IOException {
        for (int value = file.read(); value >= 0; value = file.read()) {
            if (value != 0) {
                throw new IOException("it is damaged: zeros stand between two of its members");
            }
        }
    }
}
