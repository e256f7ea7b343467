package org.totalsort.codec;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.totalsort.storage.BlockInput;

/** A compressed file that is a series of members, each of which a library reads. */
abstract class Members extends BlockInput {
    private final InputStream file;
    private InputStream member = InputStream.nullInputStream();
    private boolean ended;

    Members(InputStream file) {
        this.file = file;
    }

    /** Opens the member that follows the one just read to its end, or returns null after the last. */
    abstract @Nullable InputStream nextMember() throws IOException;

    @Override
    public final int read(byte[] target, int at, int length) throws IOException {
        int count = ended ? -1 : member.read(target, at, length);
        while (count < 0 && !ended) {
            member.close();
            InputStream next = nextMember();
            ended = next == null;
            member = next == null ? InputStream.nullInputStream() : next;
            count = member.read(target, at, length);
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        try (file) {
            member.close();
        }
    }
}
