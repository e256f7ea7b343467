package org.totalsort.sort;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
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

    /**
     * What became of an input.
     *
     * @param routed what was left of it under any limit
     * @param seenKeys the keys that its records had
     */
    public record Result(RecordCounts read, RecordCounts routed, BitSet seenKeys) {}

    private BlockRouter() {}

    /**
     * The classifier is made from a function that gives the offset in the input of each item of the current batch. */
    public static Result route(
            Dataset input,
            @Nullable Limit limit,
            Function<IntToLongFunction, Classifier> classifiers,
            JobContext context,
            BlockSink sink) {
        WorkerBuffers buffers = WorkerBuffers.of(context, 0, input.schema());
        AtomicLong records = new AtomicLong();
        AtomicLong bytes = new AtomicLong();
        try (InputSource source = new InputSource(input, context, false)) {
            Classifier classifier = classifiers.apply(source.parser(0)::offsetOf);
            ItemSource wanted = limit == null ? source : new Leaders(source, limit, input.schema(), context, 1);
            MemoryStore store = new MemoryStore(classifier.bucketCount());
            // Holding more than makes such blocks would only push it out of the processor's cache.
            long enough = Math.min(
                    context.pool().budget(),
                    (long) classifier.bucketCount() * context.tuning().shuffleBlockBytes());
            for (boolean more = true; more; ) {
                more = wanted.read(0, (items, place, origin) -> {
                    buffers.router.classify(items, classifier);
                    store.add(buffers.router.store(items, classifier, true, context.pool()), place);
                    records.addAndGet(items.count());
                    bytes.addAndGet(IntStream.range(0, classifier.bucketCount())
                            .mapToLong(buffers.router::recordBytes)
                            .sum());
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
            long terminators = records.get() * input.schema().framing().terminatorBytes();
            return new Result(
                    source.counts(), new RecordCounts(records.get(), bytes.get() + terminators), source.seenKeys());
        }
    }
}
