package org.totalsort.hadoop.sequence;

import java.net.URI;
import java.util.List;
import org.totalsort.spi.Split;

/**
 * The records of a SequenceFile from the first sync mark after {@code start} to the first after {@code end}.
 *
 * @param name what messages call the file
 * @param file its place among the inputs
 */
record SequenceSplit(URI uri, String name, int file, long fileBytes, long start, long end, List<String> hosts)
        implements Split {
    @Override
    public long bytes() {
        return end - start;
    }

    @Override
    public long blockBytes() {
        return bytes();
    }
}
