package org.totalsort.cluster;

import java.nio.ByteBuffer;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.ItemList;
import org.totalsort.format.RecordKeys;
import org.totalsort.format.Schema;
import org.totalsort.partition.Sample;
import org.totalsort.partition.StreamSampler;
import org.totalsort.spi.SampleTask;
import org.totalsort.spi.Split;
import org.totalsort.spi.TaskContext;

/**
 * Samples a split by reading all of it. A range gets its share of the records, and of the client's memory, by its size.
 *
 * @param spec a {@link TaskSpec}
 */
record RangeSampleTask(byte[] spec, double samplesPerByte, double memoryPerByte) implements SampleTask {
    private static final long LEAST_BYTES_PER_RANGE = 16 << 10;
    private static final long MOST_BYTES_PER_RANGE = 64 << 20;

    /** Compressed files of one size can hold very different amounts. */
    private static final int LEAST_SAMPLES_PER_RANGE = 100;

    /** Each record follows its length, its position and its weight. */
    private static final int PREFIX_BYTES = Integer.BYTES + 2 * Long.BYTES;

    @Override
    public byte[] sample(Split split, TaskContext task) {
        TaskSpec taskSpec = TaskSpec.parse(spec);
        Buffer drawn = new Buffer();
        return taskSpec.run(task, context -> {
            for (Range range : ((RangeSplit) split).ranges()) {
                double bytes = (double) range.fileBytes();
                Sample sample = StreamSampler.take(
                        range.open(taskSpec, task, context.space()),
                        (int) Math.max(bytes * samplesPerByte, LEAST_SAMPLES_PER_RANGE),
                        Math.max((long) Math.min(bytes * memoryPerByte, MOST_BYTES_PER_RANGE), LEAST_BYTES_PER_RANGE),
                        () -> task.advance(0));
                for (int item = 0; item < sample.items().count(); item++) {
                    byte[] record = sample.items().copyOfRecord(item);
                    drawn.write(ByteBuffer.allocate(PREFIX_BYTES)
                            .putInt(record.length)
                            .putLong(range.position() + sample.position(item))
                            .putLong(sample.weight(item))
                            .array());
                    drawn.write(record);
                }
                task.advance(range.fileBytes());
            }
            return drawn.toByteArray();
        });
    }

    /** Adds what a task has drawn. */
    static void addTo(Sample sample, byte[] drawn, Schema schema) {
        RecordKeys keys = schema.newKeys();
        ItemList item = new ItemList(schema.layout());
        for (ByteBuffer rest = ByteBuffer.wrap(drawn); rest.hasRemaining(); item.clear()) {
            byte[] record = new byte[rest.getInt()];
            long position = rest.getLong();
            long weight = rest.getLong();
            rest.get(record);
            keys.addRecord(record, item);
            sample.add(item.items(), 0, position, weight);
        }
    }
}
