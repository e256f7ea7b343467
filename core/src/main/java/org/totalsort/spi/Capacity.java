package org.totalsort.spi;

import org.totalsort.model.Sampling;

/** What a cluster's size and settings mean for a job. */
public interface Capacity {
    /** The number of parts that the settings ask for, or 0. */
    int parts();

    /** The sampling that was asked for, with whatever the settings add. */
    Sampling sampling(Sampling asked);

    /** How many reads the client may have under way at once. */
    int clientThreads();

    /**
     * How much the client's JVM, with any tasks that run there, may hold before its garbage is worth collecting. The last
     * collection left {@code liveBytes}.
     */
    long clientBytes(long liveBytes);

    /** Whether tasks run in the client's JVM, and share its budget. */
    boolean isLocal();

    /** How much input a task should route, if its blocks are {@code growth} times that. */
    long splitBytes(long inputBytes, double growth);
}
