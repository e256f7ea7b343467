package org.totalsort.hadoop.engine;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.totalsort.SortJob;
import org.totalsort.hadoop.job.Scratch;
import org.totalsort.hadoop.job.Settings;
import org.totalsort.hadoop.job.Submission;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Limits;
import org.totalsort.model.Progress;
import org.totalsort.model.SortException;
import org.totalsort.runtime.Meter;
import org.totalsort.storage.PendingFile;
import org.totalsort.storage.Source;
import org.totalsort.storage.StorageResolver;

/** The client's side of one sort: what it was asked, and the steps that all its jobs share. */
record Driver(JobConf conf, JobSpec plan, StorageResolver places, List<Source> given, Scratch scratch, Meter meter) {
    /** Waiting for a file system takes no core, so the client can do much more of it at once than it has cores. */
    private static final int REMOTE_THREADS = 16;

    /** A class from each library that the core uses. */
    private static final List<String> LIBRARIES = List.of(
            "com.fasterxml.jackson.core.JsonFactory",
            "com.github.luben.zstd.ZstdException",
            "org.apache.commons.codec.Decoder",
            "org.apache.commons.compress.compressors.CompressorException",
            "org.apache.commons.io.IOUtils",
            "org.apache.commons.lang3.ArrayUtils",
            "org.tukaani.xz.XZ");

    boolean isLocal() {
        return Settings.isLocalRunner(conf);
    }

    int clientThreads() {
        return isLocal() ? plan.resources().threadCount() : REMOTE_THREADS;
    }

    /** The inputs, of which those that tasks cannot reach, such as pipes, have been copied to where they can. */
    List<Source> reachableSources() throws IOException {
        List<Source> sources = new ArrayList<>();
        for (Source source : given) {
            URI uri = source.uri();
            boolean reachable =
                    uri != null && source.size() != Source.STREAM && (isLocal() || !"file".equals(uri.getScheme()));
            sources.add(
                    reachable
                                    && !source.name().startsWith("/dev/")
                                    && !source.name().startsWith("/proc/")
                            ? source
                            : copy(source, sources.size()));
        }
        return sources;
    }

    private Source copy(Source source, int index) throws IOException {
        Path path = scratch.path("input-" + index);
        try (FSDataOutputStream out = scratch.fileSystem().create(path)) {
            source.copyTo(PendingFile.borrowing(path.toString(), out));
        }
        return HadoopCluster.locate(path.toUri(), source.name(), conf).file();
    }

    /** The number of reducers for input of this size. */
    int reducers(long bytes) {
        long wanted =
                plan.parts().count() > 0 ? plan.parts().count() : Settings.number(conf, 0, "mapreduce.job.reduces");
        if (wanted > Limits.PARTS) {
            throw new SortException(
                    SortException.Kind.LIMIT, "mapreduce.job.reduces is past the limit of 100000 parts");
        }
        return wanted > 0 ? (int) wanted : plan.parts().countForSize(bytes);
    }

    Job newJob(String name) throws IOException {
        Job job = Job.getInstance(conf);
        Configuration own = job.getConfiguration();
        Settings.suggest(own, "mapreduce.job.name", name);
        // The second algorithm shows the output of finished tasks even if the job then fails.
        Settings.suggest(own, "mapreduce.fileoutputcommitter.algorithm.version", 1);
        // The client writes _SUCCESS, after the manifest.
        own.setBoolean("mapreduce.fileoutputcommitter.marksuccessfuljobs", false);
        // The splits are few enough for the application master whatever their hosts' names add up to.
        Settings.suggest(own, "mapreduce.job.split.metainfo.maxsize", -1);
        if (!isLocal()) {
            shipClasses(job);
            openJavaLang(own);
        }
        return job;
    }

    /** Before Hadoop 3.5 the application master needs this on Java 17, and whether it gets it depends on the client. */
    private static void openJavaLang(Configuration job) {
        String setting = "yarn.app.mapreduce.am.admin-command-opts";
        job.set(setting, Objects.toString(job.getRaw(setting), "") + " --add-opens=java.base/java.lang=ALL-UNNAMED");
    }

    /** The job jar hides its libraries under other names. Separate jars need a class loader to keep them from Hadoop's. */
    private static void shipClasses(Job job) {
        List<URI> jars = Settings.jarsOf(Driver.class, SortJob.class);
        if (jars.size() == 1) {
            job.setJarByClass(Driver.class);
            return;
        }
        jars.forEach(jar -> Settings.upload(job.getConfiguration(), "tmpjars", jar));
        Settings.jarsOf(LIBRARIES.stream()
                        .map(name -> job.getConfiguration().getClassByNameOrNull(name))
                        .filter(Objects::nonNull)
                        .toArray(Class<?>[]::new))
                .forEach(jar -> Settings.upload(job.getConfiguration(), "tmpjars", jar));
        Settings.suggest(job.getConfiguration(), "mapreduce.job.classloader", true);
    }

    /** Runs a job whose maps are the phase {@code mapPhase}, over {@code bytes} of input. */
    Counters run(Job job, Progress.Phase mapPhase, long bytes) throws IOException {
        AtomicBoolean reducing = new AtomicBoolean();
        meter.begin(mapPhase, bytes);
        Counters counters = Submission.run(job, scratch, Sizing.localTasks(plan.resources()), (maps, reduces) -> {
            if (maps >= 1 && job.getNumReduceTasks() > 0 && !reducing.getAndSet(true)) {
                meter.advanceTo(bytes);
                meter.begin(Progress.Phase.SORT, bytes);
            }
            meter.advanceTo((long) ((double) bytes * (reducing.get() ? reduces : maps)));
        });
        meter.advanceTo(bytes);
        return counters;
    }
}
