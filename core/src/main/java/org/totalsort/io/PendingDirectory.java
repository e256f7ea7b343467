package org.totalsort.io;

import org.totalsort.model.SortException;

/** A directory being filled. Its files appear on {@link #commit}; closing it before that removes them all. */
public interface PendingDirectory extends AutoCloseable {
    String SUCCESS = "_SUCCESS";

    /** Where files wait for the commit, here as in Hadoop. The same for every job, so that two cannot claim one target. */
    String STAGING = "_temporary";

    /** The file that claims a directory which tasks write into. */
    String CLAIM = "_running";

    /** Refuses a directory that a job is still writing, or was killed in. */
    static void requireFinished(Location directory) {
        if (!directory.child(SUCCESS).exists()
                && (directory.child(STAGING).exists() || directory.child(CLAIM).exists())) {
            throw new SortException(
                    SortException.Kind.INPUT,
                    directory.name() + " has no _SUCCESS: its job is still running, or did not finish");
        }
    }

    PendingFile createFile(String name);

    /** Makes the files durable and visible, and then adds {@link #SUCCESS}. */
    void commit();

    @Override
    void close();
}
