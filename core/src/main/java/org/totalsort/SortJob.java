package org.totalsort;

import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.totalsort.cluster.ClusterJob;
import org.totalsort.cluster.Engines;
import org.totalsort.embedded.EmbeddedEngine;
import org.totalsort.job.JobRules;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Codec;
import org.totalsort.model.Format;
import org.totalsort.model.Order;
import org.totalsort.model.Place;
import org.totalsort.model.Preset;
import org.totalsort.model.Progress;
import org.totalsort.model.Report;
import org.totalsort.model.Sampling;
import org.totalsort.model.Selector;
import org.totalsort.model.SortException;
import org.totalsort.runtime.Meter;
import org.totalsort.spi.Resources;
import org.totalsort.storage.ClusterSettings;
import org.totalsort.storage.StorageResolver;
import org.totalsort.stream.RecordsInput;
import org.totalsort.stream.RecordsOutput;

/**
 * An immutable description of a sort. Jobs may run at the same time.
 *
 * <pre>{@code
 * Report report = SortJob.builder()
 *         .input(Path.of("intervals.bed"))
 *         .order(Order.of(Format.lines(), Key.field(1), Key.field(2).as(Comparison.NUMERIC)))
 *         .output(Path.of("sorted.bed"))
 *         .build()
 *         .run();
 * }</pre>
 *
 * <p>Every failure is a {@link SortException}, after which a file or directory that was to be written is as it was
 * before. To cancel a job, interrupt the thread that runs it: it stops, cleans up, and throws.
 */
public final class SortJob {
    private final JobSpec spec;
    private final @Nullable Engine engine;
    private final Map<String, String> hadoopSettings;
    private final List<String> hadoopOptions;
    private final Consumer<Progress> listener;

    private SortJob(Builder builder, JobSpec spec) {
        this.spec = spec;
        engine = builder.engine;
        hadoopSettings = Map.copyOf(builder.hadoopSettings);
        hadoopOptions = List.copyOf(builder.hadoopOptions);
        listener = builder.listener;
    }

    /** Returns a builder for a job that, unless told otherwise, sorts lines by their bytes. */
    public static Builder builder() {
        return new Builder();
    }

    /** Sorts, and returns when the output is complete. */
    public Report run() {
        String cluster = clusterEngine();
        StorageResolver storage = storage(cluster);
        Meter meter = new Meter(listener);
        // A merge needs no shuffle.
        boolean streams = spec.mode().merges() && !spec.order().format().isOpaque();
        return cluster == null || streams
                ? EmbeddedEngine.run(spec, storage, meter, EmbeddedEngine::sort)
                : new ClusterJob(spec, storage, Engines.named(cluster), meter).sort();
    }

    /** Samples the input, and writes to the output only the partition file for the job's number of parts. */
    public void writePartitionFile() {
        JobRules.checkSample(spec);
        String cluster = clusterEngine();
        if (cluster == null) {
            EmbeddedEngine.run(spec, storage(null), new Meter(listener), EmbeddedEngine::sample);
        } else {
            new ClusterJob(spec, storage(cluster), Engines.named(cluster), new Meter(listener)).sample();
        }
    }

    /** The name of the engine, or null for the embedded one. */
    private @Nullable String clusterEngine() {
        if (engine != null) {
            return engine.clusterName();
        }
        Format format = spec.order().format();
        return format.isOpaque() ? Engines.reading(format).name() : StorageResolver.engineFor(spec.places());
    }

    private StorageResolver storage(@Nullable String cluster) {
        return new StorageResolver(cluster, new ClusterSettings(hadoopSettings, hadoopOptions));
    }

    /** Collects the description of a job. Only the output must be given. */
    public static final class Builder {
        /** What a program's own records look like as input depends on the format, which may be set later. */
        private final List<Function<Format, Place>> inputs = new ArrayList<>();

        private final List<Path> temporaryDirectories = new ArrayList<>();
        private final Map<String, String> hadoopSettings = new HashMap<>();
        private final List<String> hadoopOptions = new ArrayList<>();
        private @Nullable Place output;
        private Order order = Order.lines();
        private boolean merges;
        private boolean counts;
        private @Nullable Place rejects;
        private long limit = JobSpec.Mode.NO_LIMIT;
        private boolean indexes;
        private @Nullable String partSuffix;
        private boolean inParts;
        private int parts;
        private Sampling sampling = Sampling.DEFAULT;
        private @Nullable Place partitionFile;
        private boolean spread;
        private @Nullable Codec codec;
        private long memoryBytes;
        private int threads;
        private boolean compressesSpills;
        private @Nullable Engine engine;
        private Consumer<Progress> listener = progress -> {};

        private Builder() {}

        /** Adds a file, a pipe, or a directory, which stands for the files below it in name order. */
        public Builder input(Path path) {
            return input(Place.of(path));
        }

        /** Adds an input. Records that tie keep the order in which their inputs were added. */
        public Builder input(Place place) {
            inputs.add(format -> JobRules.checkInput(place, format));
            return this;
        }

        /**
         * Adds an input of records without their terminators, a table's header first. Like a stream, it is read by the job's
         * threads, one at a time.
         */
        public Builder records(Iterator<byte[]> records) {
            inputs.add(
                    format -> new Place.Reading("the records", Channels.newChannel(new RecordsInput(records, format))));
            return this;
        }

        /** Sets the file to write, which may be an input, or with parts the directory. */
        public Builder output(Path path) {
            return output(Place.of(path));
        }

        /** Sets where the result goes. */
        public Builder output(Place place) {
            output = place;
            return this;
        }

        /** Sets what the records are and how they are ordered. */
        public Builder order(Order value) {
            order = value;
            return this;
        }

        /** Declares that each input is sorted already, so that they need only be merged. Into parts, that is checked. */
        public Builder merge() {
            merges = true;
            return this;
        }

        /**
         * Writes each distinct line once, after its count, as {@code sort | uniq -c} does. With groups, or with columns as keys, it
         * writes the first record of each group after the group's size.
         */
        public Builder count() {
            counts = true;
            return this;
        }

        /** Keeps only the first {@code records} of the result. */
        public Builder limit(long records) {
            limit = records;
            return this;
        }

        /** Writes a tabix index beside each output file, which must be block gzip in the order of a {@link Preset}. */
        public Builder index() {
            indexes = true;
            return this;
        }

        /** Sets what follows a part's number, before the codec's suffix. Tables and JSON Lines otherwise have their own. */
        public Builder partSuffix(String suffix) {
            partSuffix = suffix;
            return this;
        }

        /** Sets a file for the records that would stop the job, which go there unchanged and in input order. */
        public Builder rejects(Place place) {
            rejects = place;
            return this;
        }

        /** Writes a directory of this many parts, which joined in name order are the sorted whole. */
        public Builder parts(int count) {
            parts = JobRules.checkParts(count);
            return inParts();
        }

        /** Writes a directory of as many parts as Hadoop's settings, or else the size of the input, call for. */
        public Builder inParts() {
            inParts = true;
            return this;
        }

        /** Sets how the split points between parts are sampled. */
        public Builder sampling(Sampling value) {
            sampling = value;
            return this;
        }

        /** Writes parts at the split points of a partition file: ours, Hadoop's, or text with one key a line. */
        public Builder partitionFile(Place place) {
            partitionFile = place;
            return inParts();
        }

        /** Lets the records of one key span neighbouring parts, so that the parts are even. */
        public Builder spread() {
            spread = true;
            return this;
        }

        /** Compresses the output whatever its name. */
        public Builder compress(Codec value) {
            codec = value;
            return this;
        }

        /** Sets the memory budget. A job takes only what it needs, and never more than the heap can give. */
        public Builder memory(long bytes) {
            memoryBytes = Math.max(bytes, 1);
            return this;
        }

        /** Sets the number of threads, which is otherwise one for each core. */
        public Builder threads(int count) {
            threads = JobRules.checkThreads(count);
            return this;
        }

        /** Adds a directory for temporary files. All that are added are used. */
        public Builder temporaryDirectory(Path directory) {
            temporaryDirectories.add(directory);
            return this;
        }

        /** Compresses temporary files, which trades some time for space. */
        public Builder compressTemporaryFiles() {
            compressesSpills = true;
            return this;
        }

        /** Sets the engine, which is otherwise the embedded one unless a URI or the format needs Hadoop. */
        public Builder engine(Engine value) {
            engine = value;
            return this;
        }

        /** Adds Hadoop settings. A Hadoop {@code Configuration} can be passed as it is. */
        public Builder hadoopSettings(Iterable<Map.Entry<String, String>> settings) {
            settings.forEach(setting -> hadoopSettings.put(setting.getKey(), setting.getValue()));
            return this;
        }

        /** Adds a setting for a Spark context that the job starts, or one of ours such as {@code spark.totalsort.scratch}. */
        public Builder sparkSetting(String name, String value) {
            hadoopSettings.put(name, value);
            return this;
        }

        /** Adds Hadoop's generic options, such as {@code -conf FILE}, as they would stand on a command line. */
        public Builder hadoopOptions(List<String> arguments) {
            hadoopOptions.addAll(arguments);
            return this;
        }

        /** Sets a listener, which is called about ten times a second, from any of the job's threads but never two at once. */
        public Builder onProgress(Consumer<Progress> value) {
            listener = value;
            return this;
        }

        /** Returns the job, or throws if its options contradict each other. */
        public SortJob build() {
            return writingTo(JobRules.checkOutput(output, order.format()));
        }

        /**
         * Starts a job without an output on this machine, and returns its records without their terminators, any header first. The
         * stream is to be closed. It throws any failure of the job.
         */
        public Stream<byte[]> stream() {
            SortJob job = writingTo(Place.of(OutputStream.nullOutputStream()));
            JobRules.checkStream(job.spec, output != null, engine != null && engine != Engine.EMBEDDED);
            return RecordsOutput.of((place, written) -> EmbeddedEngine.run(
                    job.spec.withOutput(place),
                    job.storage(null),
                    new Meter(job.listener),
                    embedded -> embedded.sort(written)));
        }

        private SortJob writingTo(Place target) {
            boolean countsColumns = counts
                    && order.groupKeys() == 0
                    && order.keys().stream().anyMatch(key -> key.selector() instanceof Selector.Column);
            return new SortJob(
                    this,
                    new JobSpec(
                            inputs.stream()
                                    .map(input -> input.apply(order.format()))
                                    .toList(),
                            target,
                            countsColumns ? order.groupedBy(order.keys().size()) : order,
                            new JobSpec.Mode(merges, counts, rejects, limit, indexes),
                            new JobSpec.Parts(inParts, parts, sampling, partitionFile, spread, partSuffix),
                            JobRules.codecOf(target, codec, order, inParts),
                            new Resources(
                                    memoryBytes, threads, List.copyOf(temporaryDirectories), compressesSpills, false)));
        }
    }
}
