package org.totalsort.partition;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.totalsort.model.Sampling;

/** Decides where in the input a sample is taken. Positions count through all inputs, one after another. */
public sealed interface Sampler {
    /** Keeps a part within 10% of the mean with a margin of five standard deviations. */
    int SAMPLES_PER_PART = 2500;

    /**
     * A stretch to sample.
     *
     * @param from its first byte
     * @param to its end
     * @param stride the record that holds every byte this far from the last is taken, so longer records are likelier; 0
     *     takes every record
     * @param limit the most records to take
     */
    record Probe(long from, long to, long stride, int limit) {}

    /** Probes that yield about {@code samples} records from input that is not empty. */
    List<Probe> probes(long totalBytes, int samples, long typicalRecordBytes);

    static Sampler of(Sampling sampling, int parts) {
        int splits = sampling.splits();
        return switch (sampling.method()) {
            // In sorted input a place says little about its neighbours, so each part needs many places.
            case AUTO, RANDOM -> new Random(splits > 0 ? splits : Math.max(8192, 64 * parts), sampling.seed());
            case SPLIT -> new Heads(splits > 0 ? splits : 10);
            case INTERVAL -> new Interval(splits, sampling.seed());
        };
    }

    static int sampleCount(Sampling sampling, int parts) {
        return sampling.samples() > 0 ? sampling.samples() : Math.max(20_000, SAMPLES_PER_PART * parts);
    }

    /** The start of the {@code index}-th of {@code count} equal shares. */
    static long share(long total, long index, long count) {
        return total / count * index + total % count * index / count;
    }

    /** A few neighbouring records from one random position in each of many equal stretches. */
    record Random(int places, long seed) implements Sampler {
        @Override
        public List<Probe> probes(long totalBytes, int samples, long typicalRecordBytes) {
            SplittableRandom random = new SplittableRandom(seed);
            int count = (int) Math.min(Math.min(places, samples), totalBytes);
            int each = (int) Math.min(samples / count, totalBytes / count);
            long stride = Math.min(typicalRecordBytes, totalBytes / count / each);
            long length = (each - 1) * stride + 1;
            List<Probe> probes = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                long from = random.nextLong(share(totalBytes, i, count), share(totalBytes, i + 1, count) - length + 1);
                probes.add(new Probe(from, from + length, stride, each));
            }
            return probes;
        }
    }

    /** The first records of each of a few equal stretches. */
    record Heads(int splits) implements Sampler {
        @Override
        public List<Probe> probes(long totalBytes, int samples, long typicalRecordBytes) {
            int count = Math.min(splits, samples);
            return IntStream.range(0, count)
                    .mapToObj(i ->
                            new Probe(share(totalBytes, i, count), share(totalBytes, i + 1, count), 0, samples / count))
                    .toList();
        }
    }

    /** Records at regular intervals, through all input or through some evenly spaced splits of it. */
    record Interval(int splits, long seed) implements Sampler {
        private static final long SPLIT_BYTES = 32 << 20;

        @Override
        public List<Probe> probes(long totalBytes, int samples, long typicalRecordBytes) {
            int all = (int) Math.min(totalBytes / SPLIT_BYTES + 1, samples);
            int count = splits > 0 ? Math.min(splits, all) : all;
            long stride = Math.max(totalBytes / all * count / samples, 1);
            long phase = new SplittableRandom(seed).nextLong(stride);
            List<Probe> probes = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                long split = share(all, i, count);
                probes.add(new Probe(
                        share(totalBytes, split, all) + phase,
                        share(totalBytes, split + 1, all),
                        stride,
                        Integer.MAX_VALUE));
            }
            return probes;
        }
    }
}
