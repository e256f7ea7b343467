package org.totalsort.hadoop.engine;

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
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.totalsort.hadoop.job.Scratch;

/** Hands map tasks the splits that the client planned. The tasks read the ranges themselves, a chunk at a time, and
 * say in the value how far they have come. */
final class RangeInput extends InputFormat<Range, AtomicLong> {
    private static final String SPLITS_FILE = "totalsort.splits";

    static void configure(Job job, List<RangeSplit> splits, Scratch scratch) throws IOException {
        Path file = scratch.path("splits");
        try (FSDataOutputStream out = scratch.fileSystem().create(file)) {
            out.writeInt(splits.size());
            for (RangeSplit split : splits) {
                split.write(out);
            }
        }
        Path[] remote = splits.stream()
                .flatMap(split -> split.ranges().stream())
                .map(Range::uri)
                .filter(uri -> !"file".equals(uri.getScheme()))
                .distinct()
                .map(Path::new)
                .toArray(Path[]::new);
        TokenCache.obtainTokensForNamenodes(job.getCredentials(), remote, job.getConfiguration());
        job.getConfiguration().set(SPLITS_FILE, file.toString());
        job.setInputFormatClass(RangeInput.class);
    }

    @Override
    public List<InputSplit> getSplits(JobContext context) throws IOException {
        Path file = new Path(context.getConfiguration().get(SPLITS_FILE));
        List<InputSplit> splits = new ArrayList<>();
        try (FSDataInputStream in =
                Scratch.withoutChecksumFiles(file, context.getConfiguration()).open(file)) {
            for (int count = in.readInt(); count > 0; count--) {
                RangeSplit split = new RangeSplit();
                split.readFields(in);
                splits.add(split);
            }
        }
        return splits;
    }

    @Override
    public RecordReader<Range, AtomicLong> createRecordReader(InputSplit split, TaskAttemptContext context) {
        List<Range> ranges = ((RangeSplit) split).ranges();
        long total = Math.max(((RangeSplit) split).getLength(), 1);
        return new RecordReader<>() {
            private final AtomicLong position = new AtomicLong();
            private int current = -1;
            private long before;

            @Override
            public void initialize(InputSplit same, TaskAttemptContext task) {}

            @Override
            public boolean nextKeyValue() {
                before += current < 0 ? 0 : ranges.get(current).weight();
                position.set(0);
                return ++current < ranges.size();
            }

            @Override
            public Range getCurrentKey() {
                return ranges.get(current);
            }

            @Override
            public AtomicLong getCurrentValue() {
                return position;
            }

            @Override
            public float getProgress() {
                return Math.min((float) (before + position.get()) / (float) total, 1);
            }

            @Override
            public void close() {}
        };
    }
}
