package org.totalsort.sort;

import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.totalsort.output.Batch;
import org.totalsort.output.Sink;
import org.totalsort.storage.Failures;

/**
 * Passes batches to a sink in order, although they are finished out of order. Whoever finishes the batch that is due
 * writes it, and any that waited behind it, while the other workers go on.
 */
final class OrderedWriter {
    private final Sink sink;
    private final Batch[] ring;
    private final boolean[] ready;
    private long written;
    private boolean writing;

    /** About this many {@code threads} write to the sink. */
    OrderedWriter(Sink sink, int threads) {
        this.sink = sink;
        ring = Stream.generate(sink::newBatch).limit(2L * threads).toArray(Batch[]::new);
        ready = new boolean[ring.length];
    }

    /** How many batches can have been acquired and not yet written. */
    int mostUnwritten() {
        return ring.length;
    }

    /** The number of the next batch, once all earlier ones have been published. */
    synchronized long next() {
        return written;
    }

    /** An empty batch for the given place in the output, as soon as one is free. */
    synchronized Batch acquire(long number) {
        while (number - written >= ring.length) {
            try {
                wait();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw Failures.cancelled();
            }
        }
        ring[slot(number)].clear();
        return ring[slot(number)];
    }

    void publish(long number) {
        for (Batch due = startWriting(number); due != null; due = nextDue()) {
            sink.write(due);
        }
    }

    private synchronized @Nullable Batch startWriting(long number) {
        ready[slot(number)] = true;
        if (writing || number != written) {
            return null;
        }
        writing = true;
        return ring[slot(number)];
    }

    private synchronized @Nullable Batch nextDue() {
        ready[slot(written++)] = false;
        notifyAll();
        writing = ready[slot(written)];
        return writing ? ring[slot(written)] : null;
    }

    private int slot(long number) {
        return (int) (number % ring.length);
    }
}
