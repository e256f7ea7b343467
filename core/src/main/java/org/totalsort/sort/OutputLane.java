package org.totalsort.sort;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.totalsort.output.Cutter;
import org.totalsort.output.ExactCutter;
import org.totalsort.output.PartsSink;
import org.totalsort.output.Sink;
import org.totalsort.partition.Sampler;
import org.totalsort.partition.Shares;
import org.totalsort.runtime.Tuning;

/**
 * Neighbouring buckets whose output has a writer of its own. File systems lock a file while it is written, so only
 * different parts can be written side by side. A bucket in which two lanes meet is sorted for both.
 *
 * @param from its first bucket, which it shares with any lane before it
 * @param to the end of its buckets, where it shares one with any lane after it
 * @param offset where bucket {@code from} starts in the sorted output
 */
record OutputLane(int from, int to, long offset, Sink sink) {
    /** Each holds a descriptor. */
    private static final int MOST_LANES = 16;

    /** As many lanes as the threads can use, or one where parts are not cut exactly, or some of them may be empty. */
    static List<OutputLane> of(Buckets buckets, Cutter cutter, Sink sink, Tuning tuning) {
        List<OutputLane> single = List.of(new OutputLane(0, buckets.count(), 0, sink));
        if (!(cutter instanceof ExactCutter exact && sink instanceof PartsSink parts)) {
            return single;
        }
        Shares shares = exact.shares();
        long[] starts = new long[buckets.count() + 1];
        for (int bucket = 0; bucket < buckets.count(); bucket++) {
            long bytes = buckets.recordBytes(bucket) + buckets.records(bucket) * exact.terminatorBytes();
            if (bytes > shares.total() / shares.parts() / 2
                    || buckets.load(bucket).exceeds(tuning.limit())) {
                return single;
            }
            starts[bucket + 1] = starts[bucket] + bytes;
        }
        int count = Math.min(Math.min(tuning.threads(), shares.parts()), MOST_LANES);
        int[] firstParts = IntStream.range(0, count)
                .map(lane -> (int) Sampler.share(shares.parts(), lane, count))
                .toArray();
        List<Sink> sinks = shares.total() == 0 ? List.of(sink) : parts.divide(firstParts);
        List<OutputLane> lanes = new ArrayList<>();
        for (int lane = 0, from = 0, to = 0; lane < sinks.size(); lane++, from = to) {
            while (to < buckets.count()
                    && (lane + 1 == sinks.size() || starts[to + 1] <= shares.start(firstParts[lane + 1]))) {
                to++;
            }
            lanes.add(new OutputLane(from, to, starts[from], sinks.get(lane)));
        }
        return List.copyOf(lanes);
    }
}
