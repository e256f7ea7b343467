package org.totalsort.storage;

import java.net.URI;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.totalsort.model.SortException;

/** A file or directory on some file system. */
public interface Location {
    String name();

    /** The same place, which messages are to call something else. */
    Location named(String name);

    /** The last step of the name. */
    String fileName();

    /** Where another process finds the same place. */
    URI uri();

    Location child(String name);

    boolean exists();

    boolean isDirectory();

    /** What is in this directory, hidden names too, in the order of the names' bytes. */
    List<Location> children();

    /** What this name stands for. That is itself, unless the file system takes it as a pattern. */
    default List<Location> matches() {
        return List.of(this);
    }

    /** This file as it is now. Refuses one that is missing, unreadable or a directory. */
    Source file();

    /** Deletes this file or tree, if it exists. */
    void delete();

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

    static SortException notAFile(String name) {
        return new SortException(SortException.Kind.INPUT, name + " is a directory, not a file");
    }
}
