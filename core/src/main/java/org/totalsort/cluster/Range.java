package org.totalsort.cluster;

import java.io.Serializable;
import java.net.URI;
import java.nio.charset.Charset;
import java.util.List;
import org.totalsort.codec.Compression;
import org.totalsort.codec.InputEncoding;
import org.totalsort.read.Dataset;
import org.totalsort.read.RecordInput;
import org.totalsort.runtime.ReadLimits;
import org.totalsort.runtime.TempSpace;
import org.totalsort.spi.TaskContext;
import org.totalsort.storage.Source;

/**
 * Whole records of one input.
 *
 * @param uri where the file is
 * @param name what messages call it
 * @param layers how it is compressed
 * @param start where the records start in its content
 * @param end where they end, or {@link Source#STREAM} for all of a file that cannot be divided
 * @param position where they start when all inputs are counted through
 * @param fileBytes their size in the file
 */
record Range(URI uri, String name, List<Compression> layers, long start, long end, long position, long fileBytes)
        implements Serializable {
    /** A guess at how much compressed input holds. */
    private static final int COMPRESSION_RATIO = 4;

    long contentBytes() {
        return fileBytes * (end == Source.STREAM ? COMPRESSION_RATIO : 1);
    }

    Dataset open(TaskSpec spec, TaskContext task, TempSpace space) {
        Source file = task.locate(uri, name).file();
        Charset charset = spec.inputCharset();
        RecordInput input = end == Source.STREAM
                ? RecordInput.ofRest(
                        file, start, new InputEncoding(layers, charset, 0), new ReadLimits(space, Long.MAX_VALUE))
                : RecordInput.ofRange(file, start, end);
        return Dataset.of(List.of(input), spec.schema(), charset);
    }
}
