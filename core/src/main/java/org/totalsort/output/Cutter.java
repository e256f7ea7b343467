package org.totalsort.output;

import org.totalsort.bytes.Items;

/**
 * Decides the part of each record, from the record and its offset in the sorted output alone, so that threads can cut
 * their ranges in any order. Thread-safe.
 */
public sealed interface Cutter permits Cutter.Whole, ExactCutter, PointCutter {
    /** Whether no key may span two parts. Such a cutter is given only ranges that hold whole keys. */
    boolean keepsKeysWhole();

    /** The part of all {@code records} that have the key of {@code item}, where keys are kept whole. */
    int partOfKey(Items items, int item, long offset, long records, long bytes);

    /** Adds the records, which start at {@code offset}, to {@code batch}, each under its part. */
    void cut(Sorted sorted, long offset, Batch batch);

    /**
     * Puts everything in one part.
     *
     * @param part that part
     */
    record Whole(int part) implements Cutter {
        @Override
        public boolean keepsKeysWhole() {
            return false;
        }

        @Override
        public int partOfKey(Items items, int item, long offset, long records, long bytes) {
            return part;
        }

        @Override
        public void cut(Sorted sorted, long offset, Batch batch) {
            batch.add(part, sorted, 0, sorted.count());
        }
    }
}
