package org.totalsort.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.charset.Charset;
import java.util.List;
import org.totalsort.bytes.Buffer;
import org.totalsort.codec.Compressor;
import org.totalsort.format.Schema;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Codec;
import org.totalsort.model.SortException;
import org.totalsort.parts.PartsCommit;
import org.totalsort.read.Dataset;
import org.totalsort.tabix.Stretch;
import org.totalsort.tabix.TabixFile;

/**
 * What output looks like.
 *
 * @param schema the records and their header
 * @param counted whether a run of equal records is written once, after its count
 * @param charset what text is turned into from UTF-8
 * @param codec the compression
 * @param indexed whether each file gets a tabix index
 */
public record OutputEncoding(Schema schema, boolean counted, Charset charset, Codec codec, boolean indexed) {
    public OutputEncoding(Schema schema, boolean counted, Charset charset, Codec codec) {
        this(schema, counted, charset, codec, false);
    }

    /** The index of a file that has these stretches. */
    public TabixFile indexOf(List<Stretch> stretches) {
        return new TabixFile(requireNonNull(schema.order().format().preset()), stretches, schema.header());
    }
    /** What a job makes of this input. */
    public static OutputEncoding of(JobSpec spec, Dataset dataset) {
        if (spec.mode().indexes() && !dataset.charset().equals(UTF_8)) {
            throw new SortException(SortException.Kind.INPUT, "tabix cannot read UTF-16; save the input as UTF-8");
        }
        boolean counts = spec.mode().counts();
        return new OutputEncoding(
                counts ? dataset.schema().counted() : dataset.schema(),
                counts,
                dataset.charset(),
                spec.codec(),
                spec.mode().indexes());
    }

    /** Whether only the first record of each group is written. */
    public boolean joinsGroups() {
        return schema.layout().grouped() && (counted || schema.dropsDuplicates());
    }

    public PartsCommit partsCommit() {
        return new PartsCommit(schema.order(), schema, counted);
    }

    /** Records as they are, to be read again by the engine. */
    public static OutputEncoding plain(Schema schema) {
        return new OutputEncoding(schema, false, UTF_8, Codec.NONE);
    }

    /** Whether records go out as they are. */
    boolean isPlain() {
        return codec == Codec.NONE && charset.equals(UTF_8);
    }

    /** Appends the form that {@code plain} has in a file. Such forms can be joined. */
    public void encode(Buffer plain, Buffer out) {
        Buffer text = charset.equals(UTF_8)
                ? plain
                : Buffer.of(new String(plain.array(), 0, plain.length(), UTF_8).getBytes(charset));
        if (codec == Codec.NONE) {
            out.write(text.array(), 0, text.length());
        } else {
            Compressor.compress(codec, text.array(), text.length(), out);
        }
    }

    /** What a file starts with.  */
    public byte[] prologue() {
        Buffer encoded = new Buffer();
        encode(Buffer.of(schema.header()), encoded);
        return encoded.toByteArray();
    }

    /** What a file of this many records ends with. */
    public byte[] epilogue(long records) {
        return codec == Codec.NONE
                ? new byte[0]
                : Compressor.trailer(codec, records == 0 && schema.header().length == 0);
    }
}
