package org.totalsort.read;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Layout;
import org.totalsort.format.Framing;
import org.totalsort.format.MalformedException;
import org.totalsort.format.RecordKeys;
import org.totalsort.format.Schema;
import org.totalsort.model.Format;
import org.totalsort.model.Limits;
import org.totalsort.model.SortException;
import org.totalsort.storage.Failures;
import org.totalsort.storage.Source;

/** Turns chunks into batches of items. It belongs to one thread, and reuses all its memory. */
public final class ItemParser {
    private final Schema schema;
    private final int batchRecords;
    private final Chunk chunk = new Chunk();
    private final Items records;
    private final Items items;
    private final Buffer keyed = new Buffer();
    private final @Nullable RecordKeys keys;
    private final Framing framing;
    private final Buffer rejected = new Buffer();
    private @Nullable Rejects rejects;
    private @Nullable OrderCheck orderCheck;
    private int rejectedCount;
    private long rejectedBytes;
    private int pieceIndex;
    private int at;

    public ItemParser(Schema schema, int batchRecords) {
        this(schema, schema.layout(), batchRecords);
    }

    /** A parser that only finds records, and makes no keys. */
    public static ItemParser ofRecords(Schema schema, int batchRecords) {
        return new ItemParser(schema, Schema.PLAIN_RECORDS, batchRecords);
    }

    private ItemParser(Schema schema, Layout layout, int batchRecords) {
        this.schema = schema;
        this.batchRecords = batchRecords;
        framing = schema.framing();
        boolean encoded = layout.encoded();
        items = new Items(layout);
        records = encoded ? new Items(Schema.PLAIN_RECORDS) : items;
        keys = encoded ? schema.newKeys() : null;
    }

    /** A parser for the one pass over a dataset in which its records are rejected or checked for order. */
    public static ItemParser ofPass(Dataset dataset, int batchRecords) {
        ItemParser parser = new ItemParser(dataset.schema(), batchRecords);
        parser.rejects = dataset.rejects();
        parser.orderCheck = dataset.orderCheck();
        return parser;
    }

    /** Takes the reader's next chunk, or returns false if there is none. */
    public boolean nextChunk(ChunkReader reader) {
        Failures.checkCancelled();
        pieceIndex = 0;
        at = 0;
        rejectedBytes = 0;
        return reader.next(chunk);
    }

    /** The place of the current chunk among its reader's chunks. */
    public long sequence() {
        return chunk.sequence;
    }

    /** The bytes that the current chunk's records have in the input, with every one terminated and none that was rejected. */
    public long chunkBytes() {
        long bytes = -rejectedBytes;
        int terminator = framing.terminator();
        for (Chunk.Piece piece : chunk.pieces) {
            boolean unterminated = piece.to > piece.from && chunk.bytes.array()[piece.to - 1] != terminator;
            bytes += piece.to - piece.from + (unterminated ? framing.terminatorBytes() : 0);
        }
        return bytes;
    }

    /** The current chunk's next items, valid until the next call, or null after its last. */
    public @Nullable Items nextBatch() {
        records.clear();
        items.clear();
        keyed.clear();
        records.pointAt(chunk.bytes.array());
        while (pieceIndex < chunk.pieces.size() && records.count() < batchRecords) {
            Chunk.Piece piece = chunk.pieces.get(pieceIndex);
            parse(piece);
            pieceIndex += at == piece.to ? 1 : 0;
        }
        return items.count() == 0 ? null : items;
    }

    /** Where the current batch can be read again, or null. */
    public @Nullable Origin origin() {
        Chunk.Piece piece = chunk.pieces.get(0);
        return chunk.pieces.size() == 1 && piece.unread && !piece.amended && piece.input.seekBytes() != Source.NEVER
                ? new Origin(piece.input, records, piece.offset - piece.from, piece.to)
                : null;
    }

    /** Where an item of the current batch starts in its body, for a reader of a single body. */
    public long offsetOf(int item) {
        Chunk.Piece piece = chunk.pieces.get(0);
        return piece.offset + records.starts()[item] - piece.from;
    }

    private void parse(Chunk.Piece piece) {
        int first = records.count();
        int from = Math.max(at, piece.from);
        try {
            at = scan(from, piece.to);
            for (int i = first; piece.to - piece.from > Limits.RECORD_BYTES && i < records.count(); i++) {
                if (records.recordLength(i) > Limits.RECORD_BYTES) {
                    throw chunk.tooLong(schema, piece, records.starts()[i]);
                }
            }
            if (keys != null) {
                encode(keys, first);
            }
            long base = piece.offset - piece.from;
            int misplaced =
                    orderCheck == null ? -1 : orderCheck.disorderIn(items, first, piece.input, base + from, base + at);
            if (misplaced >= 0) {
                throw new MalformedException(OrderCheck.DISORDER, records.starts()[misplaced]);
            }
        } catch (MalformedException e) {
            throw chunk.failure(schema, piece, e.position(), SortException.Kind.INPUT, String.valueOf(e.getMessage()));
        }
        if (rejects != null && rejectedCount > 0) {
            rejects.add(piece.input, piece.offset + from - piece.from, rejected, rejectedCount);
        }
        rejectedBytes += rejected.length();
        rejected.clear();
        rejectedCount = 0;
    }

    private int scan(int from, int to) {
        try {
            return keys == null
                    ? framing.scan(records.data(), from, to, batchRecords, records)
                    : keys.scan(framing, records.data(), from, to, batchRecords, records);
        } catch (MalformedException e) {
            if (!(schema.order().format() instanceof Format.Fixed)) {
                throw e;
            }
            // The last record is cut off.
            reject(e, e.position(), to);
            return to;
        }
    }

    private void reject(MalformedException cause, int from, int to) {
        if (!schema.tolerant()) {
            throw cause;
        }
        rejected.append(records.data(), from, to);
        if (framing.terminatorBytes() > 0) {
            rejected.write(framing.terminator());
        }
        rejectedCount++;
    }

    private void encode(RecordKeys encoder, int first) {
        byte[] data = records.data();
        int[] starts = records.starts();
        int[] ends = records.ends();
        items.reserve(starts.length);
        for (int i = first; i < records.count(); i++) {
            int start = keyed.length();
            try {
                encoder.encode(data, starts[i], ends[i], keyed);
            } catch (MalformedException e) {
                reject(e, starts[i], ends[i]);
                keyed.setLength(start);
                continue;
            }
            int keyEnd = keyed.length();
            keyed.append(data, starts[i], ends[i]);
            if (items.count() < i) {
                records.set(items.count(), starts[i], ends[i], ends[i]);
            }
            items.add(start, keyEnd, keyed.length());
        }
        records.truncate(items.count());
        items.pointAt(keyed.array());
    }

    /** Adds the keys that this parser's records have had; see {@link Dataset#requireColumns}. */
    public void addSeenKeys(BitSet seen) {
        if (keys != null) {
            seen.or(keys.seenKeys());
        }
    }

    String inputName() {
        return chunk.pieces
                .get(Math.min(pieceIndex, chunk.pieces.size() - 1))
                .input
                .name();
    }
}
