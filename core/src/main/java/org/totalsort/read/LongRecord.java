package org.totalsort.read;

import org.jspecify.annotations.Nullable;
import org.totalsort.format.Framing;
import org.totalsort.format.MalformedException;
import org.totalsort.format.Schema;
import org.totalsort.model.Limits;
import org.totalsort.model.SortException;
import org.totalsort.runtime.SpillFile;
import org.totalsort.runtime.Spool;
import org.totalsort.storage.PositionalReader;

/**
 * A record that spans whole chunks. It is not held in memory before its end is seen, so that an unclosed quote or a
 * wrong format costs no more than any other error.
 */
final class LongRecord implements AutoCloseable {
    private static final int HELD_BYTES = 2 << 20;

    private final Chunk.Piece start;
    private final Schema schema;
    private final Framing.EndSearch search;

    /** Null where the input can be read again. */
    private final @Nullable Spool copy;

    private @Nullable SpillFile file;
    private long length;

    /** The record starts where this piece does. */
    LongRecord(Chunk.Piece first, Schema schema) {
        this.schema = schema;
        start = new Chunk.Piece(first.input, 0, first.offset);
        start.linesBefore = first.linesBefore;
        search = schema.framing().newEndSearch();
        copy = first.unread ? null : new Spool(first.input.name(), HELD_BYTES, block -> file());
    }

    private SpillFile file() {
        if (file == null) {
            file = start.input.limits().space().newFile();
        }
        return file;
    }

    /** Takes the record's next piece and returns true, unless the record ends in it. */
    boolean goesOnThrough(Chunk chunk, Chunk.Piece piece) {
        try {
            if (search.endsIn(chunk.bytes.array(), piece.from, piece.to)) {
                return false;
            }
            if (piece.endsInput) {
                search.endOfInput();
                return false;
            }
        } catch (MalformedException e) {
            throw chunk.failure(schema, start, 0, SortException.Kind.INPUT, String.valueOf(e.getMessage()));
        }
        length += piece.to - piece.from;
        if (length > Limits.RECORD_BYTES) {
            throw chunk.tooLong(schema, start, 0);
        }
        if (copy != null) {
            copy.write(chunk.bytes.array(), piece.from, piece.to - piece.from);
        }
        return true;
    }

    /** The size of the pieces that it has taken. */
    int length() {
        return (int) length;
    }

    void copyTo(byte[] target, int at) {
        try (PositionalReader reader =
                copy == null ? start.input.openPositional().from(start.offset) : copy.openPositional()) {
            reader.read(0, target, at, length());
        }
    }

    @Override
    public void close() {
        if (file != null) {
            file.close();
        }
    }
}
