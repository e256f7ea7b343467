package org.totalsort.embedded;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.totalsort.codec.Compressor;
import org.totalsort.job.JobRules;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Manifest;
import org.totalsort.model.Order;
import org.totalsort.model.Progress;
import org.totalsort.model.Report;
import org.totalsort.output.FileSink;
import org.totalsort.output.OutputEncoding;
import org.totalsort.output.RejectsFile;
import org.totalsort.output.Sink;
import org.totalsort.partition.SampledCuts;
import org.totalsort.parts.GivenPoints;
import org.totalsort.parts.InputFiles;
import org.totalsort.parts.PartitionFile;
import org.totalsort.read.Dataset;
import org.totalsort.read.Rejects;
import org.totalsort.runtime.JobContext;
import org.totalsort.runtime.Meter;
import org.totalsort.sort.Merger;
import org.totalsort.sort.RecordCounts;
import org.totalsort.sort.Sorter;
import org.totalsort.spi.Resources;
import org.totalsort.storage.PendingDirectory;
import org.totalsort.storage.PendingFile;
import org.totalsort.storage.Source;
import org.totalsort.storage.StorageResolver;

/** Carries out a job on this machine. */
public final class EmbeddedEngine {
    private final JobSpec spec;
    private final StorageResolver storage;
    private final JobContext context;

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

    public Report sort() {
        List<Source> sources = InputFiles.of(spec.inputs(), storage);
        try (RejectsFile rejects = new RejectsFile(spec, storage, sources)) {
            return spec.parts().wanted() ? sortToParts(sources, rejects) : sortToFile(sources, rejects);
        }
    }

    private Dataset open(List<Source> sources, Order order, RejectsFile rejects) {
        Dataset dataset = Dataset.open(sources, order, context.readLimits());
        return rejects.isWanted() ? dataset.rejectingInto(new Rejects(context.space())) : dataset;
    }

    private Report sortToFile(List<Source> sources, RejectsFile rejects) {
        try (PendingFile file = storage.createFile(spec.output());
                Dataset dataset = open(sources, spec.order(), rejects)) {
            OutputEncoding encoding = OutputEncoding.of(spec, dataset);
            FileSink sink = new FileSink(file, "the output", encoding, false);
            RecordCounts counts = spec.mode().merges() && !encoding.counted()
                    ? new Merger(context, dataset.schema()).merge(dataset, encoding, sink)
                    : new Sorter(context, encoding).sort(dataset, sink);
            sink.finish();
            long rejected = beginCommit(dataset, rejects);
            file.commit();
            return report(dataset, counts, rejected, sink, null);
        }
    }

    private Report sortToParts(List<Source> sources, RejectsFile rejects) {
        GivenPoints given = GivenPoints.of(spec, storage, context.decoderBytes() / 4);
        try (PendingDirectory directory = storage.locate(spec.output()).createDirectory();
                Dataset dataset = open(sources, given == null ? spec.order() : given.typed(spec.order()), rejects);
                PartsWriter writer = new PartsWriter(spec, context, directory)) {
            PartsWriter.Written written = writer.write(dataset, given);
            long rejected = beginCommit(dataset, rejects);
            return report(
                    dataset,
                    written.counts(),
                    rejected,
                    written.sink(),
                    written.sink().commit(written.hotKeys()));
        }
    }

    /** Returns the number of rejected records. */
    private long beginCommit(Dataset dataset, RejectsFile file) {
        context.meter().begin(Progress.Phase.COMMIT, -1);
        Rejects rejects = dataset.rejects();
        if (rejects == null) {
            return 0;
        }
        file.commit(dataset, rejects.count(), rejects::forEach);
        return rejects.count();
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

    private Report report(Dataset dataset, RecordCounts counts, long rejected, Sink sink, @Nullable Manifest manifest) {
        return new Report(
                counts.records() + rejected,
                sink.records(),
                rejected,
                counts.bytes(),
                context.space().written(),
                dataset.schema().order(),
                context.meter().end(),
                manifest);
    }
}
