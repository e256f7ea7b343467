package org.totalsort.io;

/** A directory being filled. Its files appear on {@link #commit}; closing it before that removes them all. */
public interface PendingDirectory extends AutoCloseable {
    String SUCCESS = "_SUCCESS";

    PendingFile createFile(String name);

    /** Makes the files durable and visible, and then adds {@link #SUCCESS}. */
    void commit();

    @Override
    void close();
}
