package org.totalsort.engine;

import java.util.Arrays;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.PackedItems;
import org.totalsort.bytes.Words;
import org.totalsort.partition.Classifier;

/**
 * Groups a batch of items by bucket, keeping their order within each. The result is a <em>segment</em>: a table of where
 * each bucket starts, and then the {@linkplain PackedItems packed} items. It belongs to one thread.
 */
final class Router {
    private final Buffer segment = new Buffer();
    private int[] buckets = new int[0];
    private int[] order = new int[0];
    private int[] counts = new int[0];
    private int[] cursors = new int[0];
    private long[] recordBytes = new long[0];

    Buffer segment() {
        return segment;
    }

    /** The number of items that the last batch had in a bucket. */
    int count(int bucket) {
        return counts[bucket];
    }

    /** The size of their records, without terminators. */
    long recordBytes(int bucket) {
        return recordBytes[bucket];
    }

    /** The size of the items packed, which for a tallied bucket is nothing. */
    int packedBytes(int bucket) {
        return Words.loadInt(segment.array(), 4 * bucket + 4) - Words.loadInt(segment.array(), 4 * bucket);
    }

    void route(Items items, Classifier classifier) {
        int bucketCount = classifier.bucketCount();
        prepare(items, bucketCount);
        classifier.classify(items, buckets);
        count(items);
        for (int bucket = 0, start = 0; bucket < bucketCount; start += counts[bucket++]) {
            cursors[bucket] = start;
        }
        group(items.count());
        pack(items, classifier);
    }

    private void prepare(Items items, int bucketCount) {
        if (buckets.length < items.count()) {
            buckets = new int[items.starts().length];
            order = new int[buckets.length];
        }
        if (counts.length < bucketCount) {
            counts = new int[bucketCount];
            cursors = new int[bucketCount];
            recordBytes = new long[bucketCount];
        }
        Arrays.fill(counts, 0, bucketCount, 0);
        Arrays.fill(recordBytes, 0, bucketCount, 0);
    }

    private void count(Items items) {
        int[] starts = items.recordStarts();
        int[] ends = items.ends();
        for (int i = 0; i < items.count(); i++) {
            counts[buckets[i]]++;
            recordBytes[buckets[i]] += ends[i] - starts[i];
        }
    }

    /** Leaves each bucket's end in {@code cursors}. */
    private void group(int count) {
        for (int i = 0; i < count; i++) {
            order[cursors[buckets[i]]++] = i;
        }
    }

    private void pack(Items items, Classifier classifier) {
        int bucketCount = classifier.bucketCount();
        int at = 4 * (bucketCount + 1);
        int itemBytes = items.ends()[items.count() - 1] - items.starts()[0];
        segment.clear();
        byte[] target = segment.reserve(at + itemBytes + PackedItems.mostOverhead(items.count(), itemBytes));
        for (int bucket = 0; bucket < bucketCount; bucket++) {
            Words.storeInt(target, 4 * bucket, at);
            if (counts[bucket] > 0 && !classifier.isTallied(bucket)) {
                at = PackedItems.pack(items, order, cursors[bucket] - counts[bucket], cursors[bucket], target, at);
            }
        }
        Words.storeInt(target, 4 * bucketCount, at);
        segment.setLength(at);
    }
}
