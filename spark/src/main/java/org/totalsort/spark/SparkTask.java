package org.totalsort.spark;

import java.io.File;
import java.io.Serializable;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.SerializableConfiguration;
import org.totalsort.hadoop.storage.HadoopStorage;
import org.totalsort.spi.Resources;
import org.totalsort.spi.TaskContext;
import org.totalsort.storage.Failures;
import org.totalsort.storage.Location;

/**
 * What a task on an executor is given.
 *
 * @param memoryBytes the budget that the user has set, or 0
 */
record SparkTask(Broadcast<SerializableConfiguration> hadoop, long memoryBytes) implements TaskContext, Serializable {
    /** The share of an executor's heap that its tasks sort in. Spark keeps little there for a shuffle that it need not sort. */
    private static final double HEAP_SHARE = 0.5;

    @Override
    public Resources resources() {
        SparkConf conf = SparkEnv.get().conf();
        long share = (long) ((double) Runtime.getRuntime().maxMemory() * HEAP_SHARE / tasksAtOnce(conf));
        List<java.nio.file.Path> directories = Arrays.stream(
                        SparkEnv.get().blockManager().diskBlockManager().localDirs())
                .map(File::toPath)
                .toList();
        // On one thread, Spark sees a failed fetch as its own, and repeats the lost task.
        return new Resources(
                memoryBytes > 0 ? Math.min(memoryBytes, share) : share,
                1,
                directories,
                false,
                SparkSettings.encrypts(conf));
    }

    private static int tasksAtOnce(SparkConf conf) {
        String master = conf.get("spark.master", "");
        Matcher local = Pattern.compile("local(?:\\[|-cluster\\[\\s*\\d+\\s*,\\s*)(\\d+).*")
                .matcher(master);
        int cores = local.matches()
                ? Integer.parseInt(local.group(1))
                : Runtime.getRuntime().availableProcessors();
        // Local mode has no executors, and ignores their settings.
        return master.startsWith("local[") ? cores : Math.max(conf.getInt("spark.executor.cores", cores), 1);
    }

    @Override
    public Location locate(URI uri, String name) {
        return HadoopStorage.locate(uri, name, hadoop.value().value());
    }

    /** Spark needs no sign of life. */
    @Override
    public void advance(long bytes) {
        Failures.checkCancelled();
    }

    @Override
    public void count(Figure figure, long amount) {
        // The client has these figures from the reports.
    }
}
