package org.totalsort.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.totalsort.model.SortException;

/** The directories for temporary files, which are used in turn. Thread-safe. */
public final class TempSpace {
    private final List<Path> directories;
    private final boolean compressed;
    private final AtomicInteger turn = new AtomicInteger();
    private final AtomicLong written = new AtomicLong();
    private volatile String need = "the sort needs about as much space as its input";

    public TempSpace(List<Path> directories, boolean compressed) {
        this.directories = directories;
        this.compressed = compressed;
    }

    /** Refuses a directory that cannot be used, before any work depends on it. */
    public static void check(Path directory) {
        if (!Files.isDirectory(directory) || !Files.isWritable(directory)) {
            throw new SortException(
                    SortException.Kind.OUTPUT, "-T " + directory + " is not a directory that can be written to");
        }
    }

    public int directoryCount() {
        return directories.size();
    }

    public SpillFile newFile() {
        return new SpillFile(directories.get(turn.getAndIncrement() % directories.size()), compressed, need);
    }

    public void countWritten(long bytes) {
        written.addAndGet(bytes);
    }

    public long written() {
        return written.get();
    }

    /** Notes that {@code likely} bytes will be spilled, and refuses at once if even {@code certain} bytes do not fit. */
    public void expect(long likely, long certain) {
        need = "the sort needs about " + mebibytes(likely);
        if (compressed || certain <= 0) {
            return;
        }
        long free = 0;
        for (Path directory : directories) {
            try {
                free += Files.getFileStore(directory).getUsableSpace();
            } catch (IOException unknown) {
                return;
            }
        }
        if (free < certain) {
            String names = directories.stream().map(Path::toString).collect(Collectors.joining(" and "));
            throw new SortException(
                    SortException.Kind.OUTPUT,
                    "not enough space for temporary files in " + names + ": " + need + " and " + mebibytes(free)
                            + " are free; choose a directory with -T, or raise -S");
        }
    }

    private static String mebibytes(long bytes) {
        return ((bytes + (1 << 20) - 1) >> 20) + " MiB";
    }
}
