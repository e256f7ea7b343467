package org.totalsort.spark;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.spark.SparkJobInfo;
import org.apache.spark.SparkStageInfo;
import org.apache.spark.api.java.JavaSparkContext;
import org.totalsort.model.SortException;
import org.totalsort.spi.Shuffle;
import org.totalsort.storage.Background;
import org.totalsort.storage.Failures;

/** Runs one action of Spark's in a job group of its own, reports its progress, and cancels it on an interrupt. */
final class SparkRun {
    private static final long POLL_MILLIS = 25;
    private static final int POLLS_FOR_TASKS_TO_END = 200;

    private final JavaSparkContext spark;
    private final String group = "totalsort-" + UUID.randomUUID();

    private SparkRun(JavaSparkContext spark) {
        this.spark = spark;
    }

    static <T> T run(JavaSparkContext spark, Shuffle.Watcher watcher, Supplier<T> action) {
        return new SparkRun(spark).run(watcher, action);
    }

    private <T> T run(Shuffle.Watcher watcher, Supplier<T> action) {
        boolean done = false;
        // A job group belongs to a thread, so the caller's own stays as it is.
        try (Background background = new Background(1)) {
            Future<T> result = background.start(() -> {
                spark.setJobGroup(group, "totalsort", true);
                return action.get();
            });
            try {
                while (true) {
                    try {
                        T value = result.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                        done = true;
                        return value;
                    } catch (TimeoutException stillRunning) {
                        List<SparkStageInfo> stages = stages();
                        watcher.update(shareDone(stages, 0), shareDone(stages, 1));
                    }
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw Failures.cancelled();
            } catch (ExecutionException e) {
                throw explain("the Spark job failed", requireNonNull(e.getCause()));
            } finally {
                if (!done) {
                    Background.despiteInterrupt(this::cancel);
                }
            }
        }
    }

    private List<SparkStageInfo> stages() {
        return Arrays.stream(spark.statusTracker().getJobIdsForGroup(group))
                .mapToObj(spark.statusTracker()::getJobInfo)
                .filter(Objects::nonNull)
                .map(SparkJobInfo::stageIds)
                .flatMapToInt(Arrays::stream)
                .sorted()
                .mapToObj(spark.statusTracker()::getStageInfo)
                .filter(Objects::nonNull)
                .toList();
    }

    private static float shareDone(List<SparkStageInfo> stages, int stage) {
        return stage < stages.size()
                ? (float) stages.get(stage).numCompletedTasks()
                        / Math.max(stages.get(stage).numTasks(), 1)
                : 0;
    }

    /** A task that went on would write into a directory that is being removed. */
    private void cancel() {
        for (int poll = 0; poll < POLLS_FOR_TASKS_TO_END && !spark.sc().isStopped(); poll++) {
            spark.cancelJobGroup(group);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
            if (stages().stream().allMatch(stage -> stage.numActiveTasks() == 0)) {
                return;
            }
        }
    }

    /** Our own failure, if a task had one, or else the innermost of Spark's in one line. */
    static SortException explain(String what, Throwable failure) {
        Throwable innermost = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SortException ours) {
                return ours;
            }
            innermost = cause;
        }
        String reason = Objects.toString(innermost.getMessage(), innermost.toString())
                .lines()
                .findFirst()
                .orElse("");
        return Thread.currentThread().isInterrupted()
                ? Failures.cancelled()
                : new SortException(SortException.Kind.CLUSTER, what + ": " + reason, failure);
    }
}
