package org.totalsort.sort;

import java.util.BitSet;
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
        WorkerBuffers buffers = WorkerBuffers.of(context, 0, input.schema().layout());
        AtomicLong records = new AtomicLong();
        try (InputSource source = new InputSource(input, context)) {
            Classifier classifier = classifiers.apply(source.parser(0)::offsetOf);
            MemoryStore store = new MemoryStore(classifier.bucketCount());
            // Holding more than makes full blocks would only push it out of the processor's cache.
            long enough = Math.min(
                    context.pool().budget(),
                    (long) classifier.bucketCount() * context.tuning().spillBlockBytes() / 2);
            for (boolean more = true; more; ) {
                more = source.read(0, (items, lane, sequence) -> {
                    store.add(buffers.router.route(items, classifier, context.pool()), lane, sequence);
                    records.addAndGet(items.count());
                });
                if (!more || context.pool().used() >= enough) {
                    for (int part = 0; part < classifier.bucketCount(); part++) {
                        store.forEachBlock(
                                part,
                                context.tuning().spillBlockBytes(),
                                buffers.packed,
                                (owner, lane, block) -> sink.accept(owner, block));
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
