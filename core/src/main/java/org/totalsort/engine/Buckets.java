package org.totalsort.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.totalsort.bytes.Layout;
import org.totalsort.partition.SplitPoints;

/** Items routed by split points: in memory while they fit, and on disk once they do not. */
final class Buckets implements AutoCloseable {
    private final Workshop workshop;
    private final SplitPoints points;
    private final Layout layout;
    private final MemoryStore memory;
    private final SpillStore disk;
    private final long[] records;
    private final long[] recordBytes;
    private final long[] packedBytes;

    Buckets(Workshop workshop, SplitPoints points) {
        this.workshop = workshop;
        this.points = points;
        layout = points.points().layout();
        memory = new MemoryStore(count());
        disk = new SpillStore(workshop.space(), count(), workshop.threads());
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

    /** The work of sorting a bucket. A tallied one counts as it would if it had been stored. */
    Tuning.Load load(int bucket) {
        long bytes = points.isTallied(bucket) ? recordBytes[bucket] + records[bucket] : packedBytes[bucket];
        return new Tuning.Load(bytes, records[bucket]);
    }

    /** Routes all of a source, spilling whenever memory is full. */
    void fill(ItemSource source, int threads) {
        while (!fill(source, threads, workshop.pool().budget())) {
            spill(0);
        }
    }

    /** Routes until the pool holds {@code poolLimit} bytes, and returns whether the source ended first. */
    boolean fill(ItemSource source, int threads, long poolLimit) {
        AtomicBoolean ended = new AtomicBoolean();
        Workers.repeat(threads, worker -> {
            Router router = workshop.bench(worker, layout).router;
            boolean more = source.read(worker, (items, lane, sequence) -> {
                memory.add(router.route(items, points, workshop.pool()), lane, sequence);
                account(router);
            });
            ended.compareAndSet(false, !more);
            return more && workshop.pool().used() < poolLimit;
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
        Workers.forEach(workshop.threads(), disk.fileCount(), (worker, file) -> {
            Workbench bench = workshop.bench(worker, layout);
            for (int bucket = first; bucket < count(); bucket++) {
                if (disk.fileOf(bucket) == file && packedBytes[bucket] > 0) {
                    memory.forEachBlock(
                            bucket,
                            workshop.tuning().spillBlockBytes(),
                            bench.packed,
                            (owner, lane, block) -> disk.write(owner, lane, block, bench.scratch));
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
