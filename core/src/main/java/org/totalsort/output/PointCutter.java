package org.totalsort.output;

import org.totalsort.bytes.Items;
import org.totalsort.partition.SplitPoints;

/**
 * Cuts at split points that were given or sampled.
 *
 * @param points the points, which compare keys
 */
public record PointCutter(SplitPoints points) implements Cutter {
    @Override
    public boolean keepsKeysWhole() {
        return true;
    }

    @Override
    public int partOfKey(Items items, int item, long offset, long records, long bytes) {
        return points.partOf(items, item);
    }

    @Override
    public void cut(Sorted sorted, long offset, Batch batch) {
        for (int from = 0; from < sorted.count(); ) {
            int part = partAt(sorted, from);
            int low = from + 1;
            int high = sorted.count();
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (partAt(sorted, middle) == part) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            batch.add(part, sorted, from, low);
            from = low;
        }
    }

    private int partAt(Sorted sorted, int place) {
        return points.partOf(sorted.items(), sorted.order()[place]);
    }
}
