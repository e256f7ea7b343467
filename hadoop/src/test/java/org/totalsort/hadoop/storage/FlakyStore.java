package org.totalsort.hadoop.storage;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** A file system like an object store: a rename is a copy and then a delete. Its n-th step fails, or all from there on. */
public final class FlakyStore extends RawLocalFileSystem {
    static final AtomicInteger STEPS_UNTIL_FAULT = new AtomicInteger(Integer.MAX_VALUE);
    static final AtomicBoolean STAYS_BROKEN = new AtomicBoolean();
    static final Map<String, String> SETTINGS = Map.of("fs.flaky.impl", FlakyStore.class.getName());

    private static void step() throws IOException {
        int left = STEPS_UNTIL_FAULT.decrementAndGet();
        if (left == 0 || (left < 0 && STAYS_BROKEN.get())) {
            throw new IOException("the store refused");
        }
    }

    @Override
    public URI getUri() {
        return URI.create("flaky:///");
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        java.nio.file.Path file = pathToFile(path).toPath();
        if (!Files.exists(file)) {
            throw new FileNotFoundException(path.toString());
        }
        long changed = file.toFile().lastModified();
        return new FileStatus(
                file.toFile().length(), Files.isDirectory(file), 1, 1 << 20, changed, makeQualified(path));
    }

    @Override
    public void setPermission(Path path, FsPermission permission) {}

    @Override
    protected OutputStream createOutputStreamWithMode(Path path, boolean append, FsPermission permission)
            throws IOException {
        step();
        return super.createOutputStreamWithMode(path, append, permission);
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
        if (getFileStatus(from).isDirectory()) {
            return super.rename(from, to);
        }
        step();
        Files.write(pathToFile(to).toPath(), new byte[] {'?'});
        step();
        Files.copy(pathToFile(from).toPath(), pathToFile(to).toPath(), StandardCopyOption.REPLACE_EXISTING);
        return delete(from, false);
    }

    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
        step();
        return super.delete(path, recursive);
    }
}
