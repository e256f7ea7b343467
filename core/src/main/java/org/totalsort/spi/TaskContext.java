package org.totalsort.spi;

import java.net.URI;
import org.totalsort.storage.Location;

/** What an engine gives a running task. Any of the task's threads may call it. */
public interface TaskContext {
    Resources resources();

    /** The file that the client knows under this URI, and that messages are to call {@code name}. */
    Location locate(URI uri, String name);

    /** Says that the task is alive, and has dealt with about this many more bytes. */
    void advance(long bytes);

    /** Adds to a figure that the engine may show. No result depends on it. */
    void count(Figure figure, long amount);

    /** What tasks count, in real records and bytes. */
    enum Figure {
        RECORDS_IN,
        BYTES_IN,
        RECORDS_SORTED,
        RECORDS_OUT,
        BYTES_OUT,
        BYTES_SPILLED
    }
}
