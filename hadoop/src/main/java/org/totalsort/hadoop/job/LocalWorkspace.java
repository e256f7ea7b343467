package org.totalsort.hadoop.job;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.hadoop.fs.Path;
import org.totalsort.model.SortException;
import org.totalsort.storage.Failures;
import org.totalsort.storage.LocalLocation;
import org.totalsort.storage.Location;

/**
 * A private directory on this machine for Hadoop's local runner. Hadoop reads its paths as lists, patterns, URIs and
 * variables, so it is given a link wherever a name is not plain.
 */
public final class LocalWorkspace implements AutoCloseable {
    private final Deque<Location> made = new ArrayDeque<>();
    private final java.nio.file.Path plain;
    private int links;

    LocalWorkspace(java.nio.file.Path parent) {
        try {
            java.nio.file.Path directory = makeIn(parent);
            java.nio.file.Path system = java.nio.file.Path.of(System.getProperty("java.io.tmpdir"));
            plain = isPlain(directory) ? directory : link(makeIn(system).resolve("workspace"), directory);
        } catch (IOException e) {
            close();
            throw new SortException(
                    SortException.Kind.OUTPUT,
                    "cannot write temporary files in " + parent + ": " + Failures.reason(e)
                            + "; choose a directory with -T",
                    e);
        }
    }

    private java.nio.file.Path makeIn(java.nio.file.Path parent) throws IOException {
        java.nio.file.Path directory =
                Files.createTempDirectory(parent, "totalsort-").toAbsolutePath();
        made.push(new LocalLocation(directory));
        return directory;
    }

    private static java.nio.file.Path link(java.nio.file.Path link, java.nio.file.Path target) throws IOException {
        return Files.createSymbolicLink(link, target.toAbsolutePath());
    }

    /** Hadoop also resolves ".." by its text, which goes wrong after a link. */
    private static boolean isPlain(java.nio.file.Path path) {
        return path.toUri().getRawPath().matches("(/[A-Z]:)?[-\\w/.]+") && path.equals(path.normalize());
    }

    /** A name in this directory. */
    String path(String name) {
        return plain.resolve(name).toUri().getPath();
    }

    /** A name under which Hadoop finds this directory. */
    public Path plainNameOf(java.nio.file.Path directory) throws IOException {
        return new Path((isPlain(directory) ? directory : link(plain.resolve("link-" + links++), directory)).toUri());
    }

    @Override
    public void close() {
        while (!made.isEmpty()) {
            made.pop().delete();
        }
    }
}
