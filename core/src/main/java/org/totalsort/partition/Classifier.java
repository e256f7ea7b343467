package org.totalsort.partition;

import org.totalsort.bytes.Items;

/** Assigns items to numbered buckets, which follow one another in the output. */
public interface Classifier {
    int bucketCount();

    /** Writes the bucket of each item into {@code buckets}. */
    void classify(Items items, int[] buckets);

    /** Whether all items of a bucket are one known record, so that they need only be counted. */
    default boolean isCounted(int bucket) {
        return false;
    }
}
