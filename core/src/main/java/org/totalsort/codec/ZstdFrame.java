package org.totalsort.codec;

import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Words;

/**
 * The header of a frame of zstd, as RFC 8878 has it.
 *
 * @param contentBytes the size of its content, or -1 if it does not say
 * @param windowBytes the memory that it takes to decompress
 */
record ZstdFrame(int headerBytes, long contentBytes, long windowBytes, boolean hasChecksum) {
    static final int MOST_HEADER_BYTES = 18;

    private static final int MAGIC = 0xfd2fb528;

    /** Returns null unless a frame with content starts here, in a padded array. */
    static @Nullable ZstdFrame at(byte[] data, int from) {
        if (Words.loadInt(data, from) != MAGIC) {
            return null;
        }
        int flags = data[from + 4] & 0xff;
        boolean oneSegment = (flags & 0x20) != 0;
        int sizeAt = 5 + (oneSegment ? 0 : 1) + (1 << (flags & 3) >>> 1);
        int sizeBytes = flags >>> 6 == 0 && !oneSegment ? 0 : 1 << (flags >>> 6);
        long stated = Words.load(data, from + sizeAt) & (-1L >>> Math.max(64 - 8 * sizeBytes, 16));
        long content = sizeBytes == 0 ? -1 : stated + (sizeBytes == 2 ? 256 : 0);
        int window = data[from + 5] & 0xff;
        return new ZstdFrame(
                sizeAt + sizeBytes,
                content,
                oneSegment ? content : (1L << (7 + (window >>> 3))) * (8 + (window & 7)),
                (flags & 4) != 0);
    }
}
