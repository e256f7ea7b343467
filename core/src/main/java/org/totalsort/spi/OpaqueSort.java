package org.totalsort.spi;

import java.util.List;
import org.totalsort.model.Manifest;
import org.totalsort.model.Order;
import org.totalsort.model.Sampling;
import org.totalsort.storage.Source;

/**
 * A sort of records that only the engine can read.
 *
 * @param inputs files that tasks reach
 * @param order the direction, and what becomes of ties
 * @param sampling how split points are sampled
 * @param spread whether a key may span parts
 */
public record OpaqueSort(List<Source> inputs, Order order, Sampling sampling, boolean spread) {
    /**
     * What it did.
     *
     * @param parts what was written
     * @param recordsIn the records that were read
     * @param recordsSorted the records that reached a part, dropped duplicates too
     * @param partitionFile the content of the partition file
     */
    public record Result(List<Manifest.Part> parts, long recordsIn, long recordsSorted, byte[] partitionFile) {}
}
