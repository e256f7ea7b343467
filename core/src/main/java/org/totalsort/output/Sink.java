package org.totalsort.output;

/** Where batches go, in order and one at a time. */
public interface Sink {
    Batch newBatch();

    void write(Batch batch);

    long records();

    /** The size of the records written, before compression. */
    long bytes();
}
