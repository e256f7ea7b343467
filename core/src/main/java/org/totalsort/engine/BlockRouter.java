package org.totalsort.engine;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import org.totalsort.bytes.Buffer;
import org.totalsort.partition.Classifier;
import org.totalsort.read.Dataset;

/** The map side of a distributed sort: routes one input into blocks of packed items, a part to a block, on one thread. */
public final class BlockRouter {
    /** Takes the blocks of each part in input order. */
    public interface BlockSink {
        void accept(int part, Buffer block);
    }

    private BlockRouter() {}

    /** The classifier is made from a function that gives the offset in the input of each item of the current batch. */
    public static Tally route(
            Dataset input, Function<IntToLongFunction, Classifier> classifiers, Workshop workshop, BlockSink sink) {
        Workbench bench = workshop.bench(0, input.schema().layout());
        AtomicLong records = new AtomicLong();
        try (InputSource source = new InputSource(input, workshop)) {
            Classifier classifier = classifiers.apply(source.parser(0)::offsetOf);
            MemoryStore store = new MemoryStore(classifier.bucketCount());
            // Holding more than makes full blocks would only push it out of the processor's cache.
            long enough = Math.min(
                    workshop.pool().budget(),
                    (long) classifier.bucketCount() * workshop.tuning().spillBlockBytes() / 2);
            for (boolean more = true; more; ) {
                more = source.read(0, (items, lane, sequence) -> {
                    store.add(bench.router.route(items, classifier, workshop.pool()), lane, sequence);
                    records.addAndGet(items.count());
                });
                if (!more || workshop.pool().used() >= enough) {
                    for (int part = 0; part < classifier.bucketCount(); part++) {
                        store.forEachBlock(
                                part,
                                workshop.tuning().spillBlockBytes(),
                                bench.packed,
                                (owner, lane, block) -> sink.accept(owner, block));
                    }
                    store.clear();
                }
            }
            source.checkComplete();
            return new Tally(records.get(), source.bytes());
        }
    }
}
