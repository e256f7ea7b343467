package org.totalsort.kernel;

import org.totalsort.bytes.Extent;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Layout;
import org.totalsort.bytes.Words;

/**
 * Tells which of several sorted runs has the next item. Of equal items, the earlier run's comes first.
 *
 * <p>Each item has an <em>offset-value code</em>: where it first differs from the item that beat it, and what it holds there.
 * Items that lost to the same one mostly compare by their codes alone, so a long shared prefix is read once for each item, and
 * not once for each level of the tree.
 */
public final class LoserTree {
    private static final int UNIT_BYTES = Integer.BYTES;
    private static final long ENDED = 1L << 32;

    private final boolean descending;
    private final byte[][] data;
    private final int[][] starts;
    private final int[][] ends;
    private final int[] counts;
    private final int[] places;
    private final long[] codes;

    /** Node n holds the run that lost between nodes 2n and 2n + 1, and node 0 the winner. */
    private final int[] losers;

    /** Every run is empty until it is {@linkplain #refill filled}. */
    public LoserTree(int runs, Layout layout) {
        descending = layout.descending();
        data = new byte[runs][0];
        starts = new int[runs][0];
        ends = new int[runs][0];
        counts = new int[runs];
        places = new int[runs];
        codes = new long[runs];
        losers = new int[runs];
    }

    /** Gives a run its next batch. That takes a comparison for each run. */
    public void refill(int run, Items items) {
        data[run] = items.data();
        starts[run] = items.starts();
        ends[run] = items.ends(Extent.KEY_AND_TIEBREAK);
        counts[run] = items.count();
        places[run] = 0;
        replay();
    }

    /** The run that has the next item. If its batch is used up, so are all. */
    public int winner() {
        return losers[0];
    }

    /** Where the winner's item is in its batch. */
    public int item() {
        return places[losers[0]];
    }

    /** Moves past the winner's item, and returns false if its run must now be refilled. */
    public boolean advance() {
        int run = losers[0];
        int item = ++places[run];
        if (item == counts[run]) {
            return false;
        }
        int same = sharedBytes(run, item - 1, run, item, 0);
        if (compareAt(run, item - 1, run, item, same) > 0) {
            // The codes hold only among items in order.
            replay();
            return true;
        }
        codes[run] = code(run, same / UNIT_BYTES);
        for (int node = (losers.length + run) >>> 1; node > 0; node >>>= 1) {
            run = play(node, run, losers[node]);
        }
        losers[0] = run;
        return true;
    }

    private void replay() {
        for (int run = 0; run < losers.length; run++) {
            codes[run] = places[run] == counts[run] ? ENDED : code(run, 0);
        }
        losers[0] = winnerBelow(1);
    }

    private int winnerBelow(int node) {
        return node >= losers.length
                ? node - losers.length
                : play(node, winnerBelow(2 * node), winnerBelow(2 * node + 1));
    }

    /** Leaves the loser in the node, and returns the winner. */
    private int play(int node, int one, int other) {
        long code = codes[one];
        long otherCode = codes[other];
        // Arithmetic, since the outcome cannot be predicted.
        int winner =
                code == otherCode ? breakTie(one, other) : other + ((one - other) & (int) ((code - otherCode) >> 63));
        losers[node] = one + other - winner;
        return winner;
    }

    private int breakTie(int one, int other) {
        if (codes[one] == ENDED) {
            return one;
        }
        int same = sharedBytes(one, places[one], other, places[other], (int) -(codes[one] >> 32) * UNIT_BYTES);
        int comparison = compareAt(one, places[one], other, places[other], same);
        int loser = comparison > 0 || (comparison == 0 && one > other) ? one : other;
        codes[loser] = code(loser, same / UNIT_BYTES);
        return one + other - loser;
    }

    /** The code of a run's item that shares so many whole units with one before it. The least code comes first. */
    private long code(int run, int units) {
        int at = starts[run][places[run]] + units * UNIT_BYTES;
        long value = Words.keyWord(data[run], at, ends[run][places[run]]) >>> 28;
        return (long) -units << 32 | (descending ? value ^ 0xffffffffL : value);
    }

    private int sharedBytes(int run, int item, int otherRun, int otherItem, int known) {
        int at = starts[run][item] + known;
        int otherAt = starts[otherRun][otherItem] + known;
        int limit = Math.min(ends[run][item] - at, ends[otherRun][otherItem] - otherAt);
        return known + Words.commonPrefix(data[run], at, data[otherRun], otherAt, limit);
    }

    private int compareAt(int run, int item, int otherRun, int otherItem, int offset) {
        int comparison = byteAt(run, item, offset) - byteAt(otherRun, otherItem, offset);
        return descending ? -comparison : comparison;
    }

    private int byteAt(int run, int item, int offset) {
        int at = starts[run][item] + offset;
        return at < ends[run][item] ? data[run][at] & 0xff : -1;
    }
}
