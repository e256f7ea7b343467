package org.totalsort.hadoop.sequence;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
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
import org.apache.hadoop.mapreduce.CounterGroup;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner;
import org.apache.hadoop.util.ReflectionUtils;
import org.totalsort.hadoop.TotalOrder;
import org.totalsort.hadoop.job.PointWriter;
import org.totalsort.hadoop.job.Scratch;
import org.totalsort.hadoop.job.Settings;
import org.totalsort.hadoop.task.HadoopTask;
import org.totalsort.hadoop.task.SplitInput;
import org.totalsort.model.Manifest;
import org.totalsort.model.Order;
import org.totalsort.model.Sampling;
import org.totalsort.model.SortException;
import org.totalsort.spi.OpaqueSort;
import org.totalsort.spi.TaskContext;
import org.totalsort.storage.Source;

/** Sorts SequenceFiles in the order of their key class, as a job that {@link TotalOrder} gives its total order. */
public final class SequenceSort {
    private static final long SPLIT_BYTES = 128 << 20;

    private final OpaqueSort sort;
    private final Configuration conf;
    private final Scratch scratch;
    private final List<Source> sources;
    private final SequenceHeader header;
    private final Path points;

    /** Samples the input, and makes {@code job} the sort. */
    public SequenceSort(OpaqueSort sort, Job job, Scratch scratch) throws IOException {
        this.sort = sort;
        this.scratch = scratch;
        conf = job.getConfiguration();
        sources = sort.inputs().stream().filter(source -> source.size() > 0).toList();
        header = commonHeader();
        points = scratch.path(TotalOrderPartitioner.DEFAULT_PATH);
        configure(job);
    }

    /** The classes must agree. The compression is that of the first file. */
    private SequenceHeader commonHeader() {
        if (sources.isEmpty()) {
            throw new SortException(SortException.Kind.INPUT, "the input has no SequenceFile to take the classes from");
        }
        SequenceHeader first = SequenceHeader.read(sources.get(0));
        for (Source source : sources) {
            SequenceHeader own = SequenceHeader.read(source);
            own.check(source.name(), conf);
            if (!own.keyClass().equals(first.keyClass()) || !own.valueClass().equals(first.valueClass())) {
                throw new SortException(
                        SortException.Kind.INPUT,
                        "the classes of " + source.name() + " differ from those of "
                                + sources.get(0).name());
            }
        }
        return first;
    }

    private void configure(Job job) throws IOException {
        header.writeTo(conf);
        conf.setBoolean(SequenceKeys.DESCENDING, sort.order().reverse());
        conf.setBoolean(SequenceReducer.UNIQUE, sort.order().ties() == Order.Ties.UNIQUE);
        Sampling sampling = sort.sampling();
        conf.setLong(TotalOrder.SEED, sampling.seed());
        Map.of(TotalOrder.SAMPLES, sampling.samples(), TotalOrder.SPLITS, sampling.splits())
                .forEach((name, count) -> {
                    if (count > 0) {
                        conf.setInt(name, count);
                    }
                });
        SplitInput.configure(job, splits(), scratch);
        job.setMapperClass(SequenceMapper.class);
        job.setMapOutputKeyClass(BytesWritable.class);
        job.setMapOutputValueClass(header.load(header.valueClass(), conf));
        job.setSortComparatorClass(SequenceKeys.ByKeyAndPlace.class);
        if (!sort.spread()) {
            job.setGroupingComparatorClass(SequenceKeys.ByKey.class);
        }
        job.setReducerClass(SequenceReducer.class);
        TotalOrderPartitioner.setPartitionFile(conf, points);
        TotalOrder.configure(job);
    }

    private List<SequenceSplit> splits() {
        long splitBytes =
                Math.max(Settings.number(conf, SPLIT_BYTES, "mapreduce.input.fileinputformat.split.maxsize"), 1);
        List<SequenceSplit> splits = new ArrayList<>();
        for (int index = 0; index < sources.size(); index++) {
            Source source = sources.get(index);
            for (long start = 0; start < source.size(); start += splitBytes) {
                long end = Math.min(start + splitBytes, source.size());
                splits.add(new SequenceSplit(
                        requireNonNull(source.uri()),
                        source.name(),
                        index,
                        source.size(),
                        start,
                        end,
                        source.hostsAt(start)));
            }
        }
        return splits;
    }

    /** What the job did, by its reducers' reports and its counters. */
    public OpaqueSort.Result result(List<byte[]> reports, Counters counters) throws IOException {
        List<Manifest.Part> parts = new ArrayList<>();
        for (byte[] report : reports) {
            parts.add(SequenceReducer.partOf(report));
        }
        CounterGroup figures = counters.getGroup(HadoopTask.COUNTERS);
        return new OpaqueSort.Result(
                parts,
                figures.findCounter(TaskContext.Figure.RECORDS_IN.name()).getValue(),
                figures.findCounter(TaskContext.Figure.RECORDS_SORTED.name()).getValue(),
                partitionFile());
    }

    /** The split points as keys of the input's own class, without their places. */
    private byte[] partitionFile() throws IOException {
        Class<?> keyClass = header.load(header.keyClass(), conf);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (SequenceFile.Writer writer = PointWriter.open(new FSDataOutputStream(file, null), keyClass, conf)) {
            if (scratch.fileSystem().exists(points)) {
                copyDistinctKeys(keyClass, writer);
            }
        }
        return file.toByteArray();
    }

    private void copyDistinctKeys(Class<?> keyClass, SequenceFile.Writer writer) throws IOException {
        try (SequenceFile.Reader reader = new SequenceFile.Reader(conf, SequenceFile.Reader.file(points))) {
            Writable key = (Writable) ReflectionUtils.newInstance(keyClass, conf);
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
