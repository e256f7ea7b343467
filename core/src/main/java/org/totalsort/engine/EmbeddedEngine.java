package org.totalsort.engine;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Extent;
import org.totalsort.codec.Compressor;
import org.totalsort.format.Schema;
import org.totalsort.io.PendingDirectory;
import org.totalsort.io.PendingFile;
import org.totalsort.io.Source;
import org.totalsort.io.Spool;
import org.totalsort.model.Manifest;
import org.totalsort.model.Progress;
import org.totalsort.model.Report;
import org.totalsort.model.Sampling;
import org.totalsort.output.ExactCutter;
import org.totalsort.output.FileSink;
import org.totalsort.output.PartsSink;
import org.totalsort.output.PointCutter;
import org.totalsort.output.Shape;
import org.totalsort.output.Sink;
import org.totalsort.partition.HotKeys;
import org.totalsort.partition.PartitionFile;
import org.totalsort.partition.SampledCuts;
import org.totalsort.partition.Shares;
import org.totalsort.partition.SplitPoints;
import org.totalsort.read.Body;
import org.totalsort.read.Dataset;

/** Carries out a plan on this machine. */
public final class EmbeddedEngine {
    /** The same under any budget, so that the same options give the same split points. */
    public static final long PART_SAMPLE_BYTES = 20 << 20;

    private static final int SPOOL_HELD_BYTES = 1 << 20;

    private final Plan plan;
    private final Places places;
    private final Workshop workshop;

    public EmbeddedEngine(Plan plan, Places places, Workshop workshop) {
        this.plan = plan;
        this.places = places;
        this.workshop = workshop;
        workshop.pool().setAside(Compressor.workingBytes(plan.codec()) * Math.max(workshop.threads() - 2, 0));
    }

    public Report sort() {
        List<Source> sources = places.sources(plan.inputs());
        return plan.parts().wanted() ? sortToParts(sources) : sortToFile(sources);
    }

    private Report sortToFile(List<Source> sources) {
        try (PendingFile file = places.createFile(plan.output());
                Dataset dataset = Dataset.open(sources, plan.order(), workshop.readLimits())) {
            Shape shape = plan.shape(dataset);
            FileSink sink = new FileSink(file, "the output", shape, false);
            Tally tally = plan.mode().merges() && !shape.counted()
                    ? new Merger(workshop, dataset.schema()).merge(dataset, shape, sink)
                    : new Sorter(workshop, shape).sort(dataset, sink);
            sink.finish();
            workshop.meter().begin(Progress.Phase.COMMIT, -1);
            file.commit();
            return report(tally, sink, null);
        }
    }

    private Report sortToParts(List<Source> sources) {
        Plan.Parts parts = plan.parts();
        try (PendingDirectory directory = places.locate(plan.output()).createDirectory();
                Dataset dataset = Dataset.open(sources, plan.order(), workshop.readLimits())) {
            Shape shape = plan.shape(dataset);
            Report report;
            if (parts.file() != null) {
                Source file = places.file(parts.file());
                PartitionFile given = PartitionFile.read(file, workshop.decoderBytes() / 4);
                SplitPoints points = given.resolve(dataset.schema(), file.name());
                try (PartsSink sink = new PartsSink(
                        directory,
                        shape,
                        parts.countFor(given.points().size(), file.name()),
                        given,
                        workshop.space())) {
                    report = cutAtPoints(dataset, shape, points, sink, List.of());
                }
            } else if (parts.sampling().method() != Sampling.Method.AUTO && !parts.spread()) {
                Dataset seekable = seekable(dataset);
                SampledCuts cuts = sampleCuts(seekable, parts.countForSize(dataset.size()));
                try (PartsSink sink = new PartsSink(
                        directory,
                        shape,
                        parts.countForSize(dataset.size()),
                        cuts.thinned() ? null : PartitionFile.of(cuts.starts(), dataset.schema()),
                        workshop.space())) {
                    report = cuts.thinned()
                            ? cutExactly(seekable, shape, sink)
                            : cutAtPoints(
                                    seekable, shape, new SplitPoints(cuts.starts(), Extent.KEY), sink, cuts.hotKeys());
                }
            } else {
                try (PartsSink sink =
                        new PartsSink(directory, shape, parts.countForSize(dataset.size()), null, workshop.space())) {
                    report = cutExactly(dataset, shape, sink);
                }
            }
            workshop.meter().begin(Progress.Phase.COMMIT, -1);
            directory.commit();
            return new Report(
                    report.recordsIn(),
                    report.recordsOut(),
                    report.bytesIn(),
                    report.bytesSpilled(),
                    workshop.meter().end(),
                    report.manifest());
        }
    }

    private Report cutAtPoints(
            Dataset dataset, Shape shape, SplitPoints points, PartsSink sink, List<Manifest.HotKey> hotKeys) {
        Tally tally = new Sorter(workshop, shape).sort(dataset, sink, Extent.KEY, bytes -> new PointCutter(points));
        return report(tally, sink, sink.finish(hotKeys));
    }

    private Report cutExactly(Dataset dataset, Shape shape, PartsSink sink) {
        Schema schema = dataset.schema();
        Dataset input = dataset;
        Tally original = null;
        if (schema.dropsDuplicates()) {
            // The size of the output, which the cuts depend on, is known only once the duplicates are gone.
            Spool distinct = workshop.space().newSpool("the distinct records", SPOOL_HELD_BYTES);
            original = sortInto(distinct, dataset, workshop);
            input = Dataset.of(List.of(Body.ofRange(distinct, 0, distinct.size())), schema, dataset.charset());
        }
        boolean whole = !plan.parts().spread();
        List<HotKeys> hotKeys = new ArrayList<>();
        Tally tally = new Sorter(workshop, shape).sort(input, sink, whole ? Extent.KEY : Extent.SPAN, bytes -> {
            Shares shares = new Shares(bytes, plan.parts().countForSize(dataset.size()));
            hotKeys.add(new HotKeys(schema, shares));
            return new ExactCutter(shares, whole, schema.framing().terminatorBytes(), hotKeys.get(0));
        });
        return report(
                original == null ? tally : original,
                sink,
                sink.finish(hotKeys.get(0).list()));
    }

    /** Sorts into a spool, as plain records without a header. */
    public static Tally sortInto(Spool spool, Dataset dataset, Workshop workshop) {
        return new Sorter(workshop, Shape.plain(dataset.schema()))
                .sort(dataset, FileSink.into(spool, dataset.schema()));
    }

    /** Writes the partition file alone. */
    public PartitionFile sample() {
        List<Source> sources = places.sources(plan.inputs());
        try (PendingFile file = places.createFile(plan.output());
                Dataset dataset = Dataset.open(sources, plan.order(), workshop.readLimits())) {
            PartitionFile points = PartitionFile.of(
                    sampleCuts(seekable(dataset), plan.parts().count()).starts(), dataset.schema());
            points.write(file);
            return points;
        }
    }

    private SampledCuts sampleCuts(Dataset dataset, int parts) {
        workshop.meter().begin(Progress.Phase.SAMPLE, -1);
        return new InputSampler(dataset)
                .cuts(plan.parts().sampling(), parts, false, PART_SAMPLE_BYTES, workshop.threads());
    }

    /** A sampler picks positions, so pipes and compressed files are first copied to where they have them. */
    private Dataset seekable(Dataset dataset) {
        List<Body> bodies = new ArrayList<>();
        for (Body body : dataset.bodies()) {
            if (body.size() != Source.STREAM) {
                bodies.add(body);
                continue;
            }
            Spool spool = workshop.space().newSpool(body.name(), 0);
            // The header keeps the line numbers in messages right.
            byte[] header = dataset.schema().header();
            spool.write(header, 0, header.length);
            body.copyTo(PendingFile.borrowing(spool.name(), spool));
            bodies.add(Body.ofRange(spool, header.length, spool.size()));
        }
        return Dataset.of(bodies, dataset.schema(), dataset.charset());
    }

    private Report report(Tally tally, Sink sink, @Nullable Manifest manifest) {
        return new Report(
                tally.records(),
                sink.records(),
                tally.bytes(),
                workshop.space().written(),
                workshop.meter().end(),
                manifest);
    }
}
