package org.totalsort.sort;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import org.totalsort.bytes.Buffer;
import org.totalsort.partition.Classifier;
import org.totalsort.read.Dataset;
import org.totalsort.runtime.JobContext;

/** The map side of a distributed sort: routes one input into blocks of packed items, a part to a block, on one thread. */
public final class BlockRouter {
    /** Takes the blocks of each part in input order. */
    public interface BlockSink {
        void accept(int part, Buffer block);
    }

    private BlockRouter() {}

    /**
     * The classifier is made from a function that gives the offset in the input of each item of the current batch. The keys
     * that the records had are added to {@code seenKeys}.
     */
    public static RecordCounts route(
            Dataset input,
            Function<IntToLongFunction, Classifier> classifiers,
            JobContext context,
            BlockSink sink,
            BitSet seenKeys) {
        WorkerBuffers buffers = WorkerBuffers.of(context, 0, input.schema());
        AtomicLong records = new AtomicLong();
        try (InputSource source = new InputSource(input, context, false)) {
            Classifier classifier = classifiers.apply(source.parser(0)::offsetOf);
            MemoryStore store = new MemoryStore(classifier.bucketCount());
            // Holding more than makes full blocks would only push it out of the processor's cache.
            long enough = Math.min(
                    context.pool().budget(),
                    (long) classifier.bucketCount() * context.tuning().spillBlockBytes() / 2);
            for (boolean more = true; more; ) {
                more = source.read(0, (items, place, origin) -> {
                    buffers.router.classify(items, classifier);
                    store.add(buffers.router.store(items, classifier, true, context.pool()), place);
                    records.addAndGet(items.count());
                });
                if (!more || context.pool().used() >= enough) {
                    for (int part = 0; part < classifier.bucketCount(); part++) {
                        List<Slice> slices = new ArrayList<>();
                        store.addSlices(part, part + 1, slices);
                        int owner = part;
                        MemoryStore.forEachBlock(
                                slices,
                                context.tuning().spillBlockBytes(),
                                buffers.loader.packed(),
                                (block, place) -> sink.accept(owner, block));
                    }
                    store.clear();
                }
            }
            source.checkComplete();
            seenKeys.or(source.seenKeys());
            return new RecordCounts(records.get(), source.bytes());
        }
    }
}
