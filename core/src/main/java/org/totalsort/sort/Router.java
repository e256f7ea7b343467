package org.totalsort.sort;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.BlockPool;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.PackedItems;
import org.totalsort.bytes.Words;
import org.totalsort.partition.Classifier;

/**
 * Groups a batch of items by bucket, keeping their order within each, and stores them as a <em>segment</em>: a table of
 * where each bucket starts, and then the {@linkplain PackedItems packed} items. It belongs to one thread.
 */
final class Router {
    /** Between the buckets while they are packed: room for what a short copy overwrites, after an item's lengths. */
    private static final int GAP = Words.PADDING + 2;

    private final Buffer grouped = new Buffer();
    private int bucketCount;
    private int[] buckets = new int[0];
    private int[] counts = new int[0];
    private int[] recordBytes = new int[0];
    private int[] packedBytes = new int[0];
    private int[] storedBytes = new int[0];
    private int[] cursors = new int[0];

    /** All ones for a bucket that is stored and zero for one that is counted, which spares each item a branch. */
    private int[] storeMasks = new int[0];

    /** The number of items that the last batch had in a bucket. */
    int count(int bucket) {
        return counts[bucket];
    }

    /** The size of their records, without terminators. */
    int recordBytes(int bucket) {
        return recordBytes[bucket];
    }

    /** The size of the items packed with their keys. */
    int packedBytes(int bucket) {
        return packedBytes[bucket];
    }

    /** The bucket of each item of the last batch. */
    int[] buckets() {
        return buckets;
    }

    /** Finds each item's bucket, and how much each bucket gets. */
    void classify(Items items, Classifier classifier) {
        prepare(classifier.bucketCount());
        findBuckets(items, classifier);
        measure(items);
    }

    /** Finds only the {@link #buckets}. */
    int[] findBuckets(Items items, Classifier classifier) {
        if (buckets.length < items.count()) {
            buckets = new int[items.starts().length];
        }
        classifier.classify(items, buckets);
        return buckets;
    }

    /** Stores the batch that was just classified. Returns the segment, or null if all items were only counted. */
    BlockPool.@Nullable Lease store(Items items, Classifier classifier, boolean withKeys, BlockPool pool) {
        int[] starts = withKeys ? items.starts() : items.recordStarts();
        if (withKeys) {
            System.arraycopy(packedBytes, 0, storedBytes, 0, bucketCount);
        } else {
            measureWithoutKeys(items);
        }
        int itemBytes = layOut(classifier);
        if (itemBytes == 0) {
            return null;
        }
        scatter(items, starts, grouped.array());
        return store(itemBytes, pool);
    }

    private void measureWithoutKeys(Items items) {
        Arrays.fill(storedBytes, 0, bucketCount, 0);
        for (int i = 0; i < items.count(); i++) {
            storedBytes[buckets[i]] += PackedItems.sizeOf(items.recordLength(i), 0, true);
        }
    }

    private void prepare(int count) {
        bucketCount = count;
        if (counts.length < count) {
            counts = new int[count];
            recordBytes = new int[count];
            packedBytes = new int[count];
            storedBytes = new int[count];
            cursors = new int[count];
            storeMasks = new int[count];
        }
        Arrays.fill(counts, 0, count, 0);
        Arrays.fill(recordBytes, 0, count, 0);
        Arrays.fill(packedBytes, 0, count, 0);
    }

    private void measure(Items items) {
        int[] starts = items.starts();
        int[] recordStarts = items.recordStarts();
        int[] ends = items.ends();
        boolean encoded = items.layout().encoded();
        for (int i = 0; i < items.count(); i++) {
            int bucket = buckets[i];
            counts[bucket]++;
            recordBytes[bucket] += ends[i] - recordStarts[i];
            packedBytes[bucket] += PackedItems.sizeOf(ends[i] - starts[i], recordStarts[i] - starts[i], encoded);
        }
    }

    /** Gives each bucket its place in {@link #grouped}, after the table, and returns the size of all that are stored. */
    private int layOut(Classifier classifier) {
        int dump = tableBytes();
        int at = dump + GAP;
        int itemBytes = 0;
        for (int bucket = 0; bucket < bucketCount; bucket++) {
            int mask = classifier.isCounted(bucket) ? 0 : -1;
            int bytes = storedBytes[bucket] & mask;
            storeMasks[bucket] = mask;
            storedBytes[bucket] = bytes;
            cursors[bucket] = bytes == 0 ? dump : at;
            at += bytes == 0 ? 0 : bytes + GAP;
            itemBytes += bytes;
        }
        grouped.reserve(at);
        return itemBytes;
    }

    /** Reads the items in sequence and writes them scattered, which misses the cache far less than the reverse. */
    private void scatter(Items items, int[] starts, byte[] target) {
        byte[] data = items.data();
        int[] keyEnds = items.recordStarts();
        int[] ends = items.ends();
        boolean encoded = items.layout().encoded();
        for (int i = 0; i < items.count(); i++) {
            int bucket = buckets[i];
            int mask = storeMasks[bucket];
            int at = cursors[bucket];
            int end = PackedItems.pack(
                    data,
                    starts[i],
                    (ends[i] - starts[i]) & mask,
                    (keyEnds[i] - starts[i]) & mask,
                    encoded,
                    target,
                    at);
            cursors[bucket] = at + ((end - at) & mask);
        }
    }

    private BlockPool.Lease store(int itemBytes, BlockPool pool) {
        BlockPool.Lease segment = pool.lease(tableBytes() + itemBytes);
        byte[] bytes = grouped.array();
        int at = tableBytes();
        for (int bucket = 0; bucket < bucketCount; at += storedBytes[bucket++]) {
            Words.storeInt(bytes, 4 * bucket, at);
            segment.write(at, bytes, cursors[bucket] - storedBytes[bucket], cursors[bucket]);
        }
        Words.storeInt(bytes, 4 * bucketCount, at);
        segment.write(0, bytes, 0, tableBytes());
        return segment;
    }

    private int tableBytes() {
        return 4 * (bucketCount + 1);
    }
}
