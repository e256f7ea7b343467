package org.totalsort.read;

import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.ItemList;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Words;
import org.totalsort.format.Framing;
import org.totalsort.format.MalformedException;
import org.totalsort.format.RecordKeys;
import org.totalsort.format.Schema;
import org.totalsort.model.SortException;
import org.totalsort.runtime.BadRecordException;
import org.totalsort.storage.PositionalReader;

/** Reads records from any position of an input that has a size. It belongs to one thread. */
public final class RecordWindow implements AutoCloseable {
    private static final int FIRST_REACH = 512;
    private static final int LONG_REACH = 256 << 10;

    private final RecordInput input;
    private final Framing framing;
    private final int longestRecord;
    private final int mostReach;
    private final PositionalReader reader;
    private final Buffer bytes = new Buffer();
    private final Items records;
    private final ItemList keyed;
    private final RecordKeys keys;
    private long start;
    private int length;

    /** Thrown where a record, or the proof of where it starts, is larger than a window may be. */
    public static final class OutOfReach extends SortException {
        private static final long serialVersionUID = 1;

        private OutOfReach(String message) {
            super(Kind.LIMIT, message);
        }
    }

    /**
     * In CSV, a stretch longer than {@code longestRecord} without a quote is taken to lie outside quotes. The window looks at
     * most {@code mostReach} bytes each way.
     */
    public RecordWindow(RecordInput input, Schema schema, int longestRecord, int mostReach) {
        this.mostReach = mostReach;
        this.input = input;
        this.framing = schema.framing();
        this.longestRecord = longestRecord;
        records = new Items(Schema.PLAIN_RECORDS);
        keyed = new ItemList(schema.layout());
        keys = schema.newKeys();
        reader = input.openPositional();
    }

    /** The start of the record that holds {@code position}, given that one starts at {@code knownStart} before it. */
    public long startOfRecordAt(long position, long knownStart) {
        for (long reach = FIRST_REACH; reach <= mostReach; reach *= 2) {
            long from = Math.max(position - reach, knownStart);
            from -= from % framing.alignment();
            boolean unquoted = reach == LONG_REACH
                    && framing.hasQuoting()
                    && hasNoQuote(Math.max(from - longestRecord, knownStart), from);
            load(from, position - from);
            int found = from == knownStart
                    ? framing.lastStart(bytes.array(), 0, bytes.length())
                    : framing.lastStartWithin(bytes.array(), 0, bytes.length(), unquoted ? 0 : longestRecord);
            if (found != Framing.UNKNOWN) {
                return from + found;
            }
        }
        throw tooLong(position);
    }

    /** Looks a block at a time, so that a table without any quotes costs no memory. */
    private boolean hasNoQuote(long from, long to) {
        for (long end = to; end > from; end -= LONG_REACH) {
            long blockStart = Math.max(end - LONG_REACH, from);
            load(blockStart, end - blockStart);
            if (Words.indexOf(bytes.array(), 0, bytes.length(), (byte) '"') < bytes.length()) {
                return false;
            }
        }
        return true;
    }

    /**
     * Reads the records from the one that starts at {@code from} to the one that holds {@code to - 1}, and returns their
     * number.
     *
     * @throws MalformedException if they are not whole records
     */
    public int read(long from, long to) {
        int whole = 0;
        boolean ended = false;
        for (long reach = FIRST_REACH; whole < to - from && !ended; reach *= 2) {
            if (reach > mostReach) {
                throw tooLong(to - 1);
            }
            ended = !load(from, to - from + reach);
            whole = ended ? bytes.length() : framing.lastStart(bytes.array(), 0, bytes.length());
        }
        start = from;
        records.clear();
        records.pointAt(bytes.array());
        length = 0;
        while (length < Math.min(whole, to - from)) {
            length = framing.scan(bytes.array(), length, whole, records.count() + 1, records);
        }
        return records.count();
    }

    /** Where a record that was read ends, with its terminator. */
    public long endOf(int record) {
        return start + (record + 1 < records.count() ? records.starts()[record + 1] : length);
    }

    /**
     * A record that was read, as the only item of a batch that the next call reuses.
     *
     * @throws MalformedException if a value is not of its key's type
     */
    public Items itemOf(int record) {
        keyed.clear();
        keys.addRecord(bytes.array(), records.starts()[record], records.ends()[record], keyed);
        return keyed.items();
    }

    /** Returns false if the input ended first. */
    private boolean load(long from, long count) {
        long available = input.size() - from;
        bytes.clear();
        bytes.appendFrom(reader, from, (int) Math.min(count, available));
        return count < available;
    }

    private SortException tooLong(long position) {
        return new OutOfReach(
                input.name() + ", byte " + (input.start() + position) + ": a record " + BadRecordException.TOO_LONG);
    }

    @Override
    public void close() {
        reader.close();
    }
}
