package org.totalsort.partition;

import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * Equal shares of the sorted output. Each boundary between them moves to the nearer end of the run of records that it
 * falls into, so a run's part depends only on where it lies, never on how the work was divided.
 *
 * @param total the size of the output
 * @param parts the number of shares
 */
public record Shares(long total, int parts) {
    /**
     * Divides sorted items of the given weights, and returns the places where a new part starts. There may be fewer
     * than {@code parts - 1}, because no part is empty and no item starts one if it {@code joinsPrevious}.
     */
    public static int[] partStarts(int count, int parts, IntToLongFunction weightOf, IntPredicate joinsPrevious) {
        Shares shares = new Shares(IntStream.range(0, count).mapToLong(weightOf).sum(), parts);
        IntStream.Builder starts = IntStream.builder();
        long offset = 0;
        int previousPart = 0;
        for (int from = 0, to = 0; from < count; from = to) {
            long weight = 0;
            do {
                weight += weightOf.applyAsLong(to++);
            } while (to < count && joinsPrevious.test(to));
            int part = shares.partOf(offset, weight);
            if (part > previousPart && from > 0) {
                starts.add(from);
            }
            previousPart = part;
            offset += weight;
        }
        return starts.build().toArray();
    }

    /** Where the share of {@code part} ideally starts. */
    public long start(int part) {
        return Sampler.share(total, part, parts);
    }

    /** The part of the run at {@code offset}. Some parts may get no run. */
    public int partOf(long offset, long size) {
        return lastStartingBy(offset + size / 2);
    }

    /** The last part whose ideal start is at most {@code offset}, or the first. */
    public int lastStartingBy(long offset) {
        int low = 0;
        int high = parts - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (start(middle) <= offset) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
