package org.totalsort.spark;

import org.totalsort.model.Sampling;
import org.totalsort.spi.Capacity;

/**
 * What a Spark cluster's size means for a job. Parts do not depend on it, so they are the same on every cluster.
 *
 * @param slots how many tasks run at once
 */
record SparkCapacity(int slots, int clientThreads) implements Capacity {
    private static final long LEAST_SPLIT_BYTES = 16 << 20;

    /** Blocks leave a task as they are made, so a split need fit no memory. A larger one would only be slow to repeat. */
    private static final long MOST_SPLIT_BYTES = 256 << 20;

    /** Each part fetches from each split. */
    private static final int MOST_SPLITS = 50_000;

    @Override
    public int parts() {
        return 0;
    }

    @Override
    public Sampling sampling(Sampling asked) {
        return asked;
    }

    @Override
    public long clientBytes(long liveBytes) {
        return Runtime.getRuntime().maxMemory();
    }

    /** Even in local mode, the memory is Spark's to divide. The answer also keeps the sample the same everywhere. */
    @Override
    public boolean isLocal() {
        return false;
    }

    @Override
    public long splitBytes(long inputBytes, double growth) {
        long even = Math.max(inputBytes / slots + 1, LEAST_SPLIT_BYTES);
        return Math.max(Math.min(even, MOST_SPLIT_BYTES), inputBytes / MOST_SPLITS);
    }
}
