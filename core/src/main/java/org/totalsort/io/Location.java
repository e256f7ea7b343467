package org.totalsort.io;

import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.totalsort.model.SortException;

/** A file or directory on some file system. */
public interface Location {
    String name();

    Location child(String name);

    boolean exists();

    boolean isDirectory();

    /** This file, or the files below this directory in name order, except names that {@link #isHidden are hidden}. */
    List<Source> sources();

    PendingFile createFile();

    /** Refuses a directory that is not empty. */
    PendingDirectory createDirectory();

    /** Hadoop's rule for the files in a directory that are not data. */
    static boolean isHidden(String name) {
        return name.startsWith("_") || name.startsWith(".");
    }

    /** A name for work in progress, which no reader of its directory takes for data. */
    static String temporaryName() {
        return ".totalsort-" + Long.toHexString(ThreadLocalRandom.current().nextLong() ^ System.nanoTime()) + ".tmp";
    }

    static SortException occupied(String name) {
        return new SortException(
                SortException.Kind.OUTPUT,
                name + " exists and is not an empty directory; remove it or choose another -o");
    }

    default Source file() {
        if (isDirectory()) {
            throw new SortException(SortException.Kind.INPUT, name() + " is a directory, not a file");
        }
        return sources().get(0);
    }
}
