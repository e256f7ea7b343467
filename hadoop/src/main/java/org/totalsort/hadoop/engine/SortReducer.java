package org.totalsort.hadoop.engine;

import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.totalsort.bytes.Buffer;
import org.totalsort.hadoop.job.Submission;
import org.totalsort.output.FileSink;
import org.totalsort.parts.ManifestFile;
import org.totalsort.sort.RecordCounts;
import org.totalsort.sort.Sorter;
import org.totalsort.storage.PendingFile;

/** Hands the blocks of one part to the embedded engine, which spills if they are larger than the task's memory. */
final class SortReducer extends Reducer<BytesWritable, BytesWritable, String, PartOutput.Content> {
    private boolean drained;

    @Override
    public void run(Context context) throws IOException, InterruptedException {
        Submission.runTask(context, () -> {
            TaskSpec spec = TaskSpec.readFrom(context.getConfiguration());
            String name = ManifestFile.partName(
                    context.getTaskAttemptID().getTaskID().getId(), spec.shape().codec());
            context.write(name, part -> {
                FileSink whole = new FileSink(PendingFile.borrowing(name, part), name, spec.shape(), true);
                FileSink sink = spec.bare() ? whole.bare() : whole;
                RecordCounts counts = spec.work(context, job -> {
                    RecordCounts sorted = new Sorter(job, spec.shape())
                            .sortPacked(packed -> appendBlock(context, packed), spec.partBytes(), sink);
                    Count.BYTES_SPILLED.add(context, job.space().written());
                    return sorted;
                });
                Count.RECORDS_SORTED.add(context, counts.records());
                Count.RECORDS_OUT.add(context, sink.records());
                Count.BYTES_OUT.add(context, sink.bytes());
                // Hadoop counts the whole part as one record.
                context.getCounter(TaskCounter.REDUCE_OUTPUT_RECORDS).increment(sink.records() - 1);
                sink.finish();
                return new PartOutput.Written(sink.describe(context.getNumReduceTasks()), sink.longestRecord());
            });
        });
    }

    private boolean appendBlock(Context context, Buffer packed) {
        drained = drained || !Unchecked.call(context::nextKeyValue);
        if (!drained) {
            BytesWritable block = Unchecked.call(context::getCurrentValue);
            packed.write(block.getBytes(), 0, block.getLength());
        }
        return !drained;
    }
}
