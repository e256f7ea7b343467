package org.totalsort.partition;

import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.ItemList;
import org.totalsort.bytes.Items;

/** Assigns items to parts. Every attempt of a task assigns them alike, since nothing here is random. */
public final class PartClassifier {
    private final SplitPoints points;

    /** For each distinct point, and then for the end, the number of cuts before it. */
    private final int[] cutsBefore;

    /** For each cut, the input position from which items that equal its point lie after it. */
    private final long[] positions;

    private PartClassifier(SplitPoints points, int[] cutsBefore, long[] positions) {
        this.points = points;
        this.cutsBefore = cutsBefore;
        this.positions = positions;
    }

    public static PartClassifier keepingKeysWhole(SplitPoints points) {
        int count = points.points().count();
        return new PartClassifier(points, IntStream.rangeClosed(0, count).toArray(), new long[count]);
    }

    /** Cuts before each of {@code starts}, which may repeat. Equal items are divided by their position in the input. */
    public static PartClassifier spreading(Items starts, long[] positions) {
        ItemList distinct = new ItemList(starts.layout());
        IntStream.Builder cutsBefore = IntStream.builder();
        for (int cut = 0; cut < starts.count(); cut++) {
            if (cut == 0 || starts.compare(cut - 1, starts, cut, Extent.KEY_AND_TIEBREAK) != 0) {
                distinct.add(starts, cut);
                cutsBefore.add(cut);
            }
        }
        return new PartClassifier(
                new SplitPoints(distinct.items(), Extent.KEY_AND_TIEBREAK),
                cutsBefore.add(starts.count()).build().toArray(),
                positions);
    }

    /** A classifier for batches whose items lie at these positions in the input. */
    public Classifier at(IntToLongFunction positionOf) {
        boolean spreads = points.extent() == Extent.KEY_AND_TIEBREAK;
        return new Classifier() {
            @Override
            public int bucketCount() {
                return positions.length + 1;
            }

            @Override
            public void classify(Items items, int[] buckets) {
                points.classify(items, buckets);
                for (int item = 0; item < items.count(); item++) {
                    int point = buckets[item] / 2;
                    boolean equal = SplitPoints.isEquality(buckets[item]);
                    buckets[item] = equal && spreads
                            ? partAt(point, positionOf.applyAsLong(item))
                            : cutsBefore[equal ? point + 1 : point];
                }
            }
        };
    }

    private int partAt(int point, long position) {
        return Math.abs(Arrays.binarySearch(positions, cutsBefore[point], cutsBefore[point + 1], position) + 1);
    }
}
