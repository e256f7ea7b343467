package org.totalsort.sort;

import java.util.Arrays;
import java.util.zip.CRC32C;
import org.totalsort.bytes.Items;
import org.totalsort.partition.Classifier;
import org.totalsort.read.Origin;
import org.totalsort.read.RecordInput;

/**
 * Finds whether a batch is better left in its input than copied: where neighbouring records mostly share a bucket, or
 * where records are long. Fresh memory costs more than reading the system's cache a second time. It belongs to one thread.
 */
final class InputRuns {
    /** Shorter runs would take nearly as much memory to describe as to hold. */
    private static final int LEAST_MEAN_RUN_BYTES = 256;

    /** How many times its own size the second read of a batch may cost. */
    private static final int MOST_REREADING = 3;

    /** Takes the runs of one bucket. */
    interface Receiver {
        void accept(int bucket, Slice.InInput slice);
    }

    /** Each run as its bucket and then its first item, so that sorting groups them. */
    private long[] runs = new long[16];

    private int[] runEnds = new int[0];
    private final CRC32C crc = new CRC32C();

    /** A gap that costs less to read than to skip. */
    static int longestGap(RecordInput input) {
        return 2 * input.seekBytes();
    }

    /** Describes the batch as runs and returns true, unless it is better copied. */
    boolean describe(
            Origin origin, int[] buckets, Classifier classifier, int terminatorBytes, long place, Receiver receiver) {
        Items records = origin.records();
        int bytes = records.ends()[records.count() - 1] - records.starts()[0] + 1;
        int count = findRuns(records, buckets, classifier, terminatorBytes, bytes / LEAST_MEAN_RUN_BYTES);
        if (count <= 0) {
            return false;
        }
        Arrays.sort(runs, 0, count);
        if (cost(origin, count)
                > (long) MOST_REREADING * Math.max(bytes, origin.input().seekBytes())) {
            return false;
        }
        for (int from = 0, to = 0; from < count; from = to) {
            do {
                to++;
            } while (to < count && bucketOf(to) == bucketOf(from));
            receiver.accept(bucketOf(from), slice(origin, from, to, terminatorBytes, place));
        }
        return true;
    }

    /** Returns the number of runs, or -1 as soon as they are more than {@code most}. */
    private int findRuns(Items records, int[] buckets, Classifier classifier, int terminatorBytes, int most) {
        if (runEnds.length < records.count()) {
            runEnds = new int[records.starts().length];
        }
        int count = 0;
        int found = 0;
        for (int first = 0, end; first < records.count(); first = end) {
            end = endOfRun(records, buckets, first, terminatorBytes);
            // Random order is given up on long before the batch's end.
            if (++found > most || (found > 256 && found * 32L > records.starts()[first] - records.starts()[0])) {
                return -1;
            }
            if (!classifier.isCounted(buckets[first])) {
                runs = count < runs.length ? runs : Arrays.copyOf(runs, 2 * count);
                runs[count++] = (long) buckets[first] << 32 | first;
                runEnds[first] = end;
            }
        }
        return count;
    }

    private static int endOfRun(Items records, int[] buckets, int first, int terminatorBytes) {
        int[] starts = records.starts();
        int[] ends = records.ends();
        int end = first + 1;
        while (end < records.count()
                && buckets[end] == buckets[first]
                && starts[end] == ends[end - 1] + terminatorBytes) {
            end++;
        }
        return end;
    }

    private int bucketOf(int run) {
        return (int) (runs[run] >>> 32);
    }

    private long cost(Origin origin, int count) {
        Items records = origin.records();
        long cost = 0;
        int previousEnd = 0;
        for (int run = 0; run < count; run++) {
            int start = records.starts()[(int) runs[run]];
            int end = records.ends()[runEnds[(int) runs[run]] - 1];
            boolean joined =
                    run > 0 && bucketOf(run) == bucketOf(run - 1) && start - previousEnd <= longestGap(origin.input());
            cost += joined
                    ? end - previousEnd
                    : end - start + (long) origin.input().seekBytes();
            previousEnd = end;
        }
        return cost;
    }

    private Slice.InInput slice(Origin origin, int from, int to, int terminatorBytes, long place) {
        Items records = origin.records();
        int base = records.starts()[(int) runs[from]];
        int[] bounds = new int[2 * (to - from)];
        int count = 0;
        int bytes = 0;
        crc.reset();
        for (int run = from; run < to; run++) {
            int first = (int) runs[run];
            int start = records.starts()[first];
            int end = Math.min(records.ends()[runEnds[first] - 1] + terminatorBytes, origin.end());
            bounds[2 * (run - from)] = start - base;
            bounds[2 * (run - from) + 1] = end - base;
            crc.update(records.data(), start, end - start);
            count += runEnds[first] - first;
            bytes += end - start;
        }
        return new Slice.InInput(
                place, origin.input(), origin.offset() + base, bounds, count, bytes, (int) crc.getValue());
    }
}
