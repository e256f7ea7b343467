package org.totalsort.spi;

import java.net.URI;
import java.util.List;
import org.totalsort.model.Manifest;
import org.totalsort.model.SortException;
import org.totalsort.storage.Location;
import org.totalsort.storage.PendingDirectory;

/**
 * Runs one job's tasks on a cluster. A task may be run any number of times, anywhere and at once with itself, as long as
 * exactly one attempt counts. A task's failure is thrown as the {@link SortException} that it threw.
 */
public interface Shuffle extends AutoCloseable {
    /** Told how far the tasks of the splits and those of the parts are, each from 0 to 1. */
    interface Watcher {
        void update(float splits, float parts);
    }

    /**
     * Where the parts go. Other files may be left in its {@link PendingDirectory#NOTES}.
     *
     * @param directory a directory that tasks reach
     * @param parts how many there are
     * @param suffix what their names end in
     * @param isFinal whether the parts stay there, and so must be durable; if not, the client copies them
     */
    record Output(Location directory, int parts, String suffix, boolean isFinal) {}

    Capacity capacity();

    /** A private directory that tasks reach, and that goes when this is closed. */
    Location scratch();

    /** Whether tasks find the same file under this URI as the client does. */
    boolean reaches(URI uri);

    /** Runs the task for each split, and returns the results in the order of the splits. */
    List<byte[]> sample(SampleTask task, List<Split> splits, Watcher watcher);

    /** Routes each split, sorts each part into the file of {@linkplain Manifest.Part#nameOf its name}, and returns the parts' reports in order. */
    List<byte[]> sort(SortTasks tasks, List<Split> splits, Output output, Watcher watcher);

    /** Sorts a format that its provider {@linkplain EngineProvider#reads reads}, by the engine's own means. */
    default OpaqueSort.Result sortOpaque(OpaqueSort sort, Output output, Watcher watcher) {
        throw new SortException(SortException.Kind.OPTIONS, "this engine cannot read that format");
    }

    @Override
    void close();
}
