package org.totalsort.cluster;

import java.io.OutputStream;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.totalsort.embedded.EmbeddedEngine;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Limits;
import org.totalsort.model.Manifest;
import org.totalsort.model.Progress;
import org.totalsort.model.Report;
import org.totalsort.model.SortException;
import org.totalsort.output.OutputEncoding;
import org.totalsort.output.Outputs;
import org.totalsort.partition.SampledCuts;
import org.totalsort.parts.Division;
import org.totalsort.parts.GivenPoints;
import org.totalsort.parts.PartReport;
import org.totalsort.parts.PartitionFile;
import org.totalsort.read.Dataset;
import org.totalsort.read.RecordInput;
import org.totalsort.runtime.ReadLimits;
import org.totalsort.sort.Limit;
import org.totalsort.sort.Sorter;
import org.totalsort.spi.Shuffle;
import org.totalsort.spi.SortTasks;
import org.totalsort.storage.PendingDirectory;
import org.totalsort.storage.PendingFile;
import org.totalsort.storage.Source;
import org.totalsort.tabix.Stretches;

/** The sort on any cluster: plan the splits, choose split points, have the tasks run, check their reports, and commit. */
final class DistributedSort {
    /** To prove a cut in CSV without quotes, the client would have to read it all. A wrong guess fails a task. */
    private static final int LIKELY_LONGEST_ROW = 64 << 10;

    /** Decides only how many tasks share the records that a limit lets pass. */
    private static final int LIKELY_RECORD_BYTES = 200;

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
        Limit limit = Limit.of(spec.mode());
        taskSpec = new TaskSpec(
                limit == null ? OutputEncoding.of(spec, dataset) : OutputEncoding.plain(dataset.schema()),
                dataset.charset(),
                spec.resources().compressesSpills(),
                rejects ? driver.shuffle().scratch().uri() : null,
                limit == null ? spec.partSuffix() : "",
                limit);
    }

    PartitionFile writePartitionFile(PendingFile file) {
        PartitionFile points = withSplits(this::divide).stored();
        points.write(file);
        file.commit();
        return points;
    }

    Report sort(Destination destination) {
        Limit limit = taskSpec.limit();
        return withSplits((planner, splits) -> limit == null
                ? sort(divide(planner, splits), splits, destination)
                : sortFirst(limit, planner, splits, destination.outputs()));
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
        return sample(driver.parts(contentBytes(splits)), spec.spreads(), planner, splits);
    }

    private Division sample(int parts, boolean spread, SplitPlanner planner, List<RangeSplit> splits) {
        SampledCuts cuts =
                new ClusterSampler(driver, dataset, taskSpec).cuts(parts, spread, planner, contentBytes(splits));
        return Division.sampled(cuts, parts, dataset.schema(), spread);
    }

    private static long contentBytes(List<RangeSplit> splits) {
        return splits.stream().mapToLong(RangeSplit::contentBytes).sum();
    }

    /** What the tasks have written, once it has been checked. */
    private record Outcome(List<TaskReport> reports, SplitsRead read) {
        List<PartReport> parts() {
            return reports.stream().map(TaskReport::written).toList();
        }
    }

    private Outcome runTasks(
            Division division, List<RangeSplit> splits, Shuffle.Output output, boolean bare, Outputs outputs) {
        long bytes = contentBytes(splits);
        SortTasks tasks = BlockTasks.of(taskSpec, division, bare, bytes / division.parts());
        List<TaskReport> reports = driver
                .watching(
                        Progress.Phase.ROUTE,
                        bytes,
                        watcher -> driver.shuffle().sort(tasks, List.copyOf(splits), output, watcher))
                .stream()
                .map(TaskReport::parse)
                .toList();
        driver.meter().begin(Progress.Phase.COMMIT, -1);
        SplitsRead read = check(reports, output, splits.size(), recordsOut(reports));
        outputs.rejects()
                .commit(
                        dataset,
                        read.rejected(),
                        consumer -> read.rejects().stream()
                                .sorted(Comparator.comparingInt(SplitRejects::split))
                                .forEach(
                                        rejects -> rejects.read(driver.shuffle().scratch(), consumer)));
        return new Outcome(reports, read);
    }

    private static long recordsOut(List<TaskReport> reports) {
        return reports.stream()
                .mapToLong(report -> report.written().part().records())
                .sum();
    }

    private Report sort(Division division, List<RangeSplit> splits, Destination destination) {
        Shuffle.Output output = destination.forTasks(driver.shuffle(), division.parts(), spec.partSuffix());
        Outcome outcome = runTasks(division, splits, output, destination.isOneFile(), destination.outputs());
        Manifest manifest = null;
        if (destination.isOneFile()) {
            commitFile(outcome, destination);
        } else {
            manifest = commitParts(outcome, division, destination.filled(outcome.parts()));
        }
        SplitsRead read = outcome.read;
        return new Report(
                read.counts().records() + read.rejected(),
                recordsOut(outcome.reports),
                read.rejected(),
                read.counts().bytes(),
                outcome.reports.stream().mapToLong(TaskReport::bytesSpilled).sum(),
                dataset.schema().order(),
                driver.meter().end(),
                manifest);
    }

    private void commitFile(Outcome outcome, Destination destination) {
        OutputEncoding encoding = taskSpec.encoding();
        byte[] prologue = encoding.prologue();
        destination.join(outcome.parts(), prologue, encoding.epilogue(recordsOut(outcome.reports)));
        Stretches stretches = new Stretches();
        long before = prologue.length;
        for (TaskReport report : outcome.reports) {
            stretches.addAll(report.stretches(), before);
            before += report.written().part().fileBytes();
        }
        destination.outputs().commitFile(encoding, stretches.list());
    }

    private Manifest commitParts(Outcome outcome, Division division, PendingDirectory directory) {
        OutputEncoding encoding = taskSpec.encoding();
        for (TaskReport report : encoding.indexed() ? outcome.reports : List.<TaskReport>of()) {
            Outputs.addIndex(directory, report.written().part().name(), encoding.indexOf(report.stretches()));
        }
        return encoding.partsCommit().commit(directory, outcome.parts(), division.stored()::write, division.hotKeys());
    }

    /** The cluster sorts what each split has of the first records, and the client makes the output from the start of that. */
    private Report sortFirst(Limit limit, SplitPlanner planner, List<RangeSplit> splits, Outputs outputs) {
        long likelyBytes = (long)
                Math.min((double) limit.records() * splits.size() * LIKELY_RECORD_BYTES, (double) contentBytes(splits));
        Division division = sample(JobSpec.Parts.NONE.countForSize(likelyBytes), false, planner, splits);
        Shuffle.Output output = Destination.inScratch(driver.shuffle(), division.parts(), "");
        Outcome outcome = runTasks(division, splits, output, true, outputs);
        List<RecordInput> sorted = outcome.parts().stream()
                .map(report -> RecordInput.ofRange(
                        output.directory().child(report.part().name()).file(),
                        0,
                        report.part().fileBytes()))
                .toList();
        Dataset first = limit.startOf(Dataset.of(sorted, dataset.schema(), dataset.charset()));
        PendingFile nowhere = PendingFile.borrowing("nothing", OutputStream.nullOutputStream());
        outcome.parts().stream()
                .map(PartReport::part)
                .filter(part -> part.records() > 0)
                .limit(first.inputs().size())
                .forEach(part -> Destination.copy(output, part, nowhere));
        Sorter.Remainder remainder = new Sorter.Remainder(first, outcome.read.counts());
        return EmbeddedEngine.run(
                spec,
                driver.storage(),
                driver.meter(),
                engine -> engine.finish(remainder, outcome.read.rejected(), given, outputs));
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
        read.routed()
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
