package org.totalsort.output;

import org.totalsort.bytes.Extent;
import org.totalsort.bytes.Items;

/**
 * Items in output order.
 *
 * @param items the items
 * @param order their indexes, which are distinct or else all the same
 * @param count how much of {@code order} is in use
 */
public record Sorted(Items items, int[] order, int count) {
    public boolean areEqual(int place, int otherPlace, Extent extent) {
        return items.compare(order[place], items, order[otherPlace], extent) == 0;
    }

    /** Keeps the first of each run of equal keys, reusing {@code order}. */
    public Sorted distinct() {
        int kept = Math.min(count, 1);
        for (int place = 1; place < count; place++) {
            if (!areEqual(kept - 1, place, Extent.KEY)) {
                order[kept++] = order[place];
            }
        }
        return new Sorted(items, order, kept);
    }
}
