package org.totalsort.codec;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;
import org.totalsort.storage.PositionalReader;
import org.totalsort.storage.Source;
import org.totalsort.storage.SourceReader;

/** The content of a file of block gzip or small zstd frames, read by position. Thread-safe. */
public final class MemberFile implements Source {
    private final Source file;
    private final Compression kind;

    /** Where each member starts in the file and in the content, and last where they end. */
    private final long[] starts;

    private final long[] contentStarts;

    private MemberFile(Source file, Compression kind, long[] starts, long[] contentStarts) {
        this.file = file;
        this.kind = kind;
        this.starts = starts;
        this.contentStarts = contentStarts;
    }

    /** Steps from each member's header to the next. Returns null for a file that is not all of such members. */
    public static @Nullable MemberFile of(Source file, InputEncoding encoding) {
        Compression kind = MemberSizes.kindOf(encoding);
        if (kind == null || file.size() == STREAM) {
            return null;
        }
        LongStream.Builder starts = LongStream.builder().add(0);
        LongStream.Builder contentStarts = LongStream.builder().add(0);
        try (PositionalReader reader = file.openPositional()) {
            Walk walk = new Walk(kind, reader, file.size());
            for (long content = 0; walk.start < file.size(); ) {
                int size = walk.size();
                if (size == MemberSizes.UNSIZED) {
                    return null;
                }
                walk.start += size;
                content += walk.contentBytes();
                if (walk.contentBytes() > 0) {
                    starts.add(walk.start);
                    contentStarts.add(content);
                }
            }
            boolean cutOff = kind == Compression.GZIP && walk.contentBytes() > 0;
            return cutOff
                    ? null
                    : new MemberFile(
                            file,
                            kind,
                            starts.build().toArray(),
                            contentStarts.build().toArray());
        }
    }

    private static final class Walk extends MemberSizes {
        /** Enough for the end of one block and the header of the next in one read. */
        private static final int VIEW_BYTES = 32;

        private final PositionalReader reader;
        private final long fileBytes;
        private final byte[] view = new byte[VIEW_BYTES];
        private long viewStart = -VIEW_BYTES;
        private long start;

        Walk(Compression kind, PositionalReader reader, long fileBytes) {
            super(kind);
            this.reader = reader;
            this.fileBytes = fileBytes;
        }

        @Override
        boolean has(int bytes) {
            return start + bytes <= fileBytes;
        }

        @Override
        int intAt(int offset) {
            long at = start + offset;
            if (at < viewStart || at + Integer.BYTES > viewStart + VIEW_BYTES) {
                viewStart = at;
                reader.read(at, view, 0, (int) Math.min(VIEW_BYTES, fileBytes - at));
            }
            return Words.loadInt(view, (int) (at - viewStart));
        }
    }

    @Override
    public String name() {
        return file.name();
    }

    @Override
    public long size() {
        return contentStarts[contentStarts.length - 1];
    }

    @Override
    public SourceReader open() {
        return openPositional().stream(size());
    }

    @Override
    public PositionalReader openPositional() {
        PositionalReader stored = file.openPositional();
        return new PositionalReader(name(), new Recent(stored), stored::close);
    }

    @Override
    public void checkUnchanged() {
        file.checkUnchanged();
    }

    /** A search ends by going to and fro between neighbours, so the last odd and the last even member are kept. */
    private final class Recent implements PositionalReader.Access {
        private final PositionalReader stored;
        private final Buffer compressed = new Buffer();
        private final Buffer[] contents = {new Buffer(), new Buffer()};
        private final int[] members = {-1, -1};

        Recent(PositionalReader stored) {
            this.stored = stored;
        }

        @Override
        public synchronized int read(long position, byte[] target, int at, int length) {
            if (position >= size()) {
                return -1;
            }
            int found = Arrays.binarySearch(contentStarts, position);
            int member = found >= 0 ? found : -found - 2;
            int bytes = (int) (contentStarts[member + 1] - contentStarts[member]);
            Buffer content = contents[member & 1];
            if (members[member & 1] != member) {
                members[member & 1] = -1;
                compressed.clear();
                compressed.appendFrom(stored, starts[member], Math.toIntExact(starts[member + 1] - starts[member]));
                SizedMembers.Group.of(name(), kind, compressed, bytes).decompress(content.reserve(bytes), 0);
                members[member & 1] = member;
            }
            int offset = (int) (position - contentStarts[member]);
            int count = Math.min(length, bytes - offset);
            System.arraycopy(content.array(), offset, target, at, count);
            return count;
        }
    }
}
