package org.totalsort.hadoop.job;

import java.io.IOException;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;
import org.totalsort.io.PendingFile;

/** A private directory that a job's client and tasks can all reach, and that goes when the job ends. */
public final class Scratch implements AutoCloseable {
    private final FileSystem fileSystem;
    private final Path directory;

    /** The local runner works in {@code localDirectory}; a cluster in the user's staging area. */
    public Scratch(Configuration conf, java.nio.file.Path localDirectory) throws IOException {
        Path parent = Settings.isLocalRunner(conf)
                ? new Path(localDirectory.toUri())
                : new Path(
                        conf.get("yarn.app.mapreduce.am.staging-dir"),
                        UserGroupInformation.getCurrentUser().getShortUserName());
        fileSystem = withoutChecksumFiles(parent, conf);
        // Hadoop's input formats skip hidden directories, so this name must not be one.
        directory = fileSystem.makeQualified(new Path(parent, "totalsort-" + UUID.randomUUID()));
        fileSystem.mkdirs(directory, new FsPermission((short) 0700));
    }

    /** The file system of a path. The local one is used bare: its hidden checksum files go stale and are slow. */
    public static FileSystem withoutChecksumFiles(Path path, Configuration conf) throws IOException {
        FileSystem fileSystem = path.getFileSystem(conf);
        return fileSystem instanceof LocalFileSystem local ? local.getRawFileSystem() : fileSystem;
    }

    public FileSystem fileSystem() {
        return fileSystem;
    }

    public Path path(String name) {
        return new Path(directory, name);
    }

    @Override
    public void close() throws IOException {
        despiteInterrupt(() -> fileSystem.delete(directory, true));
    }

    /** An interrupt would stop the very calls that clean up after it. */
    public static void despiteInterrupt(PendingFile.Step cleanUp) throws IOException {
        boolean interrupted = Thread.interrupted();
        try {
            cleanUp.run();
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
