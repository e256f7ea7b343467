package org.totalsort.embedded;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Extent;
import org.totalsort.codec.Compressor;
import org.totalsort.format.Schema;
import org.totalsort.job.JobRules;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Manifest;
import org.totalsort.model.Progress;
import org.totalsort.model.Report;
import org.totalsort.model.Sampling;
import org.totalsort.output.Cutter;
import org.totalsort.output.ExactCutter;
import org.totalsort.output.FileSink;
import org.totalsort.output.OutputEncoding;
import org.totalsort.output.PartsSink;
import org.totalsort.output.PointCutter;
import org.totalsort.output.Sink;
import org.totalsort.partition.HotKeys;
import org.totalsort.partition.InputSampler;
import org.totalsort.partition.SampledCuts;
import org.totalsort.partition.Shares;
import org.totalsort.partition.SplitPoints;
import org.totalsort.parts.Division;
import org.totalsort.parts.InputFiles;
import org.totalsort.parts.PartitionFile;
import org.totalsort.read.Dataset;
import org.totalsort.read.RecordInput;
import org.totalsort.runtime.JobContext;
import org.totalsort.runtime.Meter;
import org.totalsort.runtime.Spool;
import org.totalsort.sort.Merger;
import org.totalsort.sort.RecordCounts;
import org.totalsort.sort.SortedCopier;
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
        return spec.parts().wanted() ? sortToParts(sources) : sortToFile(sources);
    }

    private Report sortToFile(List<Source> sources) {
        try (PendingFile file = storage.createFile(spec.output());
                Dataset dataset = Dataset.open(sources, spec.order(), context.readLimits())) {
            OutputEncoding encoding = OutputEncoding.of(spec, dataset);
            FileSink sink = new FileSink(file, "the output", encoding, false);
            RecordCounts counts = spec.mode().merges() && !encoding.counted()
                    ? new Merger(context, dataset.schema()).merge(dataset, encoding, sink)
                    : new Sorter(context, encoding).sort(dataset, sink);
            sink.finish();
            context.meter().begin(Progress.Phase.COMMIT, -1);
            file.commit();
            return report(counts, sink, null);
        }
    }

    private Report sortToParts(List<Source> sources) {
        JobSpec.Parts parts = spec.parts();
        try (PendingDirectory directory = storage.locate(spec.output()).createDirectory();
                Dataset dataset = Dataset.open(sources, spec.order(), context.readLimits())) {
            if (parts.file() != null) {
                long mostBytes = context.decoderBytes() / 4;
                return cutAtPoints(
                        dataset,
                        Division.given(storage.file(parts.file()), parts, dataset.schema(), mostBytes),
                        directory);
            }
            int count = parts.countForSize(dataset.size());
            if (parts.sampling().method() == Sampling.Method.AUTO || spec.spreads()) {
                return cutExactly(dataset, count, directory);
            }
            Dataset seekable = seekable(dataset);
            SampledCuts cuts = sampleCuts(seekable, count);
            return cuts.thinned()
                    ? cutExactly(seekable, count, directory)
                    : cutAtPoints(seekable, Division.sampled(cuts, count, dataset.schema(), false), directory);
        }
    }

    private Report cutAtPoints(Dataset dataset, Division division, PendingDirectory directory) {
        OutputEncoding encoding = OutputEncoding.of(spec, dataset);
        Cutter cutter = new PointCutter(new SplitPoints(division.starts(), Extent.KEY));
        try (PartsSink sink =
                new PartsSink(directory, encoding, division.parts(), division.stored(), context.space())) {
            RecordCounts counts = new Sorter(context, encoding).sort(dataset, sink, Extent.KEY, bytes -> cutter);
            return commit(sink, counts, division.hotKeys());
        }
    }

    private Report cutExactly(Dataset dataset, int parts, PendingDirectory directory) {
        Schema schema = dataset.schema();
        OutputEncoding encoding = OutputEncoding.of(spec, dataset);
        int terminatorBytes = schema.framing().terminatorBytes();
        try (PartsSink sink = new PartsSink(directory, encoding, parts, null, context.space())) {
            if (schema.dropsDuplicates()) {
                // The size of the output, which the cuts depend on, is known only once the duplicates are gone.
                Sorter.Distinct distinct = Sorter.distinct(dataset, context);
                Shares shares = new Shares(distinct.records().size(), parts);
                Cutter cutter = new ExactCutter(shares, false, terminatorBytes, new HotKeys(schema, shares));
                SortedCopier.copy(distinct.records(), cutter, encoding, sink, context);
                return commit(sink, distinct.original(), List.of());
            }
            boolean whole = !spec.spreads();
            List<HotKeys> hotKeys = new ArrayList<>();
            RecordCounts counts = new Sorter(context, encoding)
                    .sort(dataset, sink, whole ? Extent.KEY : Extent.KEY_AND_TIEBREAK, bytes -> {
                        Shares shares = new Shares(bytes, parts);
                        hotKeys.add(new HotKeys(schema, shares));
                        return new ExactCutter(shares, whole, terminatorBytes, hotKeys.get(0));
                    });
            return commit(sink, counts, hotKeys.get(0).list());
        }
    }

    private Report commit(PartsSink sink, RecordCounts counts, List<Manifest.HotKey> hotKeys) {
        context.meter().begin(Progress.Phase.COMMIT, -1);
        return report(counts, sink, sink.commit(hotKeys));
    }

    /** Writes the partition file alone. */
    public PartitionFile sample() {
        List<Source> sources = InputFiles.of(spec.inputs(), storage);
        try (PendingFile file = storage.createFile(spec.output());
                Dataset dataset = Dataset.open(sources, spec.order(), context.readLimits())) {
            PartitionFile points = PartitionFile.of(
                    sampleCuts(seekable(dataset), spec.parts().count()).starts(), dataset.schema());
            points.write(file);
            file.commit();
            return points;
        }
    }

    private SampledCuts sampleCuts(Dataset dataset, int parts) {
        context.meter().begin(Progress.Phase.SAMPLE, -1);
        return new InputSampler(dataset)
                .cuts(spec.parts().sampling(), parts, false, InputSampler.PART_SAMPLE_BYTES, context.threads());
    }

    /** A sampler picks positions, so pipes and compressed files are first copied to where they have them. */
    private Dataset seekable(Dataset dataset) {
        List<RecordInput> inputs = new ArrayList<>();
        for (RecordInput input : dataset.inputs()) {
            if (input.size() != Source.STREAM) {
                inputs.add(input);
                continue;
            }
            Spool spool = context.space().newSpool(input.name(), 0);
            // The header keeps the line numbers in messages right.
            byte[] header = dataset.schema().header();
            spool.write(header, 0, header.length);
            input.copyTo(PendingFile.borrowing(spool.name(), spool));
            inputs.add(RecordInput.ofRange(spool, header.length, spool.size()));
        }
        return dataset.readFrom(inputs);
    }

    private Report report(RecordCounts counts, Sink sink, @Nullable Manifest manifest) {
        return new Report(
                counts.records(),
                sink.records(),
                counts.bytes(),
                context.space().written(),
                context.meter().end(),
                manifest);
    }
}
