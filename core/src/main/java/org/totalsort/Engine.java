package org.totalsort;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What carries a job out. All engines write the same records in the same order. */
public enum Engine {
    /** This JVM, on all cores, with temporary files for what does not fit in memory. */
    EMBEDDED,
    /** Hadoop MapReduce: the configured cluster, or else the local runner. Needs {@code totalsort-hadoop}. */
    HADOOP,
    /** Spark: the program's running context, or else one that lasts for the job. Needs {@code totalsort-spark}. */
    SPARK;

    /** The name of this engine's provider, or null if it needs none. */
    @Nullable
    String clusterName() {
        return this == EMBEDDED ? null : name().toLowerCase(Locale.ROOT);
    }
}
