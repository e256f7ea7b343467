package org.totalsort.hadoop.engine;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.totalsort.codec.Compression;
import org.totalsort.codec.InputEncoding;
import org.totalsort.model.Printable;
import org.totalsort.read.Dataset;
import org.totalsort.read.RecordInput;
import org.totalsort.storage.Source;

/**
 * Whole records of one input.
 *
 * @param uri where the file is
 * @param name what messages call it
 * @param encoding how its bytes become its content
 * @param start where the records start in its content
 * @param end where they end, or {@link Source#STREAM} for all of a file that cannot be divided
 * @param position where they start when all inputs are counted through
 * @param weight their size in the file
 */
record Range(URI uri, String name, InputEncoding encoding, long start, long end, long position, long weight) {
    Dataset open(TaskSpec spec, Configuration conf) {
        Source file = HadoopCluster.locate(uri, name, conf).file();
        Charset charset = spec.shape().charset();
        RecordInput body = end == Source.STREAM
                ? RecordInput.ofRest(file, start, encoding, spec.readLimits())
                : RecordInput.ofRange(file, start, end);
        return Dataset.of(List.of(body), spec.schema(), charset);
    }

    void write(DataOutput out) throws IOException {
        Text.writeString(out, uri.toString());
        Text.writeString(out, Printable.of(name));
        WritableUtils.writeStringArray(
                out, encoding.layers().stream().map(Compression::name).toArray(String[]::new));
        Text.writeString(out, encoding.charset().name());
        for (long number : new long[] {start, end, position, weight}) {
            out.writeLong(number);
        }
    }

    static Range read(DataInput in) throws IOException {
        return new Range(
                URI.create(Text.readString(in)),
                Text.readString(in),
                new InputEncoding(
                        Arrays.stream(WritableUtils.readStringArray(in))
                                .map(Compression::valueOf)
                                .toList(),
                        Charset.forName(Text.readString(in)),
                        0),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                in.readLong());
    }
}
