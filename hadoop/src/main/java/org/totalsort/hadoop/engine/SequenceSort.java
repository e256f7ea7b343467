package org.totalsort.hadoop.engine;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner;
import org.apache.hadoop.util.ReflectionUtils;
import org.totalsort.codec.InputEncoding;
import org.totalsort.hadoop.TotalOrder;
import org.totalsort.hadoop.job.PointWriter;
import org.totalsort.hadoop.job.Settings;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Codec;
import org.totalsort.model.Manifest;
import org.totalsort.model.Order;
import org.totalsort.model.Progress;
import org.totalsort.model.Report;
import org.totalsort.model.Sampling;
import org.totalsort.model.SortException;
import org.totalsort.parts.PartitionFile;
import org.totalsort.storage.PendingDirectory;
import org.totalsort.storage.PendingFile;
import org.totalsort.storage.Source;

/** Sorts SequenceFiles in the order of their key class, as a job that {@link TotalOrder} gives its total order. */
final class SequenceSort {
    private static final long SPLIT_BYTES = 128 << 20;

    private final Driver driver;
    private final JobSpec plan;

    SequenceSort(Driver driver) {
        this.driver = driver;
        this.plan = driver.plan();
    }

    Report run(Destination destination) throws IOException {
        Sampling.Method method = plan.parts().sampling().method();
        if (plan.parts().file() != null || method == Sampling.Method.SPLIT || method == Sampling.Method.INTERVAL) {

            throw new SortException(
                    SortException.Kind.OPTIONS,
                    "--format sequence takes no --partition-file , and only the random sampler");
        }
        {
            List<Source> sources = driver.reachableSources().stream()
                    .filter(source -> source.size() > 0)
                    .toList();
            SequenceHeader header = commonHeader(sources);
            long bytes = sources.stream().mapToLong(Source::size).sum();
            // SequenceFiles cannot be joined, so a single file is the work of a single reducer.
            int reducers = destination.isOneFile() ? 1 : driver.reducers(bytes);
            Job job = job(sources, header, reducers);
            Path points = driver.scratch().path(PartitionFile.NAME);
            TotalOrderPartitioner.setPartitionFile(job.getConfiguration(), points);
            driver.meter().begin(Progress.Phase.SAMPLE, -1);
            TotalOrder.configure(job);
            destination.configure(job, driver, Codec.NONE);
            Counters counters = driver.run(job, Progress.Phase.ROUTE, bytes);
            driver.meter().begin(Progress.Phase.COMMIT, -1);
            sources.forEach(Source::checkUnchanged);
            if (Count.RECORDS_IN.in(counters) != Count.RECORDS_SORTED.in(counters)) {
                throw new SortException(
                        SortException.Kind.CORRUPT, "self-check failed: the reducers did not receive every record");
            }
            List<Manifest.Part> parts = destination.collectReports(reducers, driver.clientThreads()).stream()
                    .map(PartOutput.Written::part)
                    .toList();
            if (destination.isOneFile()) {
                destination.commitFile(parts, new byte[0], new byte[0]);
                return Count.report(counters, driver.meter(), null);
            }
            Manifest manifest = new Manifest(plan.order(), false, "", parts, 0, List.of());
            destination.commitDirectory(
                    manifest, directory -> Unchecked.run(() -> writePoints(points, header, directory)));
            return Count.report(counters, driver.meter(), manifest);
        }
    }

    /** The classes must agree. The compression is that of the first file. */
    private SequenceHeader commonHeader(List<Source> sources) {
        if (sources.isEmpty()) {
            throw new SortException(SortException.Kind.INPUT, "the input has no SequenceFile to take the classes from");
        }
        SequenceHeader first = SequenceHeader.read(sources.get(0));
        for (Source source : sources) {
            SequenceHeader header = SequenceHeader.read(source);
            header.check(source.name(), driver.conf());
            if (!header.keyClass().equals(first.keyClass())
                    || !header.valueClass().equals(first.valueClass())) {
                throw new SortException(
                        SortException.Kind.INPUT,
                        "the classes of " + source.name() + " differ from those of "
                                + sources.get(0).name());
            }
        }
        return first;
    }

    private Job job(List<Source> sources, SequenceHeader header, int reducers) throws IOException {
        Job job = driver.newJob("totalsort");
        Configuration conf = job.getConfiguration();
        header.writeTo(conf);
        conf.setBoolean(SequenceKeys.DESCENDING, plan.order().reverse());
        conf.setBoolean(SequenceReducer.UNIQUE, plan.order().ties() == Order.Ties.UNIQUE);
        Sampling sampling = plan.parts().sampling();
        conf.setLong(TotalOrder.SEED, sampling.seed());
        Map.of(TotalOrder.SAMPLES, sampling.samples(), TotalOrder.SPLITS, sampling.splits())
                .forEach((name, count) -> {
                    if (count > 0) {
                        conf.setInt(name, count);
                    }
                });
        RangeInput.configure(job, splits(sources), driver.scratch());
        job.setMapperClass(SequenceMapper.class);
        job.setMapOutputKeyClass(BytesWritable.class);
        job.setMapOutputValueClass(header.load(header.valueClass(), conf));
        job.setSortComparatorClass(SequenceKeys.ByKeyAndPlace.class);
        if (!plan.parts().spread()) {
            job.setGroupingComparatorClass(SequenceKeys.ByKey.class);
        }
        job.setReducerClass(SequenceReducer.class);
        job.setNumReduceTasks(reducers);
        return job;
    }

    private List<RangeSplit> splits(List<Source> sources) throws IOException {
        long splitBytes = Math.max(
                Settings.number(driver.conf(), SPLIT_BYTES, "mapreduce.input.fileinputformat.split.maxsize"), 1);
        List<RangeSplit> splits = new ArrayList<>();
        for (int index = 0; index < sources.size(); index++) {
            Source source = sources.get(index);
            for (long start = 0; start < source.size(); start += splitBytes) {
                long end = Math.min(start + splitBytes, source.size());
                Range range = new Range(
                        requireNonNull(source.uri()),
                        source.name(),
                        InputEncoding.PLAIN,
                        start,
                        end,
                        index,
                        end - start);
                splits.add(new RangeSplit(
                        splits.size(),
                        List.of(range),
                        source instanceof HadoopFile file ? file.hostsAt(start) : List.of()));
            }
        }
        return splits;
    }

    /** Stores the split points as keys of the input's own class, without their places. */
    private void writePoints(Path shuffled, SequenceHeader header, PendingDirectory directory) throws IOException {
        Configuration conf = driver.conf();
        Class<?> keyClass = header.load(header.keyClass(), conf);
        try (PendingFile file = directory.createFile(PartitionFile.NAME)) {
            try (SequenceFile.Writer writer = PointWriter.open(new FSDataOutputStream(file, null), keyClass, conf)) {
                if (driver.scratch().fileSystem().exists(shuffled)) {
                    copyDistinctKeys(shuffled, keyClass, writer);
                }
            }
            file.commit();
        }
    }

    private void copyDistinctKeys(Path shuffled, Class<?> keyClass, SequenceFile.Writer writer) throws IOException {
        try (SequenceFile.Reader reader = new SequenceFile.Reader(driver.conf(), SequenceFile.Reader.file(shuffled))) {
            Writable key = (Writable) ReflectionUtils.newInstance(keyClass, driver.conf());
            byte[] previous = null;
            for (BytesWritable point = new BytesWritable(); reader.next(point); ) {
                byte[] serialized = Arrays.copyOf(point.getBytes(), point.getLength() - SequenceKeys.PLACE_BYTES);
                if (!Arrays.equals(serialized, previous)) {
                    key.readFields(new DataInputStream(new ByteArrayInputStream(serialized)));
                    writer.append(key, NullWritable.get());
                }
                previous = serialized;
            }
        }
    }
}
