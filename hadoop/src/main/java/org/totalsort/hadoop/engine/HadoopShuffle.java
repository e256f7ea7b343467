package org.totalsort.hadoop.engine;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.totalsort.hadoop.job.Scratch;
import org.totalsort.hadoop.job.Settings;
import org.totalsort.hadoop.job.ShippedJars;
import org.totalsort.hadoop.job.Submission;
import org.totalsort.hadoop.job.TaskFailures;
import org.totalsort.hadoop.sequence.SequenceSort;
import org.totalsort.hadoop.storage.HadoopStorage;
import org.totalsort.hadoop.task.HadoopTask;
import org.totalsort.hadoop.task.Serialized;
import org.totalsort.hadoop.task.SplitInput;
import org.totalsort.hadoop.task.TaskFiles;
import org.totalsort.spi.OpaqueSort;
import org.totalsort.spi.SampleTask;
import org.totalsort.spi.Shuffle;
import org.totalsort.spi.SortTasks;
import org.totalsort.spi.Split;
import org.totalsort.storage.Failures;
import org.totalsort.storage.Location;
import org.totalsort.storage.Source;

/** Runs the core's tasks as MapReduce jobs: a split is a map task, and a part is a reducer. */
record HadoopShuffle(JobConf conf, Sizing capacity, List<Source> inputs, Scratch space) implements Shuffle {
    /** Turns whatever Hadoop throws on the client into one line. */
    static <T> T attempt(HadoopTask.Call<T> call) {
        try {
            return call.call();
        } catch (IOException | IllegalArgumentException e) {
            throw Settings.failure("cannot run the Hadoop job", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failures.cancelled();
        } catch (FSError e) {
            throw TaskFailures.explain(e);
        }
    }

    @Override
    public Location scratch() {
        Path directory = space.path(".");
        return HadoopStorage.locate(directory.toUri(), directory.toString(), conf);
    }

    @Override
    public boolean reaches(URI uri) {
        return capacity.isLocal() || !"file".equals(uri.getScheme());
    }

    @Override
    public List<byte[]> sample(SampleTask task, List<Split> splits, Watcher watcher) {
        return attempt(() -> {
            Output output = new Output(scratch().child("sample-" + UUID.randomUUID()), 0, "", false);
            Job job = newJob("totalsort sample", output);
            Serialized.shipTasks(task, job, space);
            SplitInput.configure(job, splits, space);
            job.setMapperClass(SampleMapper.class);
            run(job, output, watcher);
            return TaskFiles.reports(output.directory(), splits.size(), capacity.clientThreads());
        });
    }

    @Override
    public List<byte[]> sort(SortTasks tasks, List<Split> splits, Output output, Watcher watcher) {
        return attempt(() -> {
            Job job = newJob("totalsort", output);
            capacity.apply(
                    job.getConfiguration(),
                    splits.stream().mapToLong(Split::blockBytes).max().orElse(0));
            Serialized.shipTasks(tasks, job, space);
            SplitInput.configure(job, splits, space);
            job.setMapperClass(RouteMapper.class);
            job.setMapOutputKeyClass(BytesWritable.class);
            job.setMapOutputValueClass(BytesWritable.class);
            job.setPartitionerClass(RouteMapper.ByPart.class);
            job.setReducerClass(SortReducer.class);
            run(job, output, watcher);
            return TaskFiles.reports(output.directory(), output.parts(), capacity.clientThreads());
        });
    }

    @Override
    public OpaqueSort.Result sortOpaque(OpaqueSort sort, Output output, Watcher watcher) {
        return attempt(() -> {
            Job job = newJob("totalsort", output);
            capacity.fitLocalRunner(job.getConfiguration());
            SequenceSort sequences = new SequenceSort(sort, job, space);
            Counters counters = run(job, output, watcher);
            return sequences.result(
                    TaskFiles.reports(output.directory(), output.parts(), capacity.clientThreads()), counters);
        });
    }

    private Job newJob(String name, Output output) throws IOException {
        Job job = Job.getInstance(conf);
        Configuration own = job.getConfiguration();
        job.setNumReduceTasks(output.parts());
        HadoopTask.configure(own, capacity.taskResources(Math.max(output.parts(), 1)), output);
        Settings.suggest(own, "mapreduce.job.name", name);

        // The splits are few enough for the application master, whatever their hosts' names add up to.
        Settings.suggest(own, "mapreduce.job.split.metainfo.maxsize", -1);
        Stream<Path> remote = inputs.stream()
                .map(Source::uri)
                .filter(uri -> uri != null && !"file".equals(uri.getScheme()))
                .map(Path::new);
        TokenCache.obtainTokensForNamenodes(
                job.getCredentials(),
                Stream.concat(remote, Stream.of(space.path("."))).toArray(Path[]::new),
                own);
        if (!capacity.isLocal()) {
            ShippedJars.addTo(job);
            // Before Hadoop 3.5 the application master needs this on Java 17, and whether it gets it depends on the
            // client.
            String options = "yarn.app.mapreduce.am.admin-command-opts";
            own.set(
                    options,
                    Objects.toString(own.getRaw(options), "") + " --add-opens=java.base/java.lang=ALL-UNNAMED");
        }
        return job;
    }

    private Counters run(Job job, Output output, Watcher watcher) throws IOException {
        TaskFiles.configure(job, output, space);
        return Submission.run(job, space, capacity.localTasks(), watcher);
    }

    @Override
    public void close() {
        attempt(() -> {
            space.close();
            return space;
        });
    }
}
