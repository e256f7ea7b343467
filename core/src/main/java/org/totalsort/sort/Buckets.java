package org.totalsort.sort;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.PackedItems;
import org.totalsort.format.Schema;
import org.totalsort.partition.SplitPoints;
import org.totalsort.read.Origin;
import org.totalsort.runtime.JobContext;
import org.totalsort.runtime.Tuning;
import org.totalsort.runtime.Workers;

/** Items routed by split points: left in the input where that pays, in memory while they fit, and then on disk. */
final class Buckets implements AutoCloseable {
    /** Keys are stored only while items stay within this multiple of their records. The others are made again. */
    static final double MOST_GROWTH = 1.23;

    private final JobContext context;
    private final Schema schema;
    private final boolean remakesKeys;
    private final SplitPoints points;
    private final SpillStore disk;
    private final List<List<Slice.InInput>> inInput = new ArrayList<>();
    private final long[] records;
    private final long[] recordBytes;
    private final long[] packedBytes;
    private final MemoryStore memory;
    private @Nullable ItemSource firstSource;
    private volatile long inInputHeapBytes;
    /** Up to here all keys are stored. */
    private final long freeBytes;

    private final AtomicLong routedBytes = new AtomicLong();
    private final AtomicLong storedBytes = new AtomicLong();

    /** Spills go to about this many {@code files}. */
    Buckets(JobContext context, Schema schema, SplitPoints points, int files) {
        this.context = context;
        this.schema = schema;
        this.points = points;
        remakesKeys = schema.remakesKeys();
        memory = new MemoryStore(count());
        disk = new SpillStore(context.space(), count(), files, context.tuning().poolBytes());
        inInput.addAll(Collections.nCopies(count(), List.of()));
        records = new long[count()];
        recordBytes = new long[count()];
        packedBytes = new long[count()];
        long poolBytes = context.tuning().poolBytes();
        // A collator takes longer to make a key than everything else takes to sort it.
        freeBytes = schema.order().locale() != null
                ? poolBytes / 2
                : Math.min(64 * context.tuning().target().bytes(), poolBytes / 8);
    }

    SplitPoints points() {
        return points;
    }

    int count() {
        return points.bucketCount();
    }

    long records(int bucket) {
        return records[bucket];
    }

    long records() {
        return Arrays.stream(records).sum();
    }

    /** The size of a bucket's records, without terminators. */
    long recordBytes(int bucket) {
        return recordBytes[bucket];
    }

    long recordBytes() {
        return Arrays.stream(recordBytes).sum();
    }

    /** The work of sorting a bucket, wherever its items are, or if they were only counted. */
    Tuning.Load load(int bucket) {
        return new Tuning.Load(packedBytes[bucket], records[bucket]);
    }

    /** Routes all of a source, spilling whenever memory is full. */
    void fill(ItemSource source, int threads) {
        while (!fill(source, threads, context.pool().budget())) {
            spill(0);
        }
    }

    private boolean routeNext(ItemSource source, int worker) {
        WorkerBuffers buffers = WorkerBuffers.of(context, worker, schema);
        long round = source.equals(firstSource) ? 0 : ItemSource.SECOND_ROUND;
        return source.read(worker, (items, place, origin) -> route(buffers, items, place + round, origin));
    }

    /** Routes until the pool holds {@code poolLimit} bytes, and returns whether the source ended first. */
    boolean fill(ItemSource source, int threads, long poolLimit) {
        firstSource = firstSource == null ? source : firstSource;
        AtomicBoolean ended = new AtomicBoolean();
        Workers.repeat(threads, worker -> {
            boolean more = routeNext(source, worker);
            ended.compareAndSet(false, !more);
            return more && context.pool().used() < poolLimit;
        });
        memory.seal();
        return ended.get();
    }

    private void route(WorkerBuffers buffers, Items items, long place, @Nullable Origin origin) {
        Router router = buffers.router;
        router.classify(items, points);
        int terminatorBytes = schema.framing().terminatorBytes();
        long bytes = account(router) + (long) items.count() * terminatorBytes;
        // Without split points, this is a small input or the head that they are to be chosen from.
        boolean mayStay = origin != null
                && count() > 1
                && inInputHeapBytes < context.tuning().poolBytes() / 3;
        if (mayStay
                && buffers.runs.describe(
                        requireNonNull(origin), router.buckets(), points, terminatorBytes, place, this::addInInput)) {
            return;
        }
        double room = Math.max((double) freeBytes, MOST_GROWTH * (double) routedBytes.getAndAdd(bytes));
        boolean withKeys = !remakesKeys || (double) storedBytes.get() < room;
        storedBytes.addAndGet(memory.add(router.store(items, points, withKeys, context.pool()), place));
    }

    /** Returns the size of the batch's records. */
    private synchronized long account(Router router) {
        long bytes = 0;
        for (int bucket = 0; bucket < records.length; bucket++) {
            records[bucket] += router.count(bucket);
            recordBytes[bucket] += router.recordBytes(bucket);
            packedBytes[bucket] += router.packedBytes(bucket);
            bytes += router.recordBytes(bucket);
        }
        return bytes;
    }

    private synchronized void addInInput(int bucket, Slice.InInput slice) {
        if (inInput.get(bucket).isEmpty()) {
            inInput.set(bucket, new ArrayList<>());
        }
        inInput.get(bucket).add(slice);
        inInputHeapBytes += slice.heapBytes();
    }

    /** Frees all memory, moving the buckets from {@code first} on to disk. Those before it are no longer needed. */
    void spill(int first) {
        Workers.forEach(context.threads(), disk.groupCount(), (worker, group) -> spill(group, first, worker));
        memory.clear();
    }

    private void spill(int group, int first, int worker) {
        ItemLoader loader = WorkerBuffers.of(context, worker, schema).loader;
        List<Slice> slices = new ArrayList<>();
        for (int bucket = Math.max(first, disk.firstBucketOf(group));
                bucket < disk.firstBucketOf(group + 1);
                bucket++) {
            slices.clear();
            if (!points.isCounted(bucket)) {
                memory.addSlices(bucket, bucket + 1, slices);
            }
            if (!slices.isEmpty() && slices.addAll(inInput.get(bucket))) {
                slices.sort(Slice.INPUT_ORDER);
            }
            int owner = bucket;
            MemoryStore.forEachBlock(
                    slices,
                    context.tuning().spillBlockBytes(),
                    loader.packed(),
                    (block, place) -> disk.write(group, owner, place, block, loader.scratch()));
        }
    }

    /**
     * Loads the buckets {@code from..to} into a worker's buffers and returns their order. Those that were left in the input
     * are sorted one by one, since each is likely to be in some order already.
     */
    int[] loadAndSort(int from, int to, WorkerBuffers buffers, boolean lastUse) {
        ItemLoader loader = buffers.loader;
        int step = inInput.subList(from, to).stream().allMatch(List::isEmpty) ? to - from : 1;
        int[] ends = new int[(to - from) / step];
        int[] prefixes = new int[ends.length];
        loader.clear();
        for (int range = 0; range < ends.length; range++) {
            int first = from + range * step;
            for (Slice slice : slices(first, first + step)) {
                slice.loadInto(loader);
                if (lastUse) {
                    slice.release();
                }
            }
            for (int bucket = first; bucket < first + step; bucket++) {
                if (points.isCounted(bucket)) {
                    PackedItems.appendCopies(points.points(), bucket / 2, (int) records[bucket], loader.packed());
                }
            }
            ends[range] = loader.items().count();
            prefixes[range] = points.sharedPrefix(first, first + step);
        }
        return buffers.sorter.sort(loader.items(), Extent.KEY_AND_TIEBREAK, ends, prefixes);
    }

    /** How many of a bucket's bytes are still in the input. */
    long bytesInInput(int bucket) {
        return inInput.get(bucket).stream().mapToLong(Slice::bytes).sum();
    }

    /** The stored items of the buckets {@code from..to}. Those of any one bucket are in input order. */
    List<Slice> slices(int from, int to) {
        List<Slice> slices = new ArrayList<>();
        for (int bucket = from; bucket < to; bucket++) {
            disk.addSlices(bucket, slices);
            slices.addAll(inInput.get(bucket));
        }
        boolean mixed = !slices.isEmpty();
        memory.addSlices(from, to, slices);
        if (mixed) {
            slices.sort(Slice.INPUT_ORDER);
        }
        return slices;
    }

    @Override
    public void close() {
        memory.clear();
        disk.close();
    }
}
