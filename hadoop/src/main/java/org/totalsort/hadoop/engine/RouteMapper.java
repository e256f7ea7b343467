package org.totalsort.hadoop.engine;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.totalsort.hadoop.job.Submission;
import org.totalsort.partition.PartClassifier;
import org.totalsort.parts.PartitionFile;
import org.totalsort.runtime.JobContext;
import org.totalsort.sort.BlockRouter;
import org.totalsort.sort.RecordCounts;
import org.totalsort.storage.LocalLocation;

/**
 * Routes records through the trie into blocks, and emits (part, split, block number) to block. The framework then sorts
 * thousands of keys in place of millions, and each reducer receives its records in input order.
 */
final class RouteMapper extends Mapper<Range, AtomicLong, BytesWritable, BytesWritable> {
    static final String PARTITION_FILE = "totalsort.partition.file";

    private long blocks;

    /** Sends a block to the part that its key starts with. */
    static final class ByPart extends Partitioner<BytesWritable, BytesWritable> {
        @Override
        public int getPartition(BytesWritable key, BytesWritable block, int parts) {
            return ByteBuffer.wrap(key.getBytes()).getInt();
        }
    }

    @Override
    public void run(Context context) throws IOException, InterruptedException {
        Submission.runTask(context, () -> {
            Configuration conf = context.getConfiguration();
            TaskSpec spec = TaskSpec.readFrom(conf);
            // On a cluster this is the name of the link that the distributed cache makes.
            PartitionFile points =
                    PartitionFile.read(new LocalLocation(java.nio.file.Path.of(conf.get(PARTITION_FILE))).file());
            PartClassifier parts = spec.positions() == null
                    ? PartClassifier.keepingKeysWhole(points.resolve(spec.schema(), PartitionFile.NAME))
                    : PartClassifier.spreading(points.items(spec.schema(), PartitionFile.NAME), spec.positions());
            spec.work(context, job -> routeAll(context, spec, parts, job));
            List<String> columns = spec.schema().columnNames();
            for (String seen : spec.schema().seenColumns()) {
                context.getCounter(Count.COLUMNS_SEEN, Integer.toString(columns.indexOf(seen)))
                        .increment(1);
            }
        });
    }

    private long routeAll(Context context, TaskSpec spec, PartClassifier parts, JobContext job) {
        int split = ((RangeSplit) context.getInputSplit()).ordinal();
        while (Unchecked.call(context::nextKeyValue)) {
            Range range = Unchecked.call(context::getCurrentKey);
            AtomicLong position = Unchecked.call(context::getCurrentValue);
            RecordCounts counts = BlockRouter.route(
                    range.open(spec, context.getConfiguration()),
                    offsets -> parts.at(item -> range.position() + offsets.applyAsLong(item)),
                    job,
                    (part, block) -> {
                        byte[] key = ByteBuffer.allocate(16)
                                .putInt(part)
                                .putInt(split)
                                .putLong(blocks++)
                                .array();
                        position.addAndGet(block.length());
                        Unchecked.run(() -> context.write(
                                new BytesWritable(key), new BytesWritable(block.array(), block.length())));
                    });
            Count.RECORDS_IN.add(context, counts.records());
            Count.BYTES_IN.add(context, counts.bytes());
            // Hadoop has counted the range as one record.
            context.getCounter(TaskCounter.MAP_INPUT_RECORDS).increment(counts.records() - 1);
        }
        return blocks;
    }
}
