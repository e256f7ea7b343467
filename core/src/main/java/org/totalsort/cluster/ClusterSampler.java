package org.totalsort.cluster;

import java.util.List;
import org.totalsort.model.Progress;
import org.totalsort.model.Sampling;
import org.totalsort.partition.InputSampler;
import org.totalsort.partition.Sample;
import org.totalsort.partition.SampledCuts;
import org.totalsort.partition.Sampler;
import org.totalsort.read.Dataset;
import org.totalsort.spi.Capacity;
import org.totalsort.spi.SampleTask;
import org.totalsort.spi.Split;
import org.totalsort.storage.Source;

/** Samples on the client, or in tasks where the input cannot be read by position or is too large for the client. */
final class ClusterSampler {
    /** Beyond this, a sampler that reads everything leaves the reading to the cluster. */
    private static final long MOST_CLIENT_READ_BYTES = 4L << 30;

    private static final long MOST_SAMPLE_BYTES = 1L << 30;

    /** The same for any threads and memory, so that the sample is too. */
    private static final long SPLIT_BYTES = 256 << 20;

    private static final int MOST_SPLITS = 50_000;

    private final Driver driver;
    private final Dataset dataset;
    private final TaskSpec taskSpec;

    ClusterSampler(Driver driver, Dataset dataset, TaskSpec taskSpec) {
        this.driver = driver;
        this.dataset = dataset;
        this.taskSpec = taskSpec;
    }

    SampledCuts cuts(int parts, boolean spread, SplitPlanner planner, long contentBytes) {
        Capacity capacity = driver.capacity();
        Sampling sampling = capacity.sampling(driver.spec().parts().sampling());
        long byteLimit = capacity.isLocal()
                ? InputSampler.PART_SAMPLE_BYTES
                : Math.min(Runtime.getRuntime().maxMemory() / 6, MOST_SAMPLE_BYTES);

        long size = dataset.size();
        boolean readsAll = sampling.method() == Sampling.Method.INTERVAL && sampling.splits() == 0;
        if (parts > 1 && size != Source.STREAM && !(readsAll && size > MOST_CLIENT_READ_BYTES)) {
            driver.meter().begin(Progress.Phase.SAMPLE, -1);
            return new InputSampler(dataset).cuts(sampling, parts, spread, byteLimit, capacity.clientThreads());
        }
        Sample sample = new Sample(dataset.schema().layout(), byteLimit);
        if (parts > 1) {
            fillInTasks(
                    sample,
                    Sampler.sampleCount(sampling, parts),
                    List.copyOf(planner.plan(Math.max(SPLIT_BYTES, contentBytes / MOST_SPLITS))));
        }
        return SampledCuts.ofWhole(sample, dataset.schema(), parts, spread);
    }

    private void fillInTasks(Sample sample, int samples, List<Split> splits) {
        long bytes = splits.stream().mapToLong(Split::bytes).sum();
        double share = 1.0 / (double) Math.max(bytes, 1);
        SampleTask task = new RangeSampleTask(taskSpec.toBytes(), samples * share, (double) sample.byteLimit() * share);
        for (byte[] drawn : driver.watching(
                Progress.Phase.SAMPLE, bytes, watcher -> driver.shuffle().sample(task, splits, watcher))) {
            RangeSampleTask.addTo(sample, drawn, dataset.schema());
        }
    }
}
