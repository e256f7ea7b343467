package org.totalsort.hadoop.engine;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Reducer;
import org.totalsort.hadoop.job.Submission;
import org.totalsort.hadoop.task.HadoopTask;
import org.totalsort.hadoop.task.Serialized;
import org.totalsort.hadoop.task.TaskFiles;
import org.totalsort.spi.SortTasks;

/** Brings a part its blocks, which the framework has sorted by their numbers. */
final class SortReducer extends Reducer<BytesWritable, BytesWritable, String, ByteBuffer> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
        SortTasks.BlockSource blocks = sink -> HadoopTask.unchecked(() -> {
            boolean more = context.nextKeyValue();
            if (more) {
                ByteBuffer key = ByteBuffer.wrap(context.getCurrentKey().getBytes());
                sink.accept(
                        key.getInt(),
                        key.getLong(),
                        context.getCurrentValue().getBytes(),
                        context.getCurrentValue().getLength());
            }
            return more;
        });
        Submission.runTask(context, () -> {
            HadoopTask task = new HadoopTask(context, new AtomicLong());
            SortTasks tasks = Serialized.tasksOf(context.getConfiguration(), SortTasks.class);
            byte[] report = tasks.sort(task.part(), task, blocks, TaskFiles.open(task.partName(), context::write));
            TaskFiles.report(task.part(), report, context);
            task.correctOutputRecords();
        });
    }
}
