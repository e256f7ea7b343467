package org.totalsort.embedded;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Extent;
import org.totalsort.codec.Compressor;
import org.totalsort.format.Schema;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Manifest;
import org.totalsort.model.Progress;
import org.totalsort.model.Report;
import org.totalsort.model.Sampling;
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
import org.totalsort.parts.PartitionFile;
import org.totalsort.read.Dataset;
import org.totalsort.read.RecordInput;
import org.totalsort.runtime.JobContext;
import org.totalsort.runtime.Spool;
import org.totalsort.sort.Merger;
import org.totalsort.sort.RecordCounts;
import org.totalsort.sort.Sorter;
import org.totalsort.storage.PendingDirectory;
import org.totalsort.storage.PendingFile;
import org.totalsort.storage.Source;
import org.totalsort.storage.StorageResolver;

/** Carries out a plan on this machine. */
public final class EmbeddedEngine {
    /** The same under any budget, so that the same options give the same split points. */
    public static final long PART_SAMPLE_BYTES = 20 << 20;

    private static final int SPOOL_HELD_BYTES = 1 << 20;

    private final JobSpec spec;
    private final StorageResolver storage;
    private final JobContext context;

    public EmbeddedEngine(JobSpec spec, StorageResolver storage, JobContext context) {
        this.spec = spec;
        this.storage = storage;
        this.context = context;
        context.pool().setAside(Compressor.workingBytes(spec.codec()) * Math.max(context.threads() - 2, 0));
    }

    public Report sort() {
        List<Source> sources = storage.sources(spec.inputs());
        return spec.parts().wanted() ? sortToParts(sources) : sortToFile(sources);
    }

    private Report sortToFile(List<Source> sources) {
        try (PendingFile file = storage.createFile(spec.output());
                Dataset dataset = Dataset.open(sources, spec.order(), context.readLimits())) {
            OutputEncoding encoding = spec.encoding(dataset);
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
            OutputEncoding encoding = spec.encoding(dataset);
            Report report;
            if (parts.file() != null) {
                Source file = storage.file(parts.file());
                PartitionFile given = PartitionFile.read(file, context.decoderBytes() / 4);
                SplitPoints points = given.resolve(dataset.schema(), file.name());
                try (PartsSink sink = new PartsSink(
                        directory,
                        encoding,
                        parts.countFor(given.points().size(), file.name()),
                        given,
                        context.space())) {
                    report = cutAtPoints(dataset, encoding, points, sink, List.of());
                }
            } else if (parts.sampling().method() != Sampling.Method.AUTO && !parts.spread()) {
                Dataset seekable = seekable(dataset);
                SampledCuts cuts = sampleCuts(seekable, parts.countForSize(dataset.size()));
                try (PartsSink sink = new PartsSink(
                        directory,
                        encoding,
                        parts.countForSize(dataset.size()),
                        cuts.thinned() ? null : PartitionFile.of(cuts.starts(), dataset.schema()),
                        context.space())) {
                    report = cuts.thinned()
                            ? cutExactly(seekable, encoding, sink)
                            : cutAtPoints(
                                    seekable,
                                    encoding,
                                    new SplitPoints(cuts.starts(), Extent.KEY),
                                    sink,
                                    cuts.hotKeys());
                }
            } else {
                try (PartsSink sink =
                        new PartsSink(directory, encoding, parts.countForSize(dataset.size()), null, context.space())) {
                    report = cutExactly(dataset, encoding, sink);
                }
            }
            context.meter().begin(Progress.Phase.COMMIT, -1);
            directory.commit();
            return new Report(
                    report.recordsIn(),
                    report.recordsOut(),
                    report.bytesIn(),
                    report.bytesSpilled(),
                    context.meter().end(),
                    report.manifest());
        }
    }

    private Report cutAtPoints(
            Dataset dataset,
            OutputEncoding encoding,
            SplitPoints points,
            PartsSink sink,
            List<Manifest.HotKey> hotKeys) {
        RecordCounts counts =
                new Sorter(context, encoding).sort(dataset, sink, Extent.KEY, bytes -> new PointCutter(points));
        return report(counts, sink, sink.finish(hotKeys));
    }

    private Report cutExactly(Dataset dataset, OutputEncoding encoding, PartsSink sink) {
        Schema schema = dataset.schema();
        Dataset records = dataset;
        RecordCounts original = null;
        if (schema.dropsDuplicates()) {
            // The size of the output, which the cuts depend on, is known only once the duplicates are gone.
            Spool distinct = context.space().newSpool("the distinct records", SPOOL_HELD_BYTES);
            original = sortInto(distinct, dataset, context);
            records = Dataset.of(List.of(RecordInput.ofRange(distinct, 0, distinct.size())), schema, dataset.charset());
        }
        boolean whole = !spec.parts().spread();
        List<HotKeys> hotKeys = new ArrayList<>();
        RecordCounts counts = new Sorter(context, encoding)
                .sort(records, sink, whole ? Extent.KEY : Extent.KEY_AND_TIEBREAK, bytes -> {
                    Shares shares = new Shares(bytes, spec.parts().countForSize(dataset.size()));
                    hotKeys.add(new HotKeys(schema, shares));
                    return new ExactCutter(shares, whole, schema.framing().terminatorBytes(), hotKeys.get(0));
                });
        return report(
                original == null ? counts : original,
                sink,
                sink.finish(hotKeys.get(0).list()));
    }

    /** Sorts into a spool, as plain records without a header. */
    public static RecordCounts sortInto(Spool spool, Dataset dataset, JobContext context) {
        return new Sorter(context, OutputEncoding.plain(dataset.schema()))
                .sort(dataset, FileSink.into(spool, dataset.schema()));
    }

    /** Writes the partition file alone. */
    public PartitionFile sample() {
        List<Source> sources = storage.sources(spec.inputs());
        try (PendingFile file = storage.createFile(spec.output());
                Dataset dataset = Dataset.open(sources, spec.order(), context.readLimits())) {
            PartitionFile points = PartitionFile.of(
                    sampleCuts(seekable(dataset), spec.parts().count()).starts(), dataset.schema());
            points.write(file);
            return points;
        }
    }

    private SampledCuts sampleCuts(Dataset dataset, int parts) {
        context.meter().begin(Progress.Phase.SAMPLE, -1);
        return new InputSampler(dataset)
                .cuts(spec.parts().sampling(), parts, false, PART_SAMPLE_BYTES, context.threads());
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
        return Dataset.of(inputs, dataset.schema(), dataset.charset());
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
