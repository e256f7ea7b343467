package org.totalsort.sort;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.totalsort.bytes.Items;
import org.totalsort.format.Schema;
import org.totalsort.partition.SplitPoints;
import org.totalsort.read.ChunkReader;
import org.totalsort.read.ItemParser;
import org.totalsort.read.RecordInput;
import org.totalsort.runtime.BadRecordException;
import org.totalsort.runtime.Tuning;

/**
 * The items of one of the {@link Sections}, left where they were read to, as runs of neighbours that share a range. It is reused
 * for later sections. One thread reads into it, and then any number may take items from it.
 */
final class HeldSection {
    /** The bounds of a record and of its item, and at worst a run of its own. */
    private static final int INDEX_BYTES_PER_RECORD = 7 * Integer.BYTES;

    private final Schema schema;
    private final Tuning.Load room;
    private final ItemParser parser;
    private Items items;
    private RecordCounts counts = new RecordCounts(0, 0);
    private int runs;
    private int[] runRanges = new int[16];
    private int[] runEnds = new int[16];

    /** The most input that so much memory can hold. A third each goes to the records, their items and the index. */
    static Tuning.Load roomIn(long bytes, Tuning.Load limit) {
        // Each array may be half empty.
        long share = bytes / 3 / 2;
        return new Tuning.Load(
                Math.min(share, limit.bytes()), Math.min(share / INDEX_BYTES_PER_RECORD, limit.records()));
    }

    HeldSection(Schema schema, Tuning.Load room) {
        this.schema = schema;
        this.room = room;
        parser = new ItemParser(schema, (int) room.records());
        items = new Items(schema.layout());
    }

    /** Returns false if the records need more room, or one is bad, which a wrong cut can also make it seem. */
    boolean read(List<RecordInput> inputs) {
        runs = 0;
        try (ChunkReader reader = new ChunkReader(inputs, schema, (int) room.bytes() + inputs.size())) {
            Items batch = parser.nextChunk(reader) ? parser.nextBatch() : null;
            items = batch == null ? new Items(schema.layout()) : batch;
            counts = new RecordCounts(items.count(), parser.chunkBytes());
            return reader.isAtEnd() && items.count() < room.records() && items.data().length <= 2 * room.bytes();
        } catch (BadRecordException e) {
            return false;
        }
    }

    /** Finds the range of each item, and returns whether all are from {@code least} to {@code greatest}. */
    boolean classify(SplitPoints points, Router router, int least, int greatest) {
        int[] buckets = router.findBuckets(items, points);
        for (int first = 0, end; first < items.count(); first = end) {
            end = endOfRun(buckets, first, items.count());
            int range = SplitPoints.rangeOf(buckets[first]);
            if (range < least || range > greatest) {
                return false;
            }
            if (runs == runEnds.length) {
                runRanges = Arrays.copyOf(runRanges, 2 * runs);
                runEnds = Arrays.copyOf(runEnds, 2 * runs);
            }
            runRanges[runs] = range;
            runEnds[runs++] = end;
        }
        return true;
    }

    private static int endOfRun(int[] buckets, int first, int count) {
        int end = first + 1;
        while (end < count && buckets[end] == buckets[first]) {
            end++;
        }
        return end;
    }

    /** Adds the items of a range, in input order. */
    void loadInto(ItemLoader loader, int range) {
        for (int run = 0; run < runs; run++) {
            if (runRanges[run] == range) {
                loader.addNeighbours(items, run == 0 ? 0 : runEnds[run - 1], runEnds[run]);
            }
        }
    }

    RecordCounts counts() {
        return counts;
    }

    /** See {@link ItemParser#addSeenKeys}. */
    void addSeenKeys(BitSet seen) {
        parser.addSeenKeys(seen);
    }
}
