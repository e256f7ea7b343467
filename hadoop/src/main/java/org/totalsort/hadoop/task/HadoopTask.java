package org.totalsort.hadoop.task;

import java.io.IOException;
import java.net.URI;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.CryptoUtils;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.totalsort.hadoop.job.TaskFailures;
import org.totalsort.hadoop.storage.HadoopStorage;
import org.totalsort.model.Manifest;
import org.totalsort.model.SortException;
import org.totalsort.spi.Resources;
import org.totalsort.spi.Shuffle;
import org.totalsort.spi.TaskContext;
import org.totalsort.storage.Failures;
import org.totalsort.storage.Location;

/**
 * A running map or reduce task, as the core sees it.
 *
 * @param done how many bytes of its split it has dealt with
 */
public record HadoopTask(TaskAttemptContext attempt, AtomicLong done) implements TaskContext {
    /** The counters in real records and bytes. Hadoop's own count what is shuffled, which is blocks. */
    public static final String COUNTERS = "totalsort";

    private static final String MEMORY = "totalsort.task.memory";
    private static final String THREADS = "totalsort.task.threads";
    private static final String DIRECTORIES = "totalsort.task.directories";
    private static final String PART_SUFFIX = "totalsort.task.part-suffix";

    /** A step that calls Hadoop. */
    public interface Call<T> {
        T call() throws IOException, InterruptedException;
    }

    /** Tells a job's tasks what each may use. */
    public static void configure(Configuration conf, Resources resources, Shuffle.Output output) {
        conf.setLong(MEMORY, resources.memoryBytes());
        conf.setInt(THREADS, resources.threads());
        conf.set(
                DIRECTORIES,
                resources.temporaryDirectories().stream()
                        .map(path -> path.toUri().toString())
                        .collect(Collectors.joining(" ")));
        conf.set(PART_SUFFIX, output.suffix());
    }

    /** Calls Hadoop from one of the core's callbacks, which throw only {@link SortException}. */
    public static <T> T unchecked(Call<T> call) {
        try {
            return call.call();
        } catch (IOException e) {
            throw TaskFailures.explain(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failures.cancelled();
        }
    }

    /** The number of a reducer's part. */
    public int part() {
        return attempt.getTaskAttemptID().getTaskID().getId();
    }

    public String partName() {
        return Manifest.Part.nameOf(part(), attempt.getConfiguration().get(PART_SUFFIX, ""));
    }

    @Override
    public Resources resources() {
        Configuration conf = attempt.getConfiguration();
        String named = conf.get(DIRECTORIES, "");
        // YARN names a directory on each of the node's disks, and removes them after the job.
        Stream<java.nio.file.Path> directories = named.isEmpty()
                ? Pattern.compile(",")
                        .splitAsStream(Objects.toString(System.getenv("LOCAL_DIRS"), ""))
                        .filter(name -> !name.isEmpty())
                        .map(java.nio.file.Path::of)
                : Pattern.compile(" ").splitAsStream(named).map(uri -> java.nio.file.Path.of(URI.create(uri)));
        return new Resources(
                conf.getLong(MEMORY, 0),
                conf.getInt(THREADS, 1),
                directories.toList(),
                false,
                CryptoUtils.isEncryptedSpillEnabled(conf));
    }

    @Override
    public Location locate(URI uri, String name) {
        return HadoopStorage.locate(uri, name, attempt.getConfiguration());
    }

    @Override
    public void advance(long bytes) {
        done.addAndGet(bytes);
        attempt.progress();
    }

    @Override
    public void count(Figure figure, long amount) {
        attempt.getCounter(COUNTERS, figure.name()).increment(amount);
        if (figure == Figure.RECORDS_IN) {
            attempt.getCounter(TaskCounter.MAP_INPUT_RECORDS).setValue(amount);
        }
    }

    /** Hadoop has counted each write to a file as a record. */
    public void correctOutputRecords() {
        attempt.getCounter(TaskCounter.REDUCE_OUTPUT_RECORDS)
                .setValue(
                        attempt.getCounter(COUNTERS, Figure.RECORDS_OUT.name()).getValue());
    }
}
