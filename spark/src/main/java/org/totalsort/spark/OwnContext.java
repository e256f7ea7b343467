package org.totalsort.spark;

import static java.util.Objects.requireNonNull;

import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import org.totalsort.storage.Background;

/** The context that jobs start where their program has none. A JVM can have only one, so the last job to end stops it. */
final class OwnContext {
    private static @Nullable JavaSparkContext context;
    private static int jobs;

    private OwnContext() {}

    /** The context that the program itself has started, or null. */
    static synchronized @Nullable SparkContext ofProgram() {
        return context != null
                ? null
                : org.apache.spark.SparkContext$.MODULE$.getActive().getOrElse(() -> null);
    }

    /** The settings count only for the first of the jobs that run at once. */
    static synchronized JavaSparkContext join(SparkConf settings) {
        context = context == null ? new JavaSparkContext(settings) : context;
        jobs++;
        return context;
    }

    static synchronized void leave() {
        if (--jobs == 0) {
            JavaSparkContext unused = requireNonNull(context);
            context = null;
            Background.despiteInterrupt(unused::stop);
        }
    }
}
