package org.totalsort.cluster;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Progress;
import org.totalsort.runtime.Meter;
import org.totalsort.spi.Capacity;
import org.totalsort.spi.Shuffle;
import org.totalsort.storage.Source;
import org.totalsort.storage.StorageResolver;

/**
 * The client's side of one job on a cluster.
 *
 * @param sources the inputs, where tasks reach them
 */
record Driver(JobSpec spec, StorageResolver storage, Shuffle shuffle, List<Source> sources, Meter meter) {
    Capacity capacity() {
        return shuffle.capacity();
    }

    /** The number of parts for input of this size. */
    int parts(long bytes) {
        int configured = spec.parts().count() > 0 ? 0 : capacity().parts();
        return configured > 0 ? configured : spec.parts().countForSize(bytes);
    }

    /** Runs tasks over {@code bytes} of input. Those of the splits are the phase {@code first}, and any others sort. */
    <T> T watching(Progress.Phase first, long bytes, Function<Shuffle.Watcher, T> tasks) {
        AtomicBoolean sorting = new AtomicBoolean();
        meter.begin(first, bytes);
        T result = tasks.apply((splits, parts) -> {
            if (splits >= 1 && first == Progress.Phase.ROUTE && !sorting.getAndSet(true)) {
                meter.advanceTo(bytes);
                meter.begin(Progress.Phase.SORT, bytes);
            }
            meter.advanceTo((long) ((double) bytes * (sorting.get() ? parts : splits)));
        });
        meter.advanceTo(bytes);
        return result;
    }
}
