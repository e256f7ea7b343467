package org.totalsort.output;

/** Where batches go, in order and one at a time. */
public interface Sink {
    Batch newBatch();

    void write(Batch batch);

    /** Whether others see the output as it is made. They may then overwrite or delete the input, as GNU sort allows. */
    default boolean isWatched() {
        return false;
    }

    long records();

    /** The size of the records written, before compression. */
    long bytes();
}
