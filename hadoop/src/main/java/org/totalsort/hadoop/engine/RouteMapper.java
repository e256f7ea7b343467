package org.totalsort.hadoop.engine;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.totalsort.hadoop.job.Submission;
import org.totalsort.hadoop.task.HadoopTask;
import org.totalsort.hadoop.task.Serialized;
import org.totalsort.spi.SortTasks;
import org.totalsort.spi.Split;

/** Routes a split, and emits each block under its part and its number. */
final class RouteMapper extends Mapper<Split, AtomicLong, BytesWritable, BytesWritable> {
    /** Sends a block to the part that its key starts with. */
    static final class ByPart extends Partitioner<BytesWritable, BytesWritable> {
        @Override
        public int getPartition(BytesWritable key, BytesWritable block, int parts) {
            return ByteBuffer.wrap(key.getBytes()).getInt();
        }
    }

    @Override
    protected void map(Split split, AtomicLong done, Context context) throws IOException, InterruptedException {
        SortTasks.BlockSink shuffle = (part, number, bytes, length) -> HadoopTask.unchecked(() -> {
            byte[] key = ByteBuffer.allocate(Integer.BYTES + Long.BYTES)
                    .putInt(part)
                    .putLong(number)
                    .array();
            context.write(new BytesWritable(key), new BytesWritable(bytes, length));
            return key;
        });
        Submission.runTask(
                context,
                () -> Serialized.tasksOf(context.getConfiguration(), SortTasks.class)
                        .route(split, new HadoopTask(context, done), shuffle));
    }
}
