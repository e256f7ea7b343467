package org.totalsort.hadoop.storage;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.totalsort.storage.Background;
import org.totalsort.storage.Failures;
import org.totalsort.storage.Location;
import org.totalsort.storage.PendingDirectory;
import org.totalsort.storage.PendingFile;

/**
 * An output directory that tasks and the client write into directly. Without {@code _SUCCESS} it is not finished.
 *
 * <p>Few file systems create a file only if it is absent, but all list what has been created. So each job adds a claim of
 * its own, and has the directory once it sees nothing else there. Of claims that meet, all but the least withdraw.
 */
final class HadoopDirectory implements PendingDirectory {
    private static final int WITHDRAWAL_POLLS = 50;
    private static final int POLL_MILLIS = 100;

    private final FileSystem fileSystem;
    private final HadoopLocation location;
    private final Path path;
    private final String claim = CLAIM + "-" + UUID.randomUUID();

    /** The names that this job has made, or asked its tasks to make. */
    private final Set<String> own = ConcurrentHashMap.newKeySet();

    private boolean existed = true;
    private boolean unfinished;

    HadoopDirectory(FileSystem fileSystem, HadoopLocation location) {
        this.fileSystem = fileSystem;
        this.location = location;
        path = fileSystem.makeQualified(location.path());
        boolean claimed = false;
        try {
            claimed = claim();
        } catch (IOException e) {
            throw Failures.writing(location.name(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failures.cancelled();
        } finally {
            if (!claimed) {
                close();
            }
        }
        if (!claimed) {
            throw Location.occupied(location.name());
        }
    }

    private boolean claim() throws IOException, InterruptedException {
        existed = fileSystem.exists(path);
        if (existed && (!fileSystem.getFileStatus(path).isDirectory() || !names().isEmpty())) {
            return false;
        }
        unfinished = true;
        fileSystem.create(new Path(path, claim), false).close();
        for (int polls = 0; polls < WITHDRAWAL_POLLS; polls++) {
            List<String> rivals =
                    names().stream().filter(name -> !name.equals(claim)).toList();
            if (rivals.isEmpty()) {
                return true;
            }
            if (rivals.stream().anyMatch(name -> !name.startsWith(CLAIM) || name.compareTo(claim) < 0)) {
                break;
            }
            Thread.sleep(POLL_MILLIS);
        }
        // The directory is the rival's now, even if it is still empty.
        existed = true;
        return false;
    }

    private List<String> names() throws IOException {
        return Arrays.stream(fileSystem.listStatus(path))
                .map(child -> child.getPath().getName())
                .toList();
    }

    @Override
    public PendingFile createFile(String fileName) {
        String name = location.child(fileName).name();
        try {
            own.add(fileName);
            FSDataOutputStream out = fileSystem.create(new Path(path, fileName), false);
            return new PendingFile(name, out, () -> HadoopOutput.syncAndClose(out), out::close);
        } catch (IOException e) {
            throw Failures.writing(name, e);
        }
    }

    @Override
    public Location delegate(List<String> names) {
        own.addAll(names);
        own.addAll(List.of(STAGING, NOTES));
        return location;
    }

    @Override
    public void commit() {
        Failures.checkCancelled();
        try {
            if (own.contains(NOTES)) {
                fileSystem.delete(new Path(path, NOTES), true);
            }
            own.add(SUCCESS);
            fileSystem.create(new Path(path, SUCCESS), true).close();
            fileSystem.delete(new Path(path, claim), false);
            unfinished = false;
        } catch (IOException e) {
            throw Failures.writing(location.name(), e);
        }
    }

    @Override
    public void close() {
        try {
            if (unfinished) {
                unfinished = false;
                Background.despiteInterrupt(this::withdraw);
            }
        } catch (IOException e) {
            throw Failures.writing(location.name(), e);
        }
    }

    /** The claim goes last, since it marks what is left as unfinished. */
    private void withdraw() throws IOException {
        if (!fileSystem.exists(path)) {
            return;
        }
        if (own.remove(SUCCESS)) {
            fileSystem.delete(new Path(path, SUCCESS), false);
        }
        for (String name : names()) {
            if (own.contains(name)) {
                fileSystem.delete(new Path(path, name), true);
            }
        }
        fileSystem.delete(new Path(path, claim), false);
        if (!existed && names().isEmpty()) {
            fileSystem.delete(path, false);
        }
    }
}
