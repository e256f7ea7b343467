package org.totalsort.hadoop.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;
import org.totalsort.hadoop.job.Submission;
import org.totalsort.model.Codec;
import org.totalsort.model.Manifest;
import org.totalsort.model.Printable;
import org.totalsort.parts.ManifestFile;

/** Writes one part with the input's classes and compression. */
final class SequenceReducer extends Reducer<BytesWritable, Writable, String, PartOutput.Content> {
    static final String UNIQUE = "totalsort.sequence.unique";

    private long records;
    private @Nullable String first;

    @Override
    public void run(Context context) throws IOException, InterruptedException {
        Configuration conf = context.getConfiguration();
        SequenceHeader header = SequenceHeader.readFrom(conf);
        Writable key = (Writable) ReflectionUtils.newInstance(header.load(header.keyClass(), conf), conf);
        String name =
                ManifestFile.partName(context.getTaskAttemptID().getTaskID().getId(), Codec.NONE);
        Submission.runTask(
                context,
                () -> context.write(name, part -> {
                    CheckedOutputStream checked = new CheckedOutputStream(part, new CRC32C());
                    FSDataOutputStream out = new FSDataOutputStream(checked, null);
                    try (SequenceFile.Writer writer = SequenceFile.createWriter(
                            conf,
                            SequenceFile.Writer.stream(out),
                            SequenceFile.Writer.keyClass(key.getClass()),
                            SequenceFile.Writer.valueClass(header.load(header.valueClass(), conf)),
                            SequenceFile.Writer.compression(header.compression(), header.newCodec(conf)))) {
                        append(context, key, writer);
                    }
                    Count.RECORDS_OUT.add(context, records);
                    String last = records == 0
                            ? null
                            : Printable.excerpt(key.toString().getBytes(UTF_8));
                    return new PartOutput.Written(
                            new Manifest.Part(
                                    name,
                                    records,
                                    out.getPos(),
                                    out.getPos(),
                                    checked.getChecksum().getValue(),
                                    first,
                                    last),
                            0);
                }));
    }

    private void append(Context context, Writable key, SequenceFile.Writer writer)
            throws IOException, InterruptedException {
        boolean unique = context.getConfiguration().getBoolean(UNIQUE, false);
        DataInputBuffer serialized = new DataInputBuffer();
        while (context.nextKey()) {
            long inGroup = 0;
            for (Writable value : context.getValues()) {
                if (inGroup++ == 0 || !unique) {
                    serialized.reset(
                            context.getCurrentKey().getBytes(),
                            context.getCurrentKey().getLength());
                    key.readFields(serialized);
                    writer.append(key, value);
                    first = records++ == 0 ? Printable.excerpt(key.toString().getBytes(UTF_8)) : first;
                }
            }
            Count.RECORDS_SORTED.add(context, inGroup);
        }
    }
}
