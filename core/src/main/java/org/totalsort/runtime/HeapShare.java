package org.totalsort.runtime;

import java.util.concurrent.atomic.AtomicLong;

/** A job's claim on the heap, so that sorts that run at once in one JVM do not all count on the same memory. */
final class HeapShare implements AutoCloseable {
    /** What all sorts together may claim, which leaves the collector and the caller room. */
    private static final double CLAIMABLE = 0.75;

    /** What a sort without a budget takes of that, which leaves room for the next. */
    private static final double DEFAULT_SHARE = 0.7;

    private static final AtomicLong CLAIMED = new AtomicLong();

    private final long bytes;

    /** Claims {@code wanted} bytes if the heap has them, or for 0 a default share. */
    HeapShare(long wanted) {
        synchronized (CLAIMED) {
            long free = (long) (Runtime.getRuntime().maxMemory() * CLAIMABLE) - CLAIMED.get();
            bytes = Math.max(wanted > 0 ? Math.min(wanted, free) : (long) (free * DEFAULT_SHARE), Tuning.LEAST_BUDGET);
            CLAIMED.addAndGet(bytes);
        }
    }

    long bytes() {
        return bytes;
    }

    @Override
    public void close() {
        CLAIMED.addAndGet(-bytes);
    }
}
