package org.totalsort.engine;

import java.util.function.LongFunction;
import java.util.function.Predicate;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.Layout;
import org.totalsort.model.Progress;
import org.totalsort.output.Cutter;
import org.totalsort.output.Shape;
import org.totalsort.output.Sink;
import org.totalsort.read.Dataset;

/** The sort itself: route everything, then sort and write each range, and check that all of it came out. */
public final class Sorter {
    private final Workshop workshop;
    private final Shape shape;
    private final Layout layout;

    public Sorter(Workshop workshop, Shape shape) {
        this.workshop = workshop;
        this.shape = shape;
        this.layout = shape.schema().layout();
    }

    /** Sorts into a sink of one part. */
    public Tally sort(Dataset dataset, Sink sink) {
        return sort(dataset, sink, Extent.SPAN, bytes -> new Cutter.Whole(0));
    }

    /**
     * Sorts into parts, with a cutter that is made once the size of the output is known. One that keeps keys whole needs
     * buckets that do, and so the extent {@code KEY}.
     */
    Tally sort(Dataset dataset, Sink sink, Extent extent, LongFunction<Cutter> cutter) {
        InputSource source = new InputSource(dataset, workshop);
        try (source;
                Buckets buckets = new Distributor(workshop, layout).distribute(dataset, source, extent)) {
            source.checkComplete();
            source.close();
            shape.schema().requireColumns(shape.schema().seenColumns());
            return write(buckets, source.bytes(), sink, cutter.apply(source.bytes()));
        }
    }

    /** Sorts packed items, which {@code blocks} appends to a buffer in input order until it returns false. */
    public Tally sortPacked(Predicate<Buffer> blocks, long expectedBytes, Sink sink) {
        PackedSource source = new PackedSource(workshop, layout, (packed, later) -> {
            boolean more = true;
            while (more && packed.length() < workshop.tuning().chunkBytes() / 2) {
                more = blocks.test(packed);
            }
            workshop.stepDone(packed.length());
            return packed.length() > 0 ? 0 : PackedSource.Feed.END;
        });
        workshop.meter().begin(Progress.Phase.ROUTE, expectedBytes);
        try (Buckets buckets = new Distributor(workshop, layout).distributeStream(source, Extent.SPAN, expectedBytes)) {
            long bytes = buckets.recordBytes()
                    + buckets.records() * shape.schema().framing().terminatorBytes();
            return write(buckets, bytes, sink, new Cutter.Whole(0));
        }
    }

    private Tally write(Buckets buckets, long bytes, Sink sink, Cutter cutter) {
        workshop.meter().begin(Progress.Phase.SORT, bytes);
        RangeSorter sorter = new RangeSorter(workshop, shape, sink);
        sorter.write(buckets, cutter, 0);
        Tally tally = new Tally(buckets.records(), bytes);
        tally.reconcile(shape, sorter.recordsHandled(), sink.records(), sink.bytes());
        return tally;
    }
}
