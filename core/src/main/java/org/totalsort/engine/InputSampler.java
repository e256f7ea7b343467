package org.totalsort.engine;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Items;
import org.totalsort.format.MalformedException;
import org.totalsort.partition.Sample;
import org.totalsort.partition.Sampler;
import org.totalsort.read.Body;
import org.totalsort.read.Dataset;
import org.totalsort.read.RecordWindow;

/** Takes the records that a {@link Sampler} points at, from inputs that have a size, on several threads. */
public final class InputSampler {
    /** Enough to tell short records from long ones. */
    private static final int PILOT_PLACES = 32;

    private static final int PILOT_BYTES = 4 << 20;
    private static final int MOST_BYTES_PER_READ = 256 << 10;
    private static final long LEAST_READ_LIMIT = 256 << 20;

    /** A sample only steers the work, so it may guess where a row of CSV starts. */
    private static final int ASSUMED_LONGEST_ROW = 2048;

    private final Dataset dataset;
    private final List<Body> bodies;

    /** Where each body starts when all are counted through, and last where they end. */
    private final long[] offsets;

    private long typicalRecordBytes = 1;
    private long typicalItemBytes = 1;
    private double recordsPerByte;

    /** Looks at a few records, to learn their size.  */
    public InputSampler(Dataset dataset) {
        this.dataset = dataset;

        bodies = dataset.bodies().stream().filter(body -> body.size() > 0).toList();
        offsets = new long[bodies.size() + 1];
        for (int i = 0; i < bodies.size(); i++) {
            offsets[i + 1] = offsets[i] + bodies.get(i).size();
        }
        Items pilot = fill(
                        new Sample(dataset.schema().layout(), PILOT_BYTES),
                        new Sampler.Random(PILOT_PLACES, 0),
                        PILOT_PLACES,
                        1)
                .items();
        for (int i = 0; i < pilot.count(); i++) {
            recordsPerByte += 1.0 / (pilot.recordLength(i) + 1) / pilot.count();
        }
        if (pilot.count() > 0) {
            typicalRecordBytes = (long) Math.ceil(1 / recordsPerByte);
            typicalItemBytes = pilot.ends()[pilot.count() - 1] / pilot.count() + 1L;
        }
    }

    private long totalBytes() {
        return offsets[bodies.size()];
    }

    /** An estimate of the work in the whole input. */
    Tuning.Load load() {
        return new Tuning.Load(totalBytes(), (long) (totalBytes() * recordsPerByte));
    }

    /** Adds about {@code samples} records to a sample, or as many as fit, and returns it. */
    public Sample fill(Sample sample, Sampler sampler, int samples, int threads) {
        if (totalBytes() == 0) {
            return sample;
        }
        // However little of a record is kept, all of it is read.
        long readable = Math.max(2 * totalBytes(), LEAST_READ_LIMIT) / typicalItemBytes + 1;
        long fitting = Math.min(sample.capacityFor(typicalItemBytes), readable);
        List<Sampler.Probe> probes = sampler.probes(totalBytes(), (int) Math.min(samples, fitting), typicalRecordBytes);
        // Each thread takes probes from all over the input, so a sample that fills up early is still spread out.
        int stripes = Math.min(probes.size(), Math.max(threads, 8));
        Workers.forEach(threads, stripes, (worker, stripe) -> {
            try (Prober prober = new Prober(sample)) {
                for (int i = stripe; i < probes.size() && !sample.isFull(); i += stripes) {
                    prober.take(probes.get(i));
                }
            }
        });
        return sample;
    }

    /** Keeps the input of the last probe open for the next. */
    private final class Prober implements AutoCloseable {
        private final Sample sample;
        private @Nullable RecordWindow window;
        private int body = -1;

        Prober(Sample sample) {
            this.sample = sample;
        }

        void take(Sampler.Probe probe) {
            long point = probe.from();
            int taken = 0;
            try {
                while (point < probe.to() && taken < probe.limit() && !sample.isFull()) {
                    RecordWindow records = windowAt(point);
                    long base = offsets[body];
                    long reach = probe.stride() > MOST_BYTES_PER_READ / 64 ? 1 : MOST_BYTES_PER_READ;
                    long start = records.startOfRecordAt(point - base, 0);
                    int count = records.read(start, Math.min(probe.to(), point + reach) - base);
                    if (count == 0 || base + records.endOf(count - 1) <= point) {
                        return;
                    }
                    for (int i = 0; i < count && taken < probe.limit(); start = records.endOf(i++)) {
                        long end = Math.min(base + records.endOf(i), probe.to());
                        if (point < end) {
                            long hits = probe.stride() == 0 ? 1 : (end - point - 1) / probe.stride() + 1;
                            sample.add(records.itemOf(i), 0, base + start, hits);
                            point = probe.stride() == 0 ? end : point + hits * probe.stride();
                            taken++;
                        }
                    }
                }
            } catch (MalformedException e) {
                // Either the guess at a row's start was wrong, or reading the input will report it, with its line.
            }
        }

        private RecordWindow windowAt(long point) {
            int found = Arrays.binarySearch(offsets, point);
            int index = found >= 0 ? found : -found - 2;
            if (window == null || index != body) {
                close();
                body = index;
                window = new RecordWindow(bodies.get(index), dataset.schema(), ASSUMED_LONGEST_ROW);
            }
            return window;
        }

        @Override
        public void close() {
            RecordWindow open = window;
            window = null;
            if (open != null) {
                open.close();
            }
        }
    }
}
