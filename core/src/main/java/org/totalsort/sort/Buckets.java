package org.totalsort.sort;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.totalsort.bytes.Layout;
import org.totalsort.partition.SplitPoints;
import org.totalsort.runtime.JobContext;
import org.totalsort.runtime.Tuning;
import org.totalsort.runtime.Workers;

/** Items routed by split points: in memory while they fit, and on disk once they do not. */
final class Buckets implements AutoCloseable {
    private final JobContext context;
    private final SplitPoints points;
    private final Layout layout;
    private final MemoryStore memory;
    private final SpillStore disk;
    private final long[] records;
    private final long[] recordBytes;
    private final long[] packedBytes;

    Buckets(JobContext context, SplitPoints points) {
        this.context = context;
        this.points = points;
        layout = points.points().layout();
        memory = new MemoryStore(count());
        disk = new SpillStore(context.space(), count(), context.threads());
        records = new long[count()];
        recordBytes = new long[count()];
        packedBytes = new long[count()];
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

    /** The work of sorting a bucket. A counted one counts as it would if it had been stored. */
    Tuning.Load load(int bucket) {
        long bytes = points.isCounted(bucket) ? recordBytes[bucket] + records[bucket] : packedBytes[bucket];
        return new Tuning.Load(bytes, records[bucket]);
    }

    /** Routes all of a source, spilling whenever memory is full. */
    void fill(ItemSource source, int threads) {
        while (!fill(source, threads, context.pool().budget())) {
            spill(0);
        }
    }

    /** Routes until the pool holds {@code poolLimit} bytes, and returns whether the source ended first. */
    boolean fill(ItemSource source, int threads, long poolLimit) {
        AtomicBoolean ended = new AtomicBoolean();
        Workers.repeat(threads, worker -> {
            Router router = WorkerBuffers.of(context, worker, layout).router;
            boolean more = source.read(worker, (items, lane, sequence) -> {
                memory.add(router.route(items, points, context.pool()), lane, sequence);
                account(router);
            });
            ended.compareAndSet(false, !more);
            return more && context.pool().used() < poolLimit;
        });
        memory.seal();
        return ended.get();
    }

    private synchronized void account(Router router) {
        for (int bucket = 0; bucket < records.length; bucket++) {
            records[bucket] += router.count(bucket);
            recordBytes[bucket] += router.recordBytes(bucket);
            packedBytes[bucket] += router.packedBytes(bucket);
        }
    }

    /** Frees all memory, moving the buckets from {@code first} on to disk. Those before it are no longer needed. */
    void spill(int first) {
        Workers.forEach(context.threads(), disk.fileCount(), (worker, file) -> {
            WorkerBuffers buffers = WorkerBuffers.of(context, worker, layout);
            for (int bucket = first; bucket < count(); bucket++) {
                if (disk.fileOf(bucket) == file && packedBytes[bucket] > 0) {
                    memory.forEachBlock(
                            bucket,
                            context.tuning().spillBlockBytes(),
                            buffers.packed,
                            (owner, lane, block) -> disk.write(owner, lane, block, buffers.scratch));
                }
            }
        });
        memory.clear();
    }

    /** The stored items of the buckets {@code from..to}. Those of any one bucket are in input order. */
    List<Slice> slices(int from, int to) {
        List<Slice> slices = new ArrayList<>();
        for (int bucket = from; bucket < to; bucket++) {
            disk.addSlices(bucket, slices);
        }
        boolean spilled = !slices.isEmpty();
        memory.addSlices(from, to, slices);
        if (spilled) {
            slices.sort(Comparator.comparingInt(Slice::lane));
        }
        return slices;
    }

    @Override
    public void close() {
        memory.clear();
        disk.close();
    }
}
