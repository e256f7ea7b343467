package org.totalsort.embedded;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Extent;
import org.totalsort.format.Schema;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Manifest;
import org.totalsort.model.Progress;
import org.totalsort.model.Sampling;
import org.totalsort.output.Cutter;
import org.totalsort.output.ExactCutter;
import org.totalsort.output.OutputEncoding;
import org.totalsort.output.PartsSink;
import org.totalsort.output.PointCutter;
import org.totalsort.partition.HotKeys;
import org.totalsort.partition.InputSampler;
import org.totalsort.partition.SampledCuts;
import org.totalsort.partition.Shares;
import org.totalsort.partition.SplitPoints;
import org.totalsort.parts.Division;
import org.totalsort.parts.GivenPoints;
import org.totalsort.parts.PartitionFile;
import org.totalsort.read.Dataset;
import org.totalsort.runtime.JobContext;
import org.totalsort.sort.Merger;
import org.totalsort.sort.RecordCounts;
import org.totalsort.sort.SortedCopier;
import org.totalsort.sort.Sorter;
import org.totalsort.storage.PendingDirectory;
import org.totalsort.storage.Source;

/** Decides where a job's parts are cut, and sorts into them. */
final class PartsWriter implements AutoCloseable {
    /** Parts that wait for their commit. */
    record Written(RecordCounts counts, PartsSink sink, List<Manifest.HotKey> hotKeys) {}

    private final JobSpec spec;
    private final JobContext context;
    private final PendingDirectory directory;
    private @Nullable PartsSink opened;

    PartsWriter(JobSpec spec, JobContext context, PendingDirectory directory) {
        this.spec = spec;
        this.context = context;
        this.directory = directory;
    }

    static SampledCuts sampleCuts(Dataset seekable, JobSpec.Parts parts, int count, JobContext context) {
        context.meter().begin(Progress.Phase.SAMPLE, -1);
        return new InputSampler(seekable)
                .cuts(parts.sampling(), count, false, InputSampler.PART_SAMPLE_BYTES, context.threads());
    }

    /** Plain inputs of a merge are routed like any others: they stay where they are, and each range is merged on its own. */
    Written write(Dataset dataset, @Nullable GivenPoints given, @Nullable SortedSeries merged) {
        JobSpec.Parts parts = spec.parts();
        SortedSeries streamed = dataset.size() == Source.STREAM && !spec.mode().counts() ? merged : null;
        if (given != null) {
            return cutAtPoints(dataset, given.divide(parts, dataset.schema()), streamed);
        }
        if (streamed != null
                && streamed.bytes() != Source.STREAM
                && !dataset.schema().dropsDuplicates()) {
            return mergeIntoShares(dataset, streamed);
        }
        int count = parts.countForSize(dataset.size());
        if (parts.sampling().method() == Sampling.Method.AUTO || spec.spreads()) {
            return cutExactly(dataset, count);
        }
        Dataset seekable = dataset.seekable(context.space());
        SampledCuts cuts = sampleCuts(seekable, parts, count, context);
        return cuts.thinned()
                ? cutExactly(seekable, count)
                : cutAtPoints(seekable, Division.sampled(cuts, count, dataset.schema(), false), null);
    }

    private Written mergeIntoShares(Dataset dataset, SortedSeries series) {
        OutputEncoding encoding = OutputEncoding.of(spec, dataset);
        Shares shares = new Shares(series.bytes(), spec.parts().countForSize(series.bytes()));
        Cutter cutter = new ExactCutter(
                shares,
                !spec.spreads(),
                dataset.schema().framing().terminatorBytes(),
                new HotKeys(dataset.schema(), shares));
        PartsSink sink = open(encoding, shares.parts(), null);
        return new Written(
                new Merger(context, dataset).merge(series.inputs(), encoding, cutter, sink), sink, List.of());
    }

    private PartsSink open(OutputEncoding encoding, int parts, @Nullable PartitionFile stored) {
        opened = new PartsSink(directory, encoding, parts, spec.partSuffix(), stored, context.space());
        return opened;
    }

    private Written cutAtPoints(Dataset dataset, Division division, @Nullable SortedSeries streamed) {
        OutputEncoding encoding = OutputEncoding.of(spec, dataset);
        Cutter cutter = new PointCutter(new SplitPoints(division.starts(), Extent.KEY));
        PartsSink sink = open(encoding, division.parts(), division.stored());
        RecordCounts counts = streamed == null
                ? new Sorter(context, encoding).sort(dataset, sink, Extent.KEY, bytes -> cutter)
                : new Merger(context, dataset).merge(streamed.inputs(), encoding, cutter, sink);
        return new Written(counts, sink, division.hotKeys());
    }

    private Written cutExactly(Dataset dataset, int parts) {
        Schema schema = dataset.schema();
        OutputEncoding encoding = OutputEncoding.of(spec, dataset);
        int terminatorBytes = schema.framing().terminatorBytes();
        PartsSink sink = open(encoding, parts, null);
        if (schema.dropsDuplicates()) {
            // The size of the output, which the cuts depend on, is known only once the duplicates are gone.
            Sorter.Remainder distinct = Sorter.distinct(dataset, context);
            Shares shares = new Shares(distinct.records().size(), parts);
            Cutter cutter = new ExactCutter(shares, false, terminatorBytes, new HotKeys(schema, shares));
            SortedCopier.copy(distinct.records(), cutter, encoding, sink, context);
            return new Written(distinct.original(), sink, List.of());
        }
        boolean whole = !spec.spreads();
        List<HotKeys> hotKeys = new ArrayList<>();
        RecordCounts counts = new Sorter(context, encoding)
                .sort(dataset, sink, whole ? Extent.KEY : Extent.KEY_AND_TIEBREAK, bytes -> {
                    Shares shares = new Shares(bytes, parts);
                    hotKeys.add(new HotKeys(schema, shares));
                    return new ExactCutter(shares, whole, terminatorBytes, hotKeys.get(0));
                });
        return new Written(counts, sink, hotKeys.get(0).list());
    }

    @Override
    public void close() {
        if (opened != null) {
            opened.close();
        }
    }
}
