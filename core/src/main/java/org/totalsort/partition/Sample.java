package org.totalsort.partition;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.ItemList;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Layout;
import org.totalsort.kernel.ItemSorter;

/** Items drawn from the input, each with its position there and a weight: how much of the input it stands for. */
public final class Sample {
    /** What an item costs beside its bytes, here and while it is sorted. */
    private static final int ITEM_OVERHEAD = 64;

    private final ItemList list;
    private final long byteLimit;
    private long[] positions = new long[16];
    private long[] weights = new long[16];
    private long totalWeight;

    private final int keptBytes;
    private boolean anyCut;

    public Sample(Layout layout, long byteLimit) {
        this(layout, byteLimit, Layout.NO_LIMIT);
    }

    /** Items are cut off after {@code keptBytes}, so that more fit. */
    public Sample(Layout layout, long byteLimit, int keptBytes) {
        this.list = new ItemList(layout);
        this.byteLimit = byteLimit;
        this.keptBytes = keptBytes;
    }

    /** The most that an item may keep if {@code count} items are never to fill {@code byteLimit}. */
    public static int bytesPerItem(long byteLimit, long count) {
        return (int) Math.min(Math.max(byteLimit / count - ITEM_OVERHEAD, 1), Layout.NO_LIMIT);
    }

    /** Whether an item may have lost its end. */
    public boolean mayBeCut(int item) {
        return items().ends()[item] - items().starts()[item] >= keptBytes;
    }

    public boolean hasCutItems() {
        return anyCut;
    }

    public Items items() {
        return list.items();
    }

    public long position(int item) {
        return positions[item];
    }

    public long weight(int item) {
        return weights[item];
    }

    public long byteLimit() {
        return byteLimit;
    }

    public long totalWeight() {
        return totalWeight;
    }

    /** How many items of this size fit, with room to spare for longer ones. */
    public long capacityFor(long itemBytes) {
        return Math.max(byteLimit * 3 / 4 / (Math.min(itemBytes, keptBytes) + ITEM_OVERHEAD), 1);
    }

    public synchronized boolean isFull() {
        return list.byteCount() + (long) ITEM_OVERHEAD * items().count() > byteLimit;
    }

    /** Thread-safe. */
    public synchronized void add(Items source, int item, long position, long weight) {
        int count = items().count();
        if (count == weights.length) {
            positions = Arrays.copyOf(positions, count * 2);
            weights = Arrays.copyOf(weights, count * 2);
        }
        positions[count] = position;
        weights[count] = weight;
        totalWeight += weight;
        int start = source.starts()[item];
        int end = start + Math.min(source.ends()[item] - start, keptBytes);
        anyCut |= end < source.ends()[item];
        list.add(source.data(), start, Math.min(source.keyEnds()[item], end), end);
    }

    /**
     * Adds the item that holds every {@code stride}-th byte of the records, starting {@code skip} bytes in.
     */
    public void addEvery(Items source, long stride, long skip) {
        for (int item = 0; item < source.count(); item++) {
            skip -= source.recordLength(item) + 1;
            if (skip < 0) {
                long hits = (stride - 1 - skip) / stride;
                add(source, item, 0, hits * stride);
                skip += hits * stride;
            }
        }
    }

    /** The items in output order. Equal ones are in input order, whichever thread added them first. */
    public int[] sortedOrder() {
        Items items = items();
        int[] order = new ItemSorter().sort(items, Extent.KEY_AND_TIEBREAK);
        for (int from = 0, to = 0; from < items.count(); from = to) {
            do {
                to++;
            } while (to < items.count() && items.compare(order[from], items, order[to], Extent.KEY_AND_TIEBREAK) == 0);
            if (to - from > 1) {
                int[] tied = Arrays.stream(order, from, to)
                        .boxed()
                        .sorted(Comparator.comparingLong(this::position))
                        .mapToInt(Integer::intValue)
                        .toArray();
                System.arraycopy(tied, 0, order, from, tied.length);
            }
        }
        return order;
    }

    /** The items at each {@code ranges}-th of the weight. A frequent key is among them, and so gets its own bucket. */
    public Quantiles quantiles(int ranges, Extent extent) {
        Items items = items();
        int[] order = new ItemSorter().sort(items, extent);
        ItemList points = new ItemList(items.layout());
        long[] pointPositions = new long[ranges];
        long weight = 0;
        int next = 1;
        for (int i = 0; i < items.count(); i++) {
            weight += weights[order[i]];
            boolean reached = false;
            for (; next < ranges && Sampler.share(totalWeight, next, ranges) < weight; next++) {
                reached = true;
            }
            int last = points.items().count() - 1;
            if (reached && (last < 0 || items.compare(order[i], points.items(), last, extent) != 0)) {
                pointPositions[last + 1] = positions[order[i]];
                points.add(items, order[i]);
            }
        }
        return new Quantiles(
                new SplitPoints(points.items(), extent),
                Arrays.copyOf(pointPositions, points.items().count()));
    }

    /** Whether any record was drawn from two places. */
    public boolean hasRepeats() {
        Items items = items();
        int[] order = new ItemSorter().sort(items, Extent.KEY_AND_TIEBREAK);
        return IntStream.range(1, items.count())
                .anyMatch(i -> items.compare(order[i - 1], items, order[i], Extent.KEY_AND_TIEBREAK) == 0);
    }

    /** Whether items from all over the input mostly go the same way, rising or falling. */
    public boolean looksOrdered(Extent extent) {
        Items items = items();
        int[] byPosition = IntStream.range(0, items.count())
                .boxed()
                .sorted(Comparator.comparingLong(this::position))
                .mapToInt(Integer::intValue)
                .toArray();
        // Random order turns at two steps in three. So may neighbours in a log, which is why the steps are long.
        int step = 16;
        long turns = IntStream.iterate(2 * step, i -> i < byPosition.length, i -> i + step)
                .filter(i -> (items.compare(byPosition[i - 2 * step], items, byPosition[i - step], extent) <= 0)
                        != (items.compare(byPosition[i - step], items, byPosition[i], extent) <= 0))
                .count();
        return turns * step < items.count() / 2;
    }
}
