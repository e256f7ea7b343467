package org.totalsort.cluster;

import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Limits;
import org.totalsort.model.Manifest;
import org.totalsort.model.Progress;
import org.totalsort.model.Report;
import org.totalsort.model.SortException;
import org.totalsort.output.OutputEncoding;
import org.totalsort.partition.SampledCuts;
import org.totalsort.parts.Division;
import org.totalsort.parts.GivenPoints;
import org.totalsort.parts.PartReport;
import org.totalsort.parts.PartitionFile;
import org.totalsort.read.Dataset;
import org.totalsort.read.RecordInput;
import org.totalsort.runtime.ReadLimits;
import org.totalsort.spi.Shuffle;
import org.totalsort.spi.SortTasks;
import org.totalsort.storage.PendingFile;
import org.totalsort.storage.Source;

/** The sort on any cluster: plan the splits, choose split points, have the tasks run, check their reports, and commit. */
final class DistributedSort {
    /** To prove a cut in CSV without quotes, the client would have to read it all. A wrong guess fails a task. */
    private static final int LIKELY_LONGEST_ROW = 64 << 10;

    private final Driver driver;
    private final JobSpec spec;
    private final @Nullable GivenPoints given;
    private final Dataset dataset;
    private final TaskSpec taskSpec;

    DistributedSort(Driver driver) {
        this.driver = driver;
        spec = driver.spec();
        given = GivenPoints.of(spec, driver.storage(), Long.MAX_VALUE);
        Dataset opened = Dataset.open(
                driver.sources(), given == null ? spec.order() : given.typed(spec.order()), ReadLimits.none());
        boolean rejects = spec.mode().rejects() != null;
        dataset = rejects ? opened.rejectingInto(null) : opened;
        taskSpec = new TaskSpec(
                OutputEncoding.of(spec, dataset),
                spec.resources().compressesSpills(),
                rejects ? driver.shuffle().scratch().uri() : null);
    }

    PartitionFile writePartitionFile(PendingFile file) {
        PartitionFile points = withSplits(this::divide).stored();
        points.write(file);
        file.commit();
        return points;
    }

    Report sort(Destination destination) {
        return withSplits((planner, splits) -> sort(divide(planner, splits), splits, destination));
    }

    /** Works on splits that were guessed, and again on proven ones if the guess is why the input seemed malformed. */
    private <T> T withSplits(BiFunction<SplitPlanner, List<RangeSplit>, T> work) {
        // Where bad rows are set aside, a wrong guess would fail no task, so there is none.
        long fileBytes = driver.sources().stream().mapToLong(Source::size).sum();
        int threads = driver.capacity().clientThreads();
        SplitPlanner guessing = new SplitPlanner(
                dataset, dataset.schema().tolerant() ? Limits.QUOTED_BYTES_WITH_REJECTS : LIKELY_LONGEST_ROW, threads);
        long splitBytes = driver.capacity().splitBytes(fileBytes, guessing.growth());
        List<RangeSplit> guessed = guessing.plan(splitBytes);
        try {
            return work.apply(guessing, guessed);
        } catch (SortException e) {
            SplitPlanner proving = new SplitPlanner(dataset, Limits.RECORD_BYTES, threads);
            boolean mayBeTheGuess = e.kind() == SortException.Kind.INPUT
                    && dataset.schema().framing().hasQuoting();
            List<RangeSplit> proven = mayBeTheGuess ? proving.plan(splitBytes) : guessed;
            if (proven.equals(guessed)) {
                throw e;
            }
            return work.apply(proving, proven);
        }
    }

    private Division divide(SplitPlanner planner, List<RangeSplit> splits) {
        if (given != null) {
            return given.divide(spec.parts(), dataset.schema());
        }
        long bytes = contentBytes(splits);
        int parts = driver.parts(bytes);
        SampledCuts cuts = new ClusterSampler(driver, dataset, taskSpec).cuts(parts, planner, bytes);
        return Division.sampled(cuts, parts, dataset.schema(), spec.spreads());
    }

    private static long contentBytes(List<RangeSplit> splits) {
        return splits.stream().mapToLong(RangeSplit::contentBytes).sum();
    }

    private Report sort(Division division, List<RangeSplit> splits, Destination destination) {
        long bytes = contentBytes(splits);
        SortTasks tasks = BlockTasks.of(taskSpec, division, destination.isOneFile(), bytes / division.parts());
        Shuffle.Output output = destination.forTasks(driver.shuffle(), division.parts(), spec.codec());

        List<TaskReport> reports = driver
                .watching(
                        Progress.Phase.ROUTE,
                        bytes,
                        watcher -> driver.shuffle().sort(tasks, List.copyOf(splits), output, watcher))
                .stream()
                .map(TaskReport::parse)
                .toList();

        driver.meter().begin(Progress.Phase.COMMIT, -1);
        List<PartReport> parts = reports.stream().map(TaskReport::written).toList();
        long recordsOut =
                parts.stream().mapToLong(report -> report.part().records()).sum();
        SplitsRead read = check(reports, output, splits.size(), recordsOut);
        destination
                .rejects()
                .commit(
                        dataset,
                        read.rejected(),
                        consumer -> read.rejects().stream()
                                .sorted(Comparator.comparingInt(SplitRejects::split))
                                .forEach(
                                        rejects -> rejects.read(driver.shuffle().scratch(), consumer)));
        OutputEncoding encoding = taskSpec.encoding();
        Manifest manifest = null;
        if (destination.isOneFile()) {
            destination.commitFile(parts, encoding.prologue(), encoding.epilogue(recordsOut));
        } else {
            manifest = encoding.partsCommit()
                    .commit(destination.filled(parts), parts, division.stored()::write, division.hotKeys());
        }
        long spilled = reports.stream().mapToLong(TaskReport::bytesSpilled).sum();
        return new Report(
                read.counts().records() + read.rejected(),
                recordsOut,
                read.rejected(),
                read.counts().bytes(),
                spilled,
                dataset.schema().order(),
                driver.meter().end(),
                manifest);
    }

    /** Returns how much was read, once it is certain that each split's records reached a part exactly once. */
    private SplitsRead check(List<TaskReport> reports, Shuffle.Output output, int splits, long recordsOut) {
        dataset.inputs().forEach(RecordInput::checkUnchanged);
        SplitsRead read = reports.stream().map(TaskReport::read).reduce(SplitsRead.NONE, SplitsRead::plus);
        List<String> names = Destination.partNames(output.parts(), output.suffix());
        if (read.splits() != splits
                || !names.equals(reports.stream()
                        .map(report -> report.written().part().name())
                        .toList())) {
            throw new SortException(
                    SortException.Kind.CORRUPT,
                    "self-check failed: " + read.splits() + " of " + splits + " splits and " + reports.size() + " of "
                            + names.size() + " parts were reported");
        }
        dataset.requireColumns(read.seenKeys());
        read.counts()
                .reconcile(
                        taskSpec.encoding(),
                        reports.stream().mapToLong(TaskReport::recordsSorted).sum(),
                        recordsOut,
                        reports.stream()
                                .mapToLong(report -> report.written().part().bytes())
                                .sum());
        return read;
    }
}
