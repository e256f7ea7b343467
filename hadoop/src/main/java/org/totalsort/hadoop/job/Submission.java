package org.totalsort.hadoop.job;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.totalsort.spi.Shuffle;
import org.totalsort.storage.Failures;

/** Runs one job to its end, and says in one line why it failed if it does. */
public final class Submission {

    private static final String FINISHED_TASKS = "totalsort finished tasks";
    private static final int LOCAL_POLLS_PER_UPDATE = 10;
    private static final int LOCAL_POLL_MILLIS = 20;
    private static final int CLUSTER_POLL_MILLIS = 250;
    private static final int LOCAL_STOP_POLLS = 150;

    /** A task's work. */
    public interface TaskBody {
        void run() throws IOException, InterruptedException;
    }

    private Submission() {}

    /** Runs a task so that its failure reaches the client. The local runner would only log it. */
    public static void runTask(TaskAttemptContext context, TaskBody body) throws IOException, InterruptedException {
        try {
            body.run();
            context.getCounter(
                            FINISHED_TASKS,
                            context.getTaskAttemptID().getTaskType().name())
                    .increment(1);
        } catch (IOException | RuntimeException | Error e) {
            TaskFailures.report(context.getConfiguration(), e);
            throw e;
        }
    }

    public static Counters run(Job job, Scratch scratch, int threads, Shuffle.Watcher watcher) throws IOException {
        Configuration conf = job.getConfiguration();
        // A later job, or the client, still needs the tokens.
        conf.setBoolean("mapreduce.job.complete.cancel.delegation.tokens", false);
        LocalWorkspace workspace = scratch.workspace();
        if (workspace != null) {
            Settings.suggest(conf, "mapreduce.local.map.tasks.maximum", threads);
            Settings.suggest(conf, "mapreduce.local.reduce.tasks.maximum", threads);
            Settings.suggest(conf, "mapreduce.cluster.local.dir", workspace.path("local"));
            Settings.suggest(conf, "mapreduce.jobtracker.staging.root.dir", workspace.path("staging"));
            // Where HDFS is the default file system, the runner's own files still belong on this machine.
            Settings.suggest(conf, "mapreduce.jobtracker.system.dir", workspace.path("system"));
        }
        try (job;
                TaskFailures failures = new TaskFailures(conf, scratch)) {
            job.submit();
            awaitEnd(job, workspace != null, watcher);
            if (!job.isSuccessful()) {
                throw failures.causeOf(job);
            }
            return job.getCounters();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failures.cancelled();
        } catch (ClassNotFoundException e) {
            throw new IOException(e);
        }
    }

    private static void awaitEnd(Job job, boolean local, Shuffle.Watcher watcher)
            throws IOException, InterruptedException {
        boolean ended = false;
        try {
            for (int polls = 0; !job.isComplete(); polls++) {
                if (!local) {
                    watcher.update(job.mapProgress(), job.reduceProgress());
                } else if (polls % LOCAL_POLLS_PER_UPDATE == 0) {
                    reportFinishedTasks(job, watcher);
                }
                Thread.sleep(local ? LOCAL_POLL_MILLIS : CLUSTER_POLL_MILLIS);
            }
            ended = true;
        } finally {
            if (!ended) {
                Thread.interrupted();
                job.killJob();
                // Tasks that still run would write into directories that are about to be removed.
                for (int polls = 0; polls < LOCAL_STOP_POLLS && !job.isComplete(); polls++) {
                    Thread.sleep(LOCAL_POLL_MILLIS);
                }
            }
        }
    }

    /** The local runner's own progress jumps to 100% whenever any task ends. */
    private static void reportFinishedTasks(Job job, Shuffle.Watcher watcher) throws IOException {
        CounterGroup finished = job.getCounters().getGroup(FINISHED_TASKS);
        float maps = finished.findCounter(TaskType.MAP.name()).getValue();
        float reduces = finished.findCounter(TaskType.REDUCE.name()).getValue();
        watcher.update(
                maps / Math.max(job.getConfiguration().getInt("mapreduce.job.maps", 1), 1),
                reduces / Math.max(job.getNumReduceTasks(), 1));
    }
}
