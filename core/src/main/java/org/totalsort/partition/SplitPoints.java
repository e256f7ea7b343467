package org.totalsort.partition;

import org.totalsort.bytes.Extent;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Layout;

/** Distinct items in output order, and the {@link Trie} over them, whose buckets it numbers in output order too. */
public final class SplitPoints implements Classifier {
    private final Items points;
    private final Extent extent;
    private final Trie trie;
    private final RunClassifier runs;
    private final boolean descending;

    public SplitPoints(Items points, Extent extent) {
        this.points = points;
        this.extent = extent;
        descending = points.layout().descending();
        int count = points.count();
        int[] starts = new int[count];
        int[] ends = new int[count];
        for (int i = 0; i < count; i++) {
            starts[risingPlaceOf(i)] = points.starts()[i];
            ends[risingPlaceOf(i)] = points.ends(extent)[i];
        }
        trie = new Trie(points.data(), starts, ends, count);
        runs = new RunClassifier(trie, points.data(), starts, ends);
    }

    public static SplitPoints none(Layout layout, Extent extent) {
        return new SplitPoints(new Items(layout), extent);
    }

    public Items points() {
        return points;
    }

    /** How much of an item is compared with the points. */
    public Extent extent() {
        return extent;
    }

    /** Whether a bucket holds the items that equal a point, which is then point {@code bucket / 2}. */
    public static boolean isEquality(int bucket) {
        return (bucket & 1) != 0;
    }

    @Override
    public int bucketCount() {
        return trie.bucketCount();
    }

    @Override
    public boolean isCounted(int bucket) {
        return isEquality(bucket) && points.layout().coversRecord(extent);
    }

    @Override
    public void classify(Items items, int[] buckets) {
        int[] ends = items.ends(extent);
        int done = runs.classifyRuns(items.data(), items.starts(), ends, items.count(), buckets);
        trie.bucketsOf(items.data(), items.starts(), ends, done, items.count(), buckets);
        for (int i = 0; descending && i < items.count(); i++) {
            buckets[i] = inOutputOrder(buckets[i]);
        }
    }

    private int bucketOf(Items items, int item) {
        return inOutputOrder(trie.bucketOf(items.data(), items.starts()[item], items.ends(extent)[item]));
    }

    /** How many leading bytes all items in the buckets {@code from..to} must share, because the points around them do. */
    public int sharedPrefix(int from, int to) {
        int before = (from - 1) >> 1;
        int after = (to - 1) >> 1;
        if (before < 0 || after == points.count()) {
            return 0;
        }
        return runs.sharedPrefix(risingPlaceOf(before), risingPlaceOf(after));
    }

    private int risingPlaceOf(int point) {
        return descending ? points.count() - 1 - point : point;
    }

    /** The range between the points that holds an item. One that equals a point goes to the right. */
    public int partOf(Items items, int item) {
        return rangeOf(bucketOf(items, item));
    }

    /** The same for the items of a bucket. */
    public static int rangeOf(int bucket) {
        return (bucket + 1) / 2;
    }

    private int inOutputOrder(int rising) {
        return descending ? trie.bucketCount() - 1 - rising : rising;
    }
}
