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
}
