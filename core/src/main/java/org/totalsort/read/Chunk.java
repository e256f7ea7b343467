package org.totalsort.read;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;
import org.totalsort.codec.SizedMembers;
import org.totalsort.format.Schema;
import org.totalsort.model.SortException;
import org.totalsort.runtime.BadRecordException;
import org.totalsort.storage.Source;

/** A reusable stretch of input that holds whole records: a block of one input, or several small inputs. */
final class Chunk {
    /** Room at the front for the start of a record that the previous chunk did not finish. */
    static final int HEADROOM = 4 << 10;

    final Buffer bytes = new Buffer();
    final Buffer members = new Buffer();
    final List<Piece> pieces = new ArrayList<>();

    /** Its place among the chunks of its reader. */
    long sequence;

    /** The part of a chunk that comes from one input. */
    static final class Piece {
        final RecordInput input;
        int from;
        int to;

        /** Where {@code from} lies in the input. */
        long offset;

        /** Whether the bytes are still to be read, which any thread can do by their offset. */
        boolean unread;

        boolean endsInput;

        /** The members that are still to be decompressed so as to end at {@code to}, which any thread can do. */
        SizedMembers.@Nullable Group compressed;

        /** Whether a byte has been added that the input does not have. */
        boolean amended;

        /** Lines are counted only where a message may need them. */
        long lines;

        long linesBefore;

        Piece(RecordInput input, int from, long offset) {
            this.input = input;
            this.from = from;
            this.offset = offset;
        }
    }

    void clear() {
        pieces.clear();
        bytes.clear();
        extend(HEADROOM);
    }

    void extend(int length) {
        bytes.reserve(length);
        bytes.setLength(bytes.length() + length);
    }

    /** An error that names the line or byte of {@code position} in a piece. */
    BadRecordException failure(Schema schema, Piece piece, int position, SortException.Kind kind, String problem) {
        String place;
        if (schema.hasColumns()) {
            byte terminator = (byte) schema.framing().terminator();
            long above = piece.input.size() == Source.STREAM
                    ? Math.max(piece.input.linesBefore(), terminator == '\r' ? 1 : 0) + piece.linesBefore
                    : piece.input.countInFile(piece.input.start() + piece.offset, terminator);
            place = ":" + (above + Words.count(bytes.array(), piece.from, position, terminator) + 1);
        } else {
            place = ", byte " + (piece.input.start() + piece.offset + position - piece.from);
        }
        return new BadRecordException(kind, piece.input.name() + place + ": " + problem, sequence);
    }

    BadRecordException tooLong(Schema schema, Piece piece, int position) {
        String question = schema.framing().hasQuoting() ? "is a quote not closed?" : "is the record format right?";
        return failure(
                schema,
                piece,
                position,
                SortException.Kind.LIMIT,
                "a record " + BadRecordException.TOO_LONG + "; " + question);
    }
}
