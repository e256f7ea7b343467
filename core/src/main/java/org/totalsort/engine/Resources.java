package org.totalsort.engine;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * What a job may use of this machine.
 *
 * @param memoryBytes the memory budget, or 0 for a share of the heap
 * @param threads the number of workers, or 0 for one a core
 * @param temporaryDirectories where to spill, or none for the system's directory
 * @param compressesSpills whether temporary files are compressed
 */
public record Resources(long memoryBytes, int threads, List<Path> temporaryDirectories, boolean compressesSpills) {
    public static final Resources DEFAULT = new Resources(0, 0, List.of(), false);

    public int threadCount() {
        return threads > 0 ? threads : Runtime.getRuntime().availableProcessors();
    }

    public List<Path> directories() {
        if (!temporaryDirectories.isEmpty()) {
            return temporaryDirectories;
        }
        String fromEnvironment = Objects.toString(System.getenv("TMPDIR"), "");
        return List.of(Path.of(fromEnvironment.isEmpty() ? System.getProperty("java.io.tmpdir") : fromEnvironment));
    }
}
