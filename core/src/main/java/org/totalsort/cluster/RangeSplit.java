package org.totalsort.cluster;

import java.util.List;
import org.totalsort.spi.Split;

/**
 * The input of one task. Engines reorder splits, so each carries its own place in the input.
 *
 * @param growth how many times as large as the records their items are
 */
record RangeSplit(int ordinal, List<Range> ranges, List<String> hosts, double growth) implements Split {
    @Override
    public long bytes() {
        return ranges.stream().mapToLong(Range::fileBytes).sum();
    }

    long contentBytes() {
        return ranges.stream().mapToLong(Range::contentBytes).sum();
    }

    @Override
    public long blockBytes() {
        return (long) ((double) contentBytes() * growth);
    }
}
