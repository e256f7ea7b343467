package org.totalsort.hadoop.engine;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.StringUtils.TraditionalBinaryPrefix;
import org.totalsort.hadoop.job.Settings;
import org.totalsort.model.Limits;
import org.totalsort.model.Sampling;
import org.totalsort.model.SortException;
import org.totalsort.spi.Capacity;
import org.totalsort.spi.Resources;

/** The sizes and settings that fit a sort into the tasks' memory. Whatever the user has set is left alone. */
record Sizing(Configuration conf, Resources resources) implements Capacity {
    private static final int DEFAULT_CONTAINER_MB = 1024;
    private static final long LEAST_SPLIT_BYTES = 16 << 20;

    /** A task's JVM costs seconds to start, and a larger split would outgrow the sort buffer of a default container. */
    private static final long MOST_SPLIT_BYTES = 256 << 20;

    /** Each reducer fetches from each map, and the job's master keeps a record of each. */
    private static final int MOST_SPLITS = 50_000;

    private static final int MOST_LOCAL_SPLITS = 100;
    private static final long LEAST_LOCAL_TASK_BYTES = 16 << 20;

    /** What the local runner itself keeps on the heap, with its garbage. */
    private static final long LOCAL_RUNNER_BYTES = 24 << 20;

    /** Hadoop's classes and their compiled code take this much of the room that garbage would otherwise have. */
    private static final long CLASSES_BYTES = 32 << 20;

    /** Each local task leaves its buffers behind, and collecting them is quicker than touching fresh memory. */
    private static final long MOST_UNCOLLECTED_BYTES = 320 << 20;

    /** Waiting for a file system takes no core, so the client can do much more of it at once than it has cores. */
    private static final int REMOTE_THREADS = 16;

    /** Shares of a task's heap: a mapper's sort buffer, what a reducer keeps of the shuffle, and the engine's budget. */
    private static final double SORT_BUFFER = 0.4;

    private static final double SHUFFLE_KEPT = 0.35;
    private static final double ENGINE = 0.4;

    private static final String COLLECTOR = "-XX:+UseSerialGC -Xmn32m -XX:PretenureSizeThreshold=256k ";
    private static final String JVM_OPTIONS = "-XX:+IgnoreUnrecognizedVMOptions -XX:+UseTransparentHugePages"
            // A task is short, and optimising the code that only starts it would cost more than it saves.
            + " -XX:Tier3InvocationThreshold=1000 -XX:Tier4InvocationThreshold=40000"
            + " -XX:Tier4CompileThreshold=60000 -XX:Tier4BackEdgeThreshold=200000";

    @Override
    public int parts() {
        long reducers = Settings.number(conf, 0, "mapreduce.job.reduces");
        if (reducers > Limits.PARTS) {
            throw new SortException(
                    SortException.Kind.LIMIT, "mapreduce.job.reduces is past the limit of 100000 parts");
        }
        return (int) Math.max(reducers, 0);
    }

    @Override
    public Sampling sampling(Sampling asked) {
        return new Sampling(
                asked.method(),
                asked.samples() > 0
                        ? asked.samples()
                        : (int) Settings.number(
                                conf, 0, "mapreduce.terasort.partitions.sample", "terasort.partitions.sample"),
                asked.splits() > 0 || asked.method() != Sampling.Method.SPLIT
                        ? asked.splits()
                        : (int) Settings.number(conf, 0, "mapreduce.terasort.num.partitions"),
                asked.seed());
    }

    @Override
    public int clientThreads() {
        return isLocal() ? resources.threadCount() : REMOTE_THREADS;
    }

    @Override
    public long clientBytes(long liveBytes) {
        // What is in use is not worth collecting, but a task may take a whole buffer before the next collection.
        long roomy = Math.min(liveBytes + MOST_UNCOLLECTED_BYTES, budget() * 3 / 4);
        return Math.max(Math.min(budget() - CLASSES_BYTES, MOST_UNCOLLECTED_BYTES), roomy - CLASSES_BYTES);
    }

    @Override
    public boolean isLocal() {
        return Settings.isLocalRunner(conf);
    }

    private long budget() {
        long all = Runtime.getRuntime().maxMemory() / 2;
        return resources.memoryBytes() > 0 ? Math.min(resources.memoryBytes(), all) : all;
    }

    private long localTasksBytes() {
        return Math.max(budget() - LOCAL_RUNNER_BYTES, LEAST_LOCAL_TASK_BYTES);
    }

    /** How many tasks the local runner runs at once. */
    int localTasks() {
        return (int) Math.min(resources.threadCount(), localTasksBytes() / LEAST_LOCAL_TASK_BYTES);
    }

    /** The heap of a map or reduce task. Under the local runner, tasks share this JVM's. */
    private long heap(String kind) {
        if (isLocal()) {
            return localTasksBytes() / localTasks();
        }
        Matcher given = Pattern.compile(".*-Xmx(\\d+[kKmMgG]?).*")
                .matcher(conf.get("mapreduce." + kind + ".java.opts", conf.get("mapred.child.java.opts", "")));
        if (given.matches()) {
            return TraditionalBinaryPrefix.string2long(given.group(1));
        }
        long container = conf.getLong("mapreduce." + kind + ".memory.mb", -1);
        return (long) ((double) ((container > 0 ? container : DEFAULT_CONTAINER_MB) << 20)
                * conf.getDouble("mapreduce.job.heap.memory-mb.ratio", 0.8));
    }

    @Override
    public long splitBytes(long inputBytes, double growth) {
        long fitting = Math.min(
                (long) ((double) heap("map") * SORT_BUFFER / growth),
                isLocal() ? MOST_SPLIT_BYTES / 4 : MOST_SPLIT_BYTES);
        long even = Math.max(inputBytes / resources.threadCount() + 1, LEAST_SPLIT_BYTES);
        long few = inputBytes / (isLocal() ? MOST_LOCAL_SPLITS : MOST_SPLITS);
        long most = Settings.number(
                conf, Math.max(Math.min(even, fitting), few), "mapreduce.input.fileinputformat.split.maxsize");
        return Math.max(Math.max(most, Settings.number(conf, 1, "mapreduce.input.fileinputformat.split.minsize")), 1);
    }

    /** On a cluster {@code -T} would name a directory on the client, so tasks spill to the node's own disks. */
    Resources taskResources(int reducers) {
        long budget = (long) ((double) Math.min(heap("map"), heap("reduce")) * ENGINE);
        if (isLocal()) {
            return new Resources(
                    budget, Math.max(resources.threadCount() / reducers, 1), resources.directories(), false, false);
        }
        return new Resources(
                resources.memoryBytes() > 0 ? Math.min(resources.memoryBytes(), budget) : budget,
                resources.threads() > 0 ? resources.threads() : conf.getInt("mapreduce.reduce.cpu.vcores", 1),
                List.of(),
                false,
                false);
    }

    /** Map output that fits the sort buffer is written once, where more would be merged and written again. */
    void apply(Configuration job, long largestMapOutput) {
        suggestSortBuffer(job, largestMapOutput + (4 << 20));
        Settings.suggest(job, "mapreduce.map.sort.spill.percent", 0.99);
        Settings.suggest(job, "mapreduce.task.io.sort.factor", 100);
        Settings.suggest(job, "mapreduce.reduce.input.buffer.percent", SHUFFLE_KEPT);
        Settings.suggest(job, "io.file.buffer.size", 64 << 10);
        fitLocalRunner(job);
        if (!isLocal() && !Settings.isGiven(job, "mapred.child.java.opts")) {
            for (String kind : List.of("map", "reduce")) {
                Settings.suggest(
                        job,
                        "mapreduce." + kind + ".java.opts",
                        (choosesCollector(job, kind) ? "" : COLLECTOR) + JVM_OPTIONS);
            }
        }
    }

    /** Left alone, each task of the local runner would count on the whole heap. */
    void fitLocalRunner(Configuration job) {
        if (isLocal()) {
            suggestSortBuffer(job, 100 << 20);
            // The last merge still holds its share when the engine starts to fill its own.
            Settings.suggest(job, "mapreduce.reduce.memory.totalbytes", heap("reduce") * 3 / 4);
        }
    }

    private void suggestSortBuffer(Configuration job, long wanted) {
        Settings.suggest(
                job,
                "mapreduce.task.io.sort.mb",
                Math.min(Math.min(wanted, (long) ((double) heap("map") * SORT_BUFFER)) >> 20, 2000) + 1);
    }

    /** A JVM that is given two collectors does not start. */
    private static boolean choosesCollector(Configuration job, String kind) {
        return Stream.of(
                        "mapreduce.admin." + kind + ".child.java.opts",
                        "mapreduce." + kind + ".env",
                        "mapreduce." + kind + ".env.JAVA_TOOL_OPTIONS",
                        "mapred.child.env",
                        "mapreduce.admin.user.env")
                .anyMatch(setting -> job.get(setting, "").matches("(?s).*-XX:\\+Use\\w+GC\\b.*"));
    }
}
