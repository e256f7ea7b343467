package org.totalsort.runtime;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.SortException;

/** The directories for temporary files, which are used in turn and not looked at before that. Thread-safe. */
public final class TempSpace implements AutoCloseable {
    private final List<Path> directories;
    private final boolean compressed;
    private final @Nullable SpillCipher cipher;
    private final AtomicInteger turn = new AtomicInteger();
    private final AtomicLong written = new AtomicLong();
    private final List<SpillFile> spoolFiles = new ArrayList<>();
    private volatile long needed;

    public TempSpace(List<Path> directories, boolean compressed, boolean encrypted) {
        this.directories = directories;
        this.compressed = compressed;
        cipher = encrypted ? new SpillCipher() : null;
    }

    public int directoryCount() {
        return directories.size();
    }

    public SpillFile newFile() {
        return new SpillFile(directories.get(Math.floorMod(turn.getAndIncrement(), directories.size())), this);
    }

    /** A temporary file that lasts until this is closed. Spools share descriptors. */
    public Spool newSpool(String name, int heldBytes) {
        return new Spool(name, heldBytes, this::spoolFile);
    }

    private synchronized SpillFile spoolFile(int block) {
        while (spoolFiles.size() <= block % directories.size()) {
            spoolFiles.add(newFile());
        }
        return spoolFiles.get(block % directories.size());
    }

    boolean isCompressed() {
        return compressed;
    }

    @Nullable
    SpillCipher cipher() {
        return cipher;
    }

    void countWritten(long bytes) {
        written.addAndGet(bytes);
    }

    public long written() {
        return written.get();
    }

    /**
     * Notes that up to {@code likely} more bytes will be spilled, and refuses at once if even {@code certain} more do
     * not fit.
     */
    public void expect(long likely, long certain) {
        needed = Math.max(needed, written() + likely);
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
                    "not enough space for temporary files in " + names + ": " + need() + " and " + mebibytes(free)
                            + " are free; choose a directory with -T, or raise -S");
        }
    }

    /** Never names an amount that has just proved too little. */
    String need() {
        return needed > written() + (1 << 20)
                ? "the sort needs about " + mebibytes(needed)
                : "the sort needs more than the " + mebibytes(written())
                        + " that it wrote, and up to twice its records and keys";
    }

    private static String mebibytes(long bytes) {
        return ((bytes + (1 << 20) - 1) >> 20) + " MiB";
    }

    @Override
    public synchronized void close() {
        spoolFiles.forEach(SpillFile::close);
    }
}
