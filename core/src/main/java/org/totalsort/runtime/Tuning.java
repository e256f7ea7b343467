package org.totalsort.runtime;

import org.totalsort.storage.Source;

/**
 * Every size that the engine works with, derived from the memory budget. No result depends on any of them.
 *
 * @param threads the number of workers
 * @param poolBytes the memory for routed items; the rest of the budget is the workers' own
 * @param chunkBytes how much input a worker routes at a time
 * @param batchRecords the most records that it routes at a time
 * @param target the size that a bucket should have
 * @param limit the size beyond which a bucket is split again
 * @param sampleBytes the memory for a sample
 */
public record Tuning(
        int threads, long poolBytes, int chunkBytes, int batchRecords, Load target, Load limit, long sampleBytes) {
    /** A smaller budget would save nothing beside the JVM itself. */
    static final long LEAST_BUDGET = 4 << 20;

    /** Enough that few buckets are more than twice their target. */
    public static final int SAMPLES_PER_RANGE = 12;

    /** More ranges would cut a chunk into slices too short to copy at full speed. */
    private static final int MOST_RANGES = 4096;

    /** Few items are alike for longer. */
    private static final int EARLY_BYTES = 2048;

    /** Shorter reads from a spill file spend their time on seeks and system calls. */
    private static final int LEAST_SPILL_BLOCK = 32 << 10;

    /** For a pipe: right for a gigabyte or two, and harmless for less. */
    private static final int RANGES_FOR_UNKNOWN_SIZE = 1024;

    /** A worker's memory, in buckets of the largest size. */
    private static final int BUCKETS_PER_WORKER = 6;

    /** With less, a worker could not hold a record of a megabyte, and buckets would be split too often. */
    private static final long LEAST_WORKER_BYTES = 8 << 20;

    private static final long MOST_WORKER_BYTES = 192 << 20;

    /** What a thread takes outside the heap: its stack and the JDK's I/O buffers. The first two count as part of the JVM. */
    private static final long THREAD_BYTES = 1 << 20;

    /**
     * An amount of work. Short records fill a cache with their index long before they fill it with their bytes.
     *
     * @param bytes the size of the items
     * @param records their number
     */
    public record Load(long bytes, long records) {
        public Load plus(Load other) {
            return new Load(bytes + other.bytes, records + other.records);
        }

        public boolean exceeds(Load other) {
            return bytes > other.bytes || records > other.records;
        }
    }

    public static Tuning of(long budget, int wantedThreads) {
        int threads = (int) Math.min(wantedThreads, Math.max(budget / 2 / LEAST_WORKER_BYTES, 2));
        long worker = Math.min(budget / 2 / threads, MOST_WORKER_BYTES);
        // A worker holds a bucket, two batches of output, and about 40 bytes of index a record.
        Load limit = new Load(worker / BUCKETS_PER_WORKER, worker / 160);
        // A bucket and its index should stay near the second-level cache.
        Load target = new Load(Math.min(1 << 20, limit.bytes / 3), Math.min(32 << 10, limit.records / 3));
        return new Tuning(
                threads,
                budget - worker * threads - THREAD_BYTES * Math.max(threads - 2, 0),
                (int) Math.min(2 << 20, worker / 12),
                (int) Math.min(128 << 10, limit.records),
                target,
                limit,
                Math.min(Math.max(budget / 16, 4 << 20), 64 << 20));
    }

    /** The memory that all workers may have for themselves. */
    long workerBytes() {
        return limit.bytes * BUCKETS_PER_WORKER * threads;
    }

    /** How many ranges to cut this much work into. */
    public int rangesFor(Load load) {
        long wanted = Math.max(load.bytes / target.bytes, load.records / target.records) + 1;
        return (int) Math.max(Math.min(wanted, load.bytes > poolBytes ? mostSpilledRanges() : MOST_RANGES), 2);
    }

    /** A sample takes fresh memory, which a small input does not repay. */
    public long sampleBytesFor(long inputBytes) {
        return Math.min(sampleBytes, Math.max(inputBytes / 40, 1 << 20));
    }

    /** How much of an item a sample keeps, if it is to hold at least one for each range. */
    public int sampledItemBytes() {
        return (int) (sampleBytes / MOST_RANGES) + 1;
    }

    /** How much it keeps of items that are known to differ early. No split point is cut shorter. */
    public int leastSampledItemBytes() {
        return Math.min(sampledItemBytes(), EARLY_BYTES);
    }

    public int rangesForUnknownSize() {
        return (int) Math.min(RANGES_FOR_UNKNOWN_SIZE, mostSpilledRanges());
    }

    private long mostSpilledRanges() {
        return Math.max(Math.min(poolBytes / LEAST_SPILL_BLOCK, MOST_RANGES), 8);
    }

    /** How much of a pipe is read before split points are chosen from it. */
    public long headBytes() {
        return Math.min(16 << 20, poolBytes / 2);
    }

    /** How much the items may take that a limit has kept so far. Choosing among them takes as much again, twice. */
    public long leaderBytes() {
        return Math.min(poolBytes / 6, 256 << 20);
    }

    /** How much the first items of groups may take. Where they would be much of the input, sorting it is as quick. */
    public long winnerBytesFor(long inputBytes) {
        return Math.min(poolBytes / 3, inputBytes == Source.STREAM ? 256 << 20 : inputBytes / 3);
    }

    /** How many files a job's first spills go to. Each that has been read gives its share of the space back. */
    public int spillFiles() {
        return Math.max(Math.min(threads, 16), 8);
    }

    /** The same for a bucket that is split again. Each level of splitting holds its own open. */
    public int innerSpillFiles() {
        return Math.min(threads, 3);
    }

    /** A block in a spill file is read whole, so it must be no more than a worker can route at a time. */
    public int spillBlockBytes() {
        return Math.min(chunkBytes, 1 << 20);
    }

    /** About how large a block of a shuffle should be. An engine copies it several times, best within the cache. */
    public int shuffleBlockBytes() {
        return spillBlockBytes() / 16;
    }
}
