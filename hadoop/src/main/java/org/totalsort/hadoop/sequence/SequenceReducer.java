package org.totalsort.hadoop.sequence;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.util.ReflectionUtils;
import org.totalsort.hadoop.job.Submission;
import org.totalsort.hadoop.task.HadoopTask;
import org.totalsort.hadoop.task.TaskFiles;
import org.totalsort.model.Manifest;
import org.totalsort.model.Printable;
import org.totalsort.spi.TaskContext;

/** Writes one part with the input's classes and compression. */
final class SequenceReducer extends Reducer<BytesWritable, Writable, String, ByteBuffer> {
    static final String UNIQUE = "totalsort.sequence.unique";

    private static final int BUFFER_BYTES = 64 << 10;

    private long records;
    private String first = "";

    @Override
    public void run(Context context) throws IOException, InterruptedException {
        Configuration conf = context.getConfiguration();
        SequenceHeader header = SequenceHeader.readFrom(conf);
        Writable key = (Writable) ReflectionUtils.newInstance(header.load(header.keyClass(), conf), conf);
        HadoopTask task = new HadoopTask(context, new AtomicLong());
        Submission.runTask(context, () -> {
            CheckedOutputStream checked =
                    new CheckedOutputStream(TaskFiles.open(task.partName(), context::write), new CRC32C());
            FSDataOutputStream out = new FSDataOutputStream(new BufferedOutputStream(checked, BUFFER_BYTES), null);
            try (out;
                    SequenceFile.Writer writer = SequenceFile.createWriter(
                            conf,
                            SequenceFile.Writer.stream(out),
                            SequenceFile.Writer.keyClass(key.getClass()),
                            SequenceFile.Writer.valueClass(header.load(header.valueClass(), conf)),
                            SequenceFile.Writer.compression(header.compression(), header.newCodec(conf)))) {
                task.count(TaskContext.Figure.RECORDS_SORTED, append(context, key, writer));
            }
            task.count(TaskContext.Figure.RECORDS_OUT, records);
            DataOutputBuffer report = new DataOutputBuffer();
            report.writeUTF(task.partName());
            report.writeLong(records);
            report.writeLong(out.getPos());
            report.writeLong(checked.getChecksum().getValue());
            report.writeUTF(first);
            report.writeUTF(records == 0 ? "" : describe(key));
            TaskFiles.report(task.part(), Arrays.copyOf(report.getData(), report.getLength()), context);
            task.correctOutputRecords();
        });
    }

    /** The part that a reducer's report describes. */
    static Manifest.Part partOf(byte[] report) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(report));
        String name = in.readUTF();
        long records = in.readLong();
        long bytes = in.readLong();
        return new Manifest.Part(
                name,
                records,
                bytes,
                bytes,
                in.readLong(),
                records == 0 ? null : in.readUTF(),
                records == 0 ? null : in.readUTF());
    }

    private static String describe(Writable key) {
        return Printable.excerpt(key.toString().getBytes(UTF_8));
    }

    /** Returns how many records it received. */
    private long append(Context context, Writable key, SequenceFile.Writer writer)
            throws IOException, InterruptedException {
        boolean unique = context.getConfiguration().getBoolean(UNIQUE, false);
        DataInputBuffer serialized = new DataInputBuffer();
        long received = 0;
        while (context.nextKey()) {
            long inGroup = 0;
            for (Writable value : context.getValues()) {
                if (inGroup++ == 0 || !unique) {
                    serialized.reset(
                            context.getCurrentKey().getBytes(),
                            context.getCurrentKey().getLength());
                    key.readFields(serialized);
                    writer.append(key, value);
                    first = records++ == 0 ? describe(key) : first;
                }
            }
            received += inGroup;
        }
        return received;
    }
}
