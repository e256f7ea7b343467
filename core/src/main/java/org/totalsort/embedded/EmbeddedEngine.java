package org.totalsort.embedded;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.totalsort.codec.Compressor;
import org.totalsort.format.Schema;
import org.totalsort.job.JobRules;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Manifest;
import org.totalsort.model.Order;
import org.totalsort.model.Progress;
import org.totalsort.model.Report;
import org.totalsort.output.Cutter;
import org.totalsort.output.FileSink;
import org.totalsort.output.OutputEncoding;
import org.totalsort.output.Outputs;
import org.totalsort.partition.SampledCuts;
import org.totalsort.parts.GivenPoints;
import org.totalsort.parts.InputFiles;
import org.totalsort.parts.PartitionFile;
import org.totalsort.read.Dataset;
import org.totalsort.read.Rejects;
import org.totalsort.runtime.JobContext;
import org.totalsort.runtime.Meter;
import org.totalsort.sort.Limit;
import org.totalsort.sort.Merger;
import org.totalsort.sort.RecordCounts;
import org.totalsort.sort.Sorter;
import org.totalsort.spi.Resources;
import org.totalsort.storage.PendingFile;
import org.totalsort.storage.Source;
import org.totalsort.storage.StorageResolver;

/** Carries out a job on this machine. */
public final class EmbeddedEngine {
    private final JobSpec spec;
    private final StorageResolver storage;
    private final JobContext context;
    private Consumer<Schema> outputListener = schema -> {};

    public EmbeddedEngine(JobSpec spec, StorageResolver storage, JobContext context) {
        this.spec = spec;
        this.storage = storage;
        this.context = context;
        JobRules.checkOpenable(spec.order());
        // The compressors of the first two threads count as the JVM's own memory.
        context.pool().setAside(Compressor.workingBytes(spec.codec()) * Math.max(context.threads() - 2, 0));
    }

    /** Does {@code work} with an engine that has the job's resources. */
    public static <T> T run(JobSpec spec, StorageResolver storage, Meter meter, Function<EmbeddedEngine, T> work) {
        Resources resources = spec.resources().encrypted(storage.encryptsTemporaryData(spec.places()));
        return JobContext.run(resources, meter, context -> work.apply(new EmbeddedEngine(spec, storage, context)));
    }

    /** Sorts, and tells the listener what a single output holds before its first byte is written. */
    public Report sort(Consumer<Schema> listener) {
        outputListener = listener;
        return sort();
    }

    public Report sort() {
        List<InputFiles.Series> series = InputFiles.toSort(spec, storage);
        List<Source> sources = InputFiles.filesOf(series);
        GivenPoints given = GivenPoints.of(spec, storage, context.decoderBytes() / 4);
        Order order = spec.mode().merges() ? SortedSeries.typed(spec.order(), series) : spec.order();
        try (Outputs outputs = new Outputs(spec, storage, sources, spec.parts().wanted());
                Dataset opened =
                        Dataset.open(sources, given == null ? order : given.typed(order), context.readLimits())) {
            Rejects rejects = new Rejects(context.space());
            Dataset tolerant = outputs.rejects().isWanted() ? opened.rejectingInto(rejects) : opened;
            // A manifest says that its parts are sorted, so it cannot take that on trust.
            Dataset dataset = spec.mode().merges() && spec.parts().wanted() ? tolerant.checkingOrder() : tolerant;
            Runnable commitRejects = () -> outputs.rejects().commit(dataset, rejects.count(), rejects::forEach);
            Limit limit = Limit.of(spec.mode());
            if (limit != null) {
                Sorter.Remainder first = Sorter.first(dataset, limit, context);
                return report(
                        first.original(), rejects.count(), write(first.records(), given, null, outputs, commitRejects));
            }
            Written written = write(
                    dataset,
                    given,
                    spec.mode().merges() ? SortedSeries.of(series, dataset) : null,
                    outputs,
                    commitRejects);
            return report(written.counts, rejects.count(), written);
        }
    }

    /** Writes the output from the records that a cluster has left of the {@code original} ones. */
    public Report finish(Sorter.Remainder remainder, long rejected, @Nullable GivenPoints given, Outputs outputs) {
        return report(remainder.original(), rejected, write(remainder.records(), given, null, outputs, () -> {}));
    }

    private record Written(
            RecordCounts counts,
            long records,
            Order order,
            @Nullable Manifest manifest) {}

    private Written write(
            Dataset dataset,
            @Nullable GivenPoints given,
            @Nullable SortedSeries merged,
            Outputs outputs,
            Runnable beforeCommit) {
        Order order = dataset.schema().order();
        if (!outputs.isOneFile()) {
            try (PartsWriter writer = new PartsWriter(spec, context, outputs.directory())) {
                PartsWriter.Written parts = writer.write(dataset, given, merged);
                context.meter().begin(Progress.Phase.COMMIT, -1);
                beforeCommit.run();
                return new Written(
                        parts.counts(),
                        parts.sink().records(),
                        order,
                        parts.sink().commit(parts.hotKeys()));
            }
        }
        OutputEncoding encoding = OutputEncoding.of(spec, dataset);
        outputListener.accept(encoding.schema());
        FileSink sink = new FileSink(outputs.file(), "the output", encoding, false);
        RecordCounts counts = merged != null && !encoding.counted()
                ? new Merger(context, dataset).merge(merged.inputs(), encoding, new Cutter.Whole(0), sink)
                : new Sorter(context, encoding).sort(dataset, sink);
        sink.finish();
        context.meter().begin(Progress.Phase.COMMIT, -1);
        beforeCommit.run();
        outputs.commitFile(encoding, sink.stretches());
        return new Written(counts, sink.records(), order, null);
    }

    /** Writes the partition file alone. */
    public PartitionFile sample() {
        List<Source> sources = InputFiles.of(spec.inputs(), storage);
        try (PendingFile file = storage.createFile(spec.output());
                Dataset dataset = Dataset.open(sources, spec.order(), context.readLimits())) {
            SampledCuts cuts = PartsWriter.sampleCuts(
                    dataset.seekable(context.space()),
                    spec.parts(),
                    spec.parts().count(),
                    context);
            PartitionFile points = PartitionFile.of(cuts.starts(), dataset.schema());
            points.write(file);
            file.commit();
            return points;
        }
    }

    private Report report(RecordCounts read, long rejected, Written written) {
        return new Report(
                read.records() + rejected,
                written.records,
                rejected,
                read.bytes(),
                context.space().written(),
                written.order,
                context.meter().end(),
                written.manifest);
    }
}
