package org.totalsort.partition;

import java.util.Arrays;
import org.totalsort.bytes.Words;

/**
 * Finds the buckets of keys that are nearly in order, rising or falling. Such a key mostly lies between the same two points
 * as the one before it, which is quicker to check than to find in the {@link Trie}. Immutable.
 */
final class RunClassifier {
    /** Shorter runs are not worth following. */
    private static final int LEAST_MEAN_RUN = 8;

    /** So many may be shorter before that is judged. */
    private static final int TRIAL_RUNS = 32;

    private final Trie trie;
    private final byte[] points;
    private final int[] pointStarts;
    private final int[] pointEnds;

    /** The points are those of the trie. */
    RunClassifier(Trie trie, byte[] points, int[] pointStarts, int[] pointEnds) {
        this.trie = trie;
        this.points = points;
        this.pointStarts = pointStarts;
        this.pointEnds = pointEnds;
    }

    /** Finds the buckets of the first keys, for as long as they come in runs, and returns how many those were. */
    int classifyRuns(byte[] data, int[] starts, int[] ends, int count, int[] buckets) {
        int key = 0;
        for (int runs = 0; key < count && runs < TRIAL_RUNS + key / LEAST_MEAN_RUN; runs++) {
            int bucket = trie.bucketOf(data, starts[key], ends[key]);
            int end = endOfRun(bucket, data, starts, ends, key + 1, count);
            Arrays.fill(buckets, key, end, bucket);
            key = end;
        }
        return key;
    }

    /** The first key from {@code first} on that may lie outside a bucket. */
    private int endOfRun(int bucket, byte[] data, int[] starts, int[] ends, int first, int count) {
        int lower = (bucket - 1) >> 1;
        int upper = bucket >> 1;
        if (lower < 0 || upper == pointStarts.length) {
            return first;
        }
        int prefixStart = pointStarts[lower];
        int prefix = sharedPrefix(lower, upper);
        long least = Words.keyWord(points, prefixStart + prefix, pointEnds[lower]);
        long greatest = Words.keyWord(points, pointStarts[upper] + prefix, pointEnds[upper]);
        // The usual prefix is checked without a loop.
        long firstMask = Words.maskOf(prefix);
        long secondMask = Words.maskOf(prefix - Long.BYTES);
        long firstWord = Words.load(points, prefixStart);
        long secondWord = Words.load(points, prefixStart + Long.BYTES);
        int rest = prefix - 2 * Long.BYTES;
        for (int key = first; key < count; key++) {
            int start = starts[key];
            int end = ends[key];
            long differing = ((Words.load(data, start) ^ firstWord) & firstMask)
                    | ((Words.load(data, start + Long.BYTES) ^ secondWord) & secondMask);
            if (differing != 0
                    || end - start < prefix
                    || (rest > 0
                            && Words.commonPrefix(
                                            data, start + 2 * Long.BYTES, points, prefixStart + 2 * Long.BYTES, rest)
                                    < rest)) {
                return key;
            }
            long word = Words.keyWord(data, start + prefix, end);
            boolean inside = lower == upper
                    ? word == least
                    : (word > least || (word == least && compare(data, start, end, lower) > 0))
                            && (word < greatest || (word == greatest && compare(data, start, end, upper) < 0));
            if (!inside) {
                return key;
            }
        }
        return count;
    }

    /** How many leading bytes two points have in common. */
    int sharedPrefix(int one, int other) {
        return Words.commonPrefix(
                points, pointStarts[one], points, pointStarts[other], Math.min(lengthOf(one), lengthOf(other)));
    }

    private int lengthOf(int point) {
        return pointEnds[point] - pointStarts[point];
    }

    private int compare(byte[] data, int start, int end, int point) {
        return Words.compare(data, start, end, points, pointStarts[point], pointEnds[point]);
    }
}
