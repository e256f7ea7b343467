package org.totalsort.hadoop.engine;

import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.totalsort.bytes.ItemList;
import org.totalsort.format.RecordKeys;
import org.totalsort.hadoop.job.Submission;
import org.totalsort.model.Codec;
import org.totalsort.model.Manifest;
import org.totalsort.model.Progress;
import org.totalsort.partition.Sample;
import org.totalsort.partition.StreamSampler;
import org.totalsort.parts.ManifestFile;

/** Samples with a map-only job, for input that cannot be read by position or is too large for the client to read. */
final class SamplePass extends Mapper<Range, AtomicLong, String, PartOutput.Content> {
    private static final String SAMPLES_PER_BYTE = "totalsort.sample.per-byte";

    private static final String SAMPLE_SHARE = "totalsort.sample.share";
    private static final long LEAST_BYTES_PER_RANGE = 16 << 10;
    private static final long MOST_BYTES_PER_RANGE = 64 << 20;

    /** Compressed files of one size can hold very different amounts. */
    private static final int LEAST_SAMPLES_PER_RANGE = 100;

    static Sample run(Driver driver, TaskSpec spec, List<RangeSplit> splits, int samples, Sample sample)
            throws IOException {
        long bytes = splits.stream().mapToLong(RangeSplit::getLength).sum();
        Job job = driver.newJob("totalsort sample");
        spec.writeTo(job.getConfiguration());
        job.getConfiguration().setDouble(SAMPLES_PER_BYTE, (double) samples / Math.max(bytes, 1));
        job.getConfiguration().setDouble(SAMPLE_SHARE, (double) sample.byteLimit() / Math.max(bytes, 1));
        RangeInput.configure(job, splits, driver.scratch());
        job.setMapperClass(SamplePass.class);
        job.setNumReduceTasks(0);
        Path output = driver.scratch().path("sample");
        job.setOutputFormatClass(PartOutput.class);
        FileOutputFormat.setOutputPath(job, output);
        PartOutput.configure(job.getConfiguration(), false);
        driver.run(job, Progress.Phase.SAMPLE, bytes);
        RecordKeys keys = spec.schema().newKeys();
        ItemList item = new ItemList(spec.schema().layout());
        for (RangeSplit split : splits) {
            try (FSDataInputStream in = driver.scratch().fileSystem().open(new Path(output, nameOf(split)))) {
                for (int length = in.readInt(); length >= 0; length = in.readInt()) {
                    item.clear();
                    keys.addRecord(in.readNBytes(length), item);
                    sample.add(item.items(), 0, in.readLong(), in.readLong());
                }
            }
        }
        return sample;
    }

    private static String nameOf(RangeSplit split) {
        return ManifestFile.partName(0, Codec.NONE) + "-" + split.ordinal();
    }

    @Override
    public void run(Context context) throws IOException, InterruptedException {
        Configuration conf = context.getConfiguration();
        TaskSpec spec = TaskSpec.readFrom(conf);
        String name = nameOf((RangeSplit) context.getInputSplit());
        Submission.runTask(
                context,
                () -> context.write(name, file -> {
                    DataOutputStream out = new DataOutputStream(file);
                    while (context.nextKeyValue()) {
                        Range range = context.getCurrentKey();
                        Sample sample = sample(range, spec, context);
                        for (int item = 0; item < sample.items().count(); item++) {
                            new BytesWritable(sample.items().copyOfRecord(item)).write(out);
                            out.writeLong(range.position() + sample.position(item));
                            out.writeLong(sample.weight(item));
                        }
                    }
                    out.writeInt(-1);
                    return new PartOutput.Written(new Manifest.Part(name, 0, 0, 0, 0, null, null), 0);
                }));
    }

    /** A range gets its share of the records, and of the client's memory, by its size. */
    private static Sample sample(Range range, TaskSpec spec, Context context) {
        Configuration conf = context.getConfiguration();
        double weight = (double) range.weight();
        int quota = (int) Math.max(weight * conf.getDouble(SAMPLES_PER_BYTE, 0), LEAST_SAMPLES_PER_RANGE);
        long share = (long) Math.min(weight * conf.getDouble(SAMPLE_SHARE, 0), MOST_BYTES_PER_RANGE);
        return StreamSampler.take(
                range.open(spec, conf), quota, Math.max(share, LEAST_BYTES_PER_RANGE), context::progress);
    }
}
