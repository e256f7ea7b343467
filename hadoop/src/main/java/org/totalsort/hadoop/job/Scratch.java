package org.totalsort.hadoop.job;

import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;
import org.totalsort.storage.Background;
import org.totalsort.storage.Location;

/** A private directory that a job's client and tasks can all reach, and that goes when the job ends. */
public final class Scratch implements AutoCloseable {
    /** The directory in which scratch space is made, in place of the usual one. */
    public static final String PLACE = "totalsort.scratch.place";

    private final @Nullable LocalWorkspace workspace;
    private final FileSystem fileSystem;
    private final Path directory;

    /**
     * The local runner works in {@code localDirectory}. Files that tasks share go into the {@link #PLACE} if one is set, and
     * otherwise there too, or on a cluster into the user's staging area.
     */
    public Scratch(Configuration conf, java.nio.file.Path localDirectory) throws IOException {
        this(
                conf,
                conf.get(PLACE) == null ? null : new Path(URI.create(conf.get(PLACE))),
                Settings.isLocalRunner(conf) ? localDirectory : null);
    }

    /** Files that tasks share go into any {@code place}. Only tasks that run on this machine have a {@code localDirectory}. */
    public Scratch(Configuration conf, @Nullable Path place, java.nio.file.@Nullable Path localDirectory)
            throws IOException {
        workspace = localDirectory == null ? null : new LocalWorkspace(localDirectory);
        try {
            Path parent = place != null
                    ? place
                    : workspace != null ? new Path("file", null, workspace.path("")) : stagingArea(conf);
            fileSystem = withoutChecksumFiles(parent, conf);
            directory = fileSystem.makeQualified(new Path(parent, Location.temporaryName()));

            if (!fileSystem.mkdirs(directory, new FsPermission((short) 0700))) {
                throw new IOException(directory + " cannot be made");
            }
        } catch (IOException | RuntimeException e) {
            closeWorkspace();
            throw e;
        }
    }

    public static Path stagingArea(Configuration conf) throws IOException {
        return new Path(
                conf.get("yarn.app.mapreduce.am.staging-dir"),
                UserGroupInformation.getCurrentUser().getShortUserName());
    }

    /** The file system of a path. The local one is used bare: its hidden checksum files go stale and are slow. */
    public static FileSystem withoutChecksumFiles(Path path, Configuration conf) throws IOException {
        FileSystem fileSystem = path.getFileSystem(conf);
        return fileSystem instanceof LocalFileSystem local ? local.getRawFileSystem() : fileSystem;
    }

    /** Null on a cluster. */
    public @Nullable LocalWorkspace workspace() {
        return workspace;
    }

    public FileSystem fileSystem() {
        return fileSystem;
    }

    public Path path(String name) {
        return new Path(directory, name);
    }

    @Override
    public void close() throws IOException {
        try {
            if (workspace == null || !directory.toUri().getPath().startsWith(workspace.path(""))) {
                Background.despiteInterrupt(() -> fileSystem.delete(directory, true));
            }
        } finally {
            closeWorkspace();
        }
    }

    private void closeWorkspace() {
        if (workspace != null) {
            workspace.close();
        }
    }
}
