package org.totalsort.engine;

import org.totalsort.bytes.BlockPool;

/**
 * Keeps garbage within the budget, in a JVM that runs nothing but this job. Left alone, a collector waits until the heap
 * is full, so the arrays that compressors and long records leave behind would make the process as large as the heap.
 */
final class GarbageLimit {
    /** Set by the launcher. A library must not start collections in someone else's JVM. */
    private static final String PROPERTY = "totalsort.ownsHeap";

    /** The JVM's own objects and its young generation. */
    private static final long SLACK = 16 << 20;

    private final BlockPool pool;
    private final long workerBytes;
    private long allowedBesidePool = Long.MAX_VALUE;

    GarbageLimit(BlockPool pool, long workerBytes) {
        this.pool = pool;
        this.workerBytes = workerBytes;
    }

    synchronized void enableIfHeapIsOwned() {
        if (Boolean.getBoolean(PROPERTY)) {
            allowedBesidePool = workerBytes + 2 * SLACK;
        }
    }

    synchronized void check() {
        if (usedBesidePool() > allowedBesidePool) {
            System.gc();
            allowedBesidePool = Math.max(workerBytes + SLACK, usedBesidePool()) + SLACK;
        }
    }

    private long usedBesidePool() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.totalMemory() - runtime.freeMemory() - pool.allocated();
    }
}
