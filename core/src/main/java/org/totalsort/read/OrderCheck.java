package org.totalsort.read;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.ItemList;
import org.totalsort.bytes.Items;

/** Checks that each input is sorted, though threads meet its batches in any order. Thread-safe. */
public final class OrderCheck {
    public static final String DISORDER =
            "the record is out of order, so the input cannot be merged; sort that input first";

    private record Seam(RecordInput input, long offset) {}

    /** At each place where two batches meet, the item of the one that was seen first. */
    private final Map<Seam, Items> waiting = new ConcurrentHashMap<>();

    /** Returns an item from {@code first} on that is out of order, or -1. They lie at {@code start..end} of the input. */
    int disorderIn(Items items, int first, RecordInput input, long start, long end) {
        int last = items.count() - 1;
        for (int item = first; item < last; item++) {
            if (items.compare(item, items, item + 1, Extent.KEY_AND_TIEBREAK) > 0) {
                return item + 1;
            }
        }
        Items before = last < first || start == 0 ? null : meet(new Seam(input, start), items, first);
        Items after = last < first || end == input.size() ? null : meet(new Seam(input, end), items, last);
        if (before != null && before.compare(0, items, first, Extent.KEY_AND_TIEBREAK) > 0) {
            return first;
        }
        return after != null && after.compare(0, items, last, Extent.KEY_AND_TIEBREAK) < 0 ? last : -1;
    }

    private @Nullable Items meet(Seam seam, Items items, int item) {
        ItemList copy = new ItemList(items.layout());
        copy.add(items, item);
        return waiting.putIfAbsent(seam, copy.items()) == null ? null : waiting.remove(seam);
    }
}
