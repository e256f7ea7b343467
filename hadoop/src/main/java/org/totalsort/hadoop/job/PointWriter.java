package org.totalsort.hadoop.job;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;

/** Writes split points of any key class, in the form that Hadoop's partitioner reads. */
public final class PointWriter {
    private PointWriter() {}

    /** Closing the writer leaves {@code out} open. */
    public static SequenceFile.Writer open(FSDataOutputStream out, Class<?> keyClass, Configuration conf)
            throws IOException {
        return SequenceFile.createWriter(
                conf,
                SequenceFile.Writer.stream(out),
                SequenceFile.Writer.keyClass(keyClass),
                SequenceFile.Writer.valueClass(NullWritable.class),
                SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE));
    }
}
