package org.totalsort.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Words;

/** Reads the size of a member of block gzip or zstd, and that of its content, without decompressing it. */
abstract class MemberSizes {
    static final int UNSIZED = -1;

    /** A larger frame is better decompressed as a stream than held. */
    private static final int MOST_FRAME_BYTES = 4 << 20;

    private static final int BGZIP_HEADER_BYTES = 18;

    private final Compression kind;
    private final byte[] frameHeader = new byte[ZstdFrame.MOST_HEADER_BYTES + Words.PADDING];
    private int contentBytes;

    MemberSizes(Compression kind) {
        this.kind = kind;
    }

    /** The kind of an encoding that may have such members, or null. */
    static @Nullable Compression kindOf(InputEncoding encoding) {
        Compression only = encoding.layers().size() == 1 && encoding.charset().equals(UTF_8)
                ? encoding.layers().get(0)
                : null;
        return only == Compression.GZIP || only == Compression.ZSTD ? only : null;
    }

    /** Whether the file has this many bytes from the member's start on. */
    abstract boolean has(int bytes);

    /** Four of the bytes that it {@link #has}. Any past them have no meaning. */
    abstract int intAt(int offset);

    /** The size of the member, or {@link #UNSIZED}. */
    final int size() {
        int size = kind == Compression.GZIP ? sizeOfBlock() : sizeOfFrame();
        return size != UNSIZED && has(size) ? size : UNSIZED;
    }

    /** What the member whose size was last read says that it holds. */
    final int contentBytes() {
        return contentBytes;
    }

    /** A block's header has only the extra field BC, which holds its size less one. */
    private int sizeOfBlock() {
        if (!has(BGZIP_HEADER_BYTES) || intAt(0) != 0x04088b1f || intAt(12) != 0x00024342) {
            return UNSIZED;
        }
        int size = (intAt(16) & 0xffff) + 1;
        contentBytes = size > BGZIP_HEADER_BYTES && has(size) ? intAt(size - 4) : UNSIZED;
        return contentBytes >= 0 && contentBytes <= 1 << 16 ? size : UNSIZED;
    }

    /** A frame does not state its own size, but each of its blocks does. */
    private int sizeOfFrame() {
        for (int at = 0; at < ZstdFrame.MOST_HEADER_BYTES; at += Integer.BYTES) {
            Words.storeInt(frameHeader, at, has(at + Integer.BYTES) ? intAt(at) : 0);
        }
        ZstdFrame frame = ZstdFrame.at(frameHeader, 0);
        if (frame == null || frame.contentBytes() < 0 || frame.contentBytes() > MOST_FRAME_BYTES) {
            return UNSIZED;
        }
        contentBytes = (int) frame.contentBytes();
        int size = frame.headerBytes();
        for (boolean last = false; !last; ) {
            if (size > 2 * MOST_FRAME_BYTES || !has(size + 3)) {
                return UNSIZED;
            }
            int block = intAt(size) & 0xffffff;
            last = (block & 1) != 0;
            boolean repeatsOneByte = (block & 6) == 2;
            size += 3 + (repeatsOneByte ? 1 : block >>> 3);
        }
        return size + (frame.hasChecksum() ? 4 : 0);
    }
}
