package org.totalsort.storage;

import java.util.List;

/** A directory being filled. It is finished on {@link #commit}; closing it before that removes this job's files only. */
public interface PendingDirectory extends AutoCloseable {
    String SUCCESS = "_SUCCESS";

    /** Where files wait for the commit, here as in Hadoop. */
    String STAGING = "_temporary";

    /** What the name of a file starts with that claims a directory which tasks write into. */
    String CLAIM = "_running";

    /** Where tasks may leave other files, which go when the job ends. Some committers would skip a hidden name. */
    String NOTES = "totalsort-notes";

    /** Thread-safe. */
    PendingFile createFile(String name);

    /** Returns the directory into which tasks are to write the files of these names, which then count as this job's. */
    Location delegate(List<String> names);

    /** Makes the files durable and visible, and then adds {@link #SUCCESS}. */
    void commit();

    @Override
    void close();
}
