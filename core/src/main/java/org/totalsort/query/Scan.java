package org.totalsort.query;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.ItemList;
import org.totalsort.bytes.Items;
import org.totalsort.format.Schema;
import org.totalsort.model.Printable;
import org.totalsort.read.BatchCursor;
import org.totalsort.read.ChunkReader;
import org.totalsort.read.Dataset;
import org.totalsort.read.ItemParser;
import org.totalsort.read.RecordInput;
import org.totalsort.runtime.Workers;

/** One pass over one file: how many records it has, their checksum, and whether they are in order. */
public final class Scan {
    private static final int CHUNK_BYTES = 512 << 10;
    private static final int BATCH_RECORDS = 4096;

    private final Schema schema;
    private final RecordInput input;
    private final CRC32 crc = new CRC32();
    private final ItemList first;
    private final ItemList last;
    private long records;
    private long bytes;
    private int longestRecord;
    private BigInteger checksum = BigInteger.ZERO;
    /** The first record that is out of order, and how many come before it. */
    private byte @Nullable [] misplaced;

    private long recordsInOrder;

    private Scan(RecordInput input, Schema schema) {
        this.input = input;
        this.schema = schema;
        first = new ItemList(schema.layout());
        last = new ItemList(schema.layout());
    }

    /** Reads the whole file, a chunk on each of the threads. */
    static Scan of(RecordInput input, Schema schema, int threads) {
        Scan whole = new Scan(input, schema);
        Map<Long, Scan> waiting = new HashMap<>();
        AtomicLong due = new AtomicLong();
        List<ItemParser> parsers = Stream.generate(() -> new ItemParser(schema, BATCH_RECORDS))
                .limit(threads)
                .toList();
        try (ChunkReader reader = new ChunkReader(List.of(input), schema, CHUNK_BYTES)) {
            Workers.repeat(threads, worker -> {
                ItemParser parser = parsers.get(worker);
                if (!parser.nextChunk(reader)) {
                    return false;
                }
                Scan chunk = new Scan(input, schema);
                for (Items batch = parser.nextBatch(); batch != null; batch = parser.nextBatch()) {
                    chunk.add(batch, true);
                }
                synchronized (whole) {
                    waiting.put(parser.sequence(), chunk);
                    while (waiting.containsKey(due.get())) {
                        whole.append(requireNonNull(waiting.remove(due.getAndIncrement())));
                    }
                }
                return true;
            });
        }
        input.checkUnchanged();
        return whole;
    }

    /** Goes on with the records of a later stretch of the file. */
    private void append(Scan later) {
        if (later.records == 0) {
            return;
        }
        if (records == 0) {
            first.add(later.first(), 0);
        } else if (!follows(last(), 0, later.first(), 0)) {
            noteDisorder(later.first().copyOfRecord(0), records);
        }
        if (later.misplaced != null) {
            noteDisorder(later.misplaced, records + later.recordsInOrder);
        }
        records += later.records;
        bytes += later.bytes;
        longestRecord = Math.max(longestRecord, later.longestRecord);
        checksum = checksum.add(later.checksum);
        last.clear();
        last.add(later.last(), 0);
    }

    private void noteDisorder(byte[] record, long index) {
        if (misplaced == null) {
            misplaced = record;
            recordsInOrder = index;
        }
    }

    /** The first record that is out of order, in the words of {@code sort -c}. Reading stops there. */
    public static Optional<String> firstDisorder(Dataset dataset) {
        List<Scan> scans = new ArrayList<>();
        for (RecordInput input : dataset.inputs()) {
            scans.add(new Scan(input, dataset.schema()).readToDisorder());
        }
        return disorders(scans).stream().findFirst();
    }

    /** The first disorder in each of the files, and any between them. */
    static List<String> disorders(List<Scan> scans) {
        List<String> found = new ArrayList<>();
        Scan previous = null;
        for (Scan scan : scans) {
            if (previous != null
                    && scan.records > 0
                    && !scan.follows(previous.last.items(), 0, scan.first.items(), 0)) {
                found.add(scan.describe(scan.first().copyOfRecord(0), 0) + " comes before the end of "
                        + Printable.of(previous.input.name()));
            }
            if (scan.misplaced != null) {
                found.add(scan.describe(scan.misplaced, scan.recordsInOrder));
            }
            previous = scan.records > 0 ? scan : previous;
        }
        return found;
    }

    long records() {
        return records;
    }

    /** The size of the records, with their terminators. */
    long bytes() {
        return bytes + records * schema.framing().terminatorBytes();
    }

    int longestRecord() {
        return longestRecord;
    }

    /** The first record as the only item, or no item. */
    Items first() {
        return first.items();
    }

    Items last() {
        return last.items();
    }

    BigInteger checksum() {
        return checksum;
    }

    private Scan readToDisorder() {
        try (BatchCursor cursor = new BatchCursor(input, schema)) {
            for (Items batch = cursor.next(); batch != null; batch = misplaced == null ? cursor.next() : null) {
                add(batch, false);
            }
        }
        return this;
    }

    private void add(Items batch, boolean sums) {
        if (records == 0) {
            first.add(batch, 0);
        }
        if (misplaced == null) {
            checkOrder(batch);
        }
        if (sums) {
            checksum = checksum.add(BigInteger.valueOf(sum(batch)));
        }
        records += batch.count();
        last.clear();
        last.add(batch, batch.count() - 1);
    }

    private void checkOrder(Items batch) {
        int item = 0;
        if (records == 0 || follows(last.items(), 0, batch, 0)) {
            do {
                item++;
            } while (item < batch.count() && follows(batch, item - 1, batch, item));
        }
        if (item < batch.count()) {
            noteDisorder(batch.copyOfRecord(item), records + item);
        }
    }

    private boolean follows(Items earlier, int earlierItem, Items later, int laterItem) {
        int comparison = earlier.compare(earlierItem, later, laterItem, Extent.KEY_AND_TIEBREAK);
        return comparison <= 0
                && !(schema.dropsDuplicates() && earlier.compare(earlierItem, later, laterItem, Extent.KEY) == 0);
    }

    private String describe(byte[] record, long index) {
        return Printable.of(input.name()) + ":" + (input.linesBefore() + index + 1) + ": disorder: "
                + Printable.excerpt(record);
    }

    /** A record's CRC takes in its terminator, as valsort's takes in the line end of an ASCII record. */
    private long sum(Items batch) {
        int terminator = schema.framing().terminator();
        byte[] data = batch.data();
        long sum = 0;
        for (int item = 0; item < batch.count(); item++) {
            // The byte after an item is borrowed, which saves a second call for each record.
            int end = batch.ends()[item];
            byte borrowed = data[end];
            data[end] = (byte) terminator;
            crc.reset();
            crc.update(
                    data,
                    batch.recordStarts()[item],
                    batch.recordLength(item) + schema.framing().terminatorBytes());
            data[end] = borrowed;
            sum += crc.getValue();
            bytes += batch.recordLength(item);
            longestRecord = Math.max(longestRecord, batch.recordLength(item));
        }
        return sum;
    }
}
