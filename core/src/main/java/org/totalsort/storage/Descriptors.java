package org.totalsort.storage;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;

/**
 * Checks names such as {@code /dev/stdin} and {@code /dev/fd/3}. A descriptor that the user left closed is soon taken by
 * one of the JVM's own files, which must be neither sorted nor written to.
 */
public final class Descriptors {
    private static final int MOST_LINKS = 40;

    private Descriptors() {}

    /** Follows links, but stops at one in {@code /proc}, which stands for an open descriptor and not for a name. */
    static Path followLinks(Path path) throws IOException {
        Path target = path.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(target); links++) {
            if (links == MOST_LINKS) {
                throw new FileSystemException(path.toString(), null, "too many levels of symbolic links");
            }
            Path directory = requireNonNull(target.getParent()).toRealPath();
            if (directory.startsWith("/proc")) {
                break;
            }
            target = directory.resolve(Files.readSymbolicLink(target));
        }
        return target;
    }

    /** Throws if the path leads to a descriptor that the user did not open for reading. */
    public static void requireReadable(Path path) throws IOException {
        Path link = followLinks(path);
        if (Files.isSymbolicLink(link)
                && (!allows(link, PosixFilePermission.OWNER_READ)
                        || Files.readSymbolicLink(link).startsWith(System.getProperty("java.home") + "/lib"))) {
            throw new FileSystemException(path.toString(), null, "the descriptor is not open for reading");
        }
    }

    /** Throws if a link that {@link #followLinks} stopped at is not open for writing. */
    static void requireWritable(Path link) throws IOException {
        if (Files.isSymbolicLink(link) && !allows(link, PosixFilePermission.OWNER_WRITE)) {
            throw new FileSystemException(link.toString(), null, "the descriptor is not open for writing");
        }
    }

    /** The mode of such a link shows how its descriptor was opened. */
    private static boolean allows(Path link, PosixFilePermission permission) throws IOException {
        return Files.getPosixFilePermissions(link, LinkOption.NOFOLLOW_LINKS).contains(permission);
    }
}
