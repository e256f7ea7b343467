package org.totalsort.spi;

import java.nio.file.Path;
import java.util.List;
import org.totalsort.storage.LocalLocation;

/**
 * What a job may use of this machine.
 *
 * @param memoryBytes the memory budget, or 0 for a share of the heap
 * @param threads the number of workers, or 0 for one a core
 * @param temporaryDirectories where to spill, or none for the system's directory
 * @param compressesSpills whether temporary files are compressed
 * @param encryptsSpills whether they are encrypted
 */
public record Resources(
        long memoryBytes,
        int threads,
        List<Path> temporaryDirectories,
        boolean compressesSpills,
        boolean encryptsSpills) {
    public static final Resources DEFAULT = new Resources(0, 0, List.of(), false, false);

    public Resources encrypted(boolean value) {
        return new Resources(memoryBytes, threads, temporaryDirectories, compressesSpills, value);
    }

    public int threadCount() {
        return threads > 0 ? threads : Runtime.getRuntime().availableProcessors();
    }

    public List<Path> directories() {
        return temporaryDirectories.isEmpty() ? List.of(LocalLocation.temporaryDirectory()) : temporaryDirectories;
    }
}
