package org.totalsort.hadoop.engine;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.mapreduce.Mapper;
import org.totalsort.hadoop.job.Submission;
import org.totalsort.hadoop.task.HadoopTask;
import org.totalsort.hadoop.task.PlannedSplit;
import org.totalsort.hadoop.task.Serialized;
import org.totalsort.hadoop.task.TaskFiles;
import org.totalsort.spi.SampleTask;
import org.totalsort.spi.Split;

/** Samples a split, in a job without reducers. */
final class SampleMapper extends Mapper<Split, AtomicLong, String, ByteBuffer> {
    @Override
    protected void map(Split split, AtomicLong done, Context context) throws IOException, InterruptedException {
        Submission.runTask(context, () -> {
            byte[] drawn = Serialized.tasksOf(context.getConfiguration(), SampleTask.class)
                    .sample(split, new HadoopTask(context, done));
            TaskFiles.report(((PlannedSplit) context.getInputSplit()).index(), drawn, context);
        });
    }
}
