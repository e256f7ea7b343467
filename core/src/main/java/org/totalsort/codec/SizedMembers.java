package org.totalsort.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;
import org.totalsort.model.Codec;
import org.totalsort.storage.Failures;
import org.totalsort.storage.Source;
import org.totalsort.storage.SourceReader;

/**
 * Takes members of block gzip or zstd that state their size off the front of a file, without decompressing them, so that
 * any thread can do that. It belongs to one thread at a time.
 */
public final class SizedMembers implements AutoCloseable {
    /** A larger frame is better decompressed as a stream than held. */
    private static final int MOST_FRAME_BYTES = 4 << 20;

    private static final int READ_BYTES = 128 << 10;
    private static final int BGZIP_HEADER_BYTES = 18;
    private static final int UNSIZED = -1;

    /**
     * Whole members, still compressed.
     *
     * @param contentBytes what they say that they hold
     */
    public record Group(String name, Compression kind, Buffer members, int contentBytes) {
        public void decompress(byte[] target, int at) {
            SourceReader stored =
                    new SourceReader(name, new ByteArrayInputStream(members.array(), 0, members.length()));
            try (SourceReader content = InputEncoding.decompress(kind, stored, name)) {
                if (content.fill(target, at, contentBytes) < contentBytes || content.fill(new byte[1], 0, 1) > 0) {
                    throw Failures.reading(
                            name, new IOException("it is damaged: a member has not the size that it states"));
                }
            }
        }
    }

    private final String name;
    private final Compression kind;
    private final SourceReader file;
    private final Buffer ahead = new Buffer();
    private int taken;

    private int memberContentBytes;

    private SizedMembers(Source source, Compression kind) {
        name = source.name();
        this.kind = kind;
        file = source.open();
    }

    /** Returns null for an encoding that has no such members. */
    public static @Nullable SizedMembers open(Source file, InputEncoding encoding) {
        boolean suits = encoding.charset().equals(UTF_8)
                && (encoding.layers().equals(List.of(Compression.GZIP))
                        || encoding.layers().equals(List.of(Compression.ZSTD)));
        return suits ? new SizedMembers(file, encoding.layers().get(0)) : null;
    }

    /**
     * The next members, with about {@code room} bytes of content, in the given buffer. Returns null where there are none.
     * The file's last member is always left to {@link #rest}, which checks how the file ends.
     */
    public @Nullable Group take(int room, Buffer members) {
        members.clear();
        int content = 0;
        while (content < room && members.length() < room) {
            int size = kind == Compression.GZIP ? sizeOfBlock() : sizeOfFrame();
            if (size == UNSIZED || !has(size + 1) || ahead.array()[taken + size] == 0) {
                break;
            }
            members.write(ahead.array(), taken, size);
            taken += size;
            content += memberContentBytes;
        }
        if (members.length() == 0) {
            return null;
        }
        members.write(kind == Compression.GZIP ? Compressor.trailer(Codec.BGZIP, false) : new byte[0]);
        return new Group(name, kind, members, content);
    }

    /** Whether this many bytes from the next member on have been read, or can be. */
    private boolean has(int bytes) {
        if (ahead.length() - taken < bytes) {
            System.arraycopy(ahead.array(), taken, ahead.array(), 0, ahead.length() - taken);
            ahead.setLength(ahead.length() - taken);
            taken = 0;
            ahead.appendFrom(file, bytes - ahead.length() + READ_BYTES);
        }
        return ahead.length() - taken >= bytes;
    }

    private int intAt(int offset) {
        return Words.loadInt(ahead.array(), taken + offset);
    }

    /** A block's header has only the extra field BC, which holds its size less one. */
    private int sizeOfBlock() {
        if (!has(BGZIP_HEADER_BYTES) || intAt(0) != 0x04088b1f || intAt(12) != 0x00024342) {
            return UNSIZED;
        }
        int size = (intAt(16) & 0xffff) + 1;
        memberContentBytes = size > BGZIP_HEADER_BYTES && has(size) ? intAt(size - 4) : UNSIZED;
        return memberContentBytes >= 0 && memberContentBytes <= 1 << 16 ? size : UNSIZED;
    }

    /** A frame does not state its own size, but each of its blocks does. */
    private int sizeOfFrame() {
        ZstdFrame frame = has(ZstdFrame.MOST_HEADER_BYTES) ? ZstdFrame.at(ahead.array(), taken) : null;
        if (frame == null || frame.contentBytes() < 0 || frame.contentBytes() > MOST_FRAME_BYTES) {
            return UNSIZED;
        }
        memberContentBytes = (int) frame.contentBytes();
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

    /** The content after the members that were taken. Closing it closes this. */
    public SourceReader rest() {
        return InputEncoding.decompress(kind, file.after(ahead.array(), taken, ahead.length()), name);
    }

    @Override
    public void close() {
        file.close();
    }
}
