package org.totalsort.codec;

import java.io.ByteArrayInputStream;
import java.io.IOException;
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
public final class SizedMembers extends MemberSizes implements AutoCloseable {
    private static final int READ_BYTES = 128 << 10;

    /**
     * Whole members, still compressed.
     *
     * @param contentBytes what they say that they hold
     */
    public record Group(String name, Compression kind, Buffer members, int contentBytes) {
        /** Gives block gzip the end marker that its reader asks for. */
        static Group of(String name, Compression kind, Buffer members, int contentBytes) {
            members.write(kind == Compression.GZIP ? Compressor.trailer(Codec.BGZIP, false) : new byte[0]);
            return new Group(name, kind, members, contentBytes);
        }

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

    private SizedMembers(Source source, Compression kind) {
        super(kind);
        name = source.name();
        this.kind = kind;
        file = source.open();
    }

    /** Returns null for an encoding that has no such members. */
    public static @Nullable SizedMembers open(Source file, InputEncoding encoding) {
        Compression kind = kindOf(encoding);
        return kind == null ? null : new SizedMembers(file, kind);
    }

    /**
     * The next members, with about {@code room} bytes of content, in the given buffer. Returns null where there are none.
     * The file's last member is always left to {@link #rest}, which checks how the file ends.
     */
    public @Nullable Group take(int room, Buffer members) {
        members.clear();
        int content = 0;
        while (content < room && members.length() < room) {
            int size = size();
            if (size == UNSIZED || !has(size + 1) || ahead.array()[taken + size] == 0) {
                break;
            }
            members.write(ahead.array(), taken, size);
            taken += size;
            content += contentBytes();
        }
        return members.length() == 0 ? null : Group.of(name, kind, members, content);
    }

    @Override
    boolean has(int bytes) {
        if (ahead.length() - taken < bytes) {
            System.arraycopy(ahead.array(), taken, ahead.array(), 0, ahead.length() - taken);
            ahead.setLength(ahead.length() - taken);
            taken = 0;
            ahead.appendFrom(file, bytes - ahead.length() + READ_BYTES);
        }
        return ahead.length() - taken >= bytes;
    }

    @Override
    int intAt(int offset) {
        return Words.loadInt(ahead.array(), taken + offset);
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
