package org.totalsort.hadoop.task;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.totalsort.hadoop.job.Scratch;
import org.totalsort.spi.Split;

/** Gives each map task one record: its split, which it reads itself, and a count of bytes that it raises as it goes. */
public final class SplitInput extends InputFormat<Split, AtomicLong> {
    private static final String SPLITS_FILE = "totalsort.splits";

    public static void configure(Job job, List<? extends Split> splits, Scratch scratch) throws IOException {
        Path file = scratch.path("splits");
        try (FSDataOutputStream out = scratch.fileSystem().create(file)) {
            out.writeInt(splits.size());
            for (int index = 0; index < splits.size(); index++) {
                new PlannedSplit(index, splits.get(index)).write(out);
            }
        }
        job.getConfiguration().set(SPLITS_FILE, file.toString());
        job.setInputFormatClass(SplitInput.class);
    }

    @Override
    public List<InputSplit> getSplits(JobContext context) throws IOException {
        Path file = new Path(context.getConfiguration().get(SPLITS_FILE));
        List<InputSplit> splits = new ArrayList<>();
        try (FSDataInputStream in =
                Scratch.withoutChecksumFiles(file, context.getConfiguration()).open(file)) {
            for (int count = in.readInt(); count > 0; count--) {
                PlannedSplit split = new PlannedSplit();
                split.readFields(in);
                splits.add(split);
            }
        }
        return splits;
    }

    @Override
    public RecordReader<Split, AtomicLong> createRecordReader(InputSplit planned, TaskAttemptContext context)
            throws IOException {
        Split split = ((PlannedSplit) planned).split();
        return new RecordReader<>() {
            private final AtomicLong done = new AtomicLong();
            private int calls;

            @Override
            public void initialize(InputSplit same, TaskAttemptContext task) {}

            @Override
            public boolean nextKeyValue() {
                return calls++ == 0;
            }

            @Override
            public Split getCurrentKey() {
                return split;
            }

            @Override
            public AtomicLong getCurrentValue() {
                return done;
            }

            @Override
            public float getProgress() {
                return Math.min((float) done.get() / (float) Math.max(split.blockBytes(), 1), 1);
            }

            @Override
            public void close() {}
        };
    }
}
