package org.totalsort.storage;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Syncs the large files of a directory while its job goes on, so that the commit has little left to wait for. The system
 * tells of a failed write only once, so a failure here must reach the commit.
 */
final class EarlySyncs implements AutoCloseable {
    /** A smaller file waits for the commit, where many share the file system's journal writes. */
    private static final long LEAST_BYTES = 8 << 20;

    private static final int THREADS = 4;
    private static final long LEAST_PAUSE_MILLIS = 200;

    private final Path directory;
    private final String name;
    private final List<Future<Path>> started = new ArrayList<>();
    private final Set<String> done = ConcurrentHashMap.newKeySet();
    private final CountDownLatch finishing = new CountDownLatch(1);
    private @Nullable Background background;

    private interface Work {
        void run() throws IOException, InterruptedException;
    }

    EarlySyncs(Path directory, String name) {
        this.directory = directory;
        this.name = name;
    }

    static void sync(Path file) throws IOException {
        StandardOpenOption use = Files.getFileAttributeView(file, PosixFileAttributeView.class) == null
                ? StandardOpenOption.WRITE
                : StandardOpenOption.READ;
        try (FileChannel channel = FileChannel.open(file, use)) {
            channel.force(true);
        }
    }

    /** Takes a file that has been written. */
    void add(String fileName, long bytes) {
        if (bytes >= LEAST_BYTES) {
            start(name + "/" + fileName, () -> {
                sync(directory.resolve(fileName));
                done.add(fileName);
            });
        }
    }

    /** Looks out for the files that tasks write anywhere below the directory, less often the more there will be. */
    void watch(int files) {
        start(name, () -> {
            Watch watch = new Watch();
            while (!finishing.await(LEAST_PAUSE_MILLIS + files, TimeUnit.MILLISECONDS)) {
                Files.walkFileTree(directory, watch);
            }
        });
    }

    private synchronized void start(String subject, Work work) {
        try {
            background = background == null ? new Background(THREADS) : background;
            started.add(background.start(() -> {
                try {
                    work.run();
                    return directory;
                } catch (IOException e) {
                    throw Failures.writing(subject, e);
                } catch (InterruptedException e) {
                    throw Failures.cancelled();
                }
            }));
        } catch (OutOfMemoryError noMoreThreads) {
            // The commit syncs it.
        }
    }

    /** Waits for the syncs that have begun, and syncs the rest. A watched file is among those, since it may have grown. */
    synchronized void finish(List<String> fileNames) throws IOException {
        finishing.countDown();
        started.forEach(Background::await);
        for (String fileName : fileNames) {
            if (!done.contains(fileName)) {
                sync(directory.resolve(fileName));
            }
        }
    }

    @Override
    public synchronized void close() {
        if (background != null) {
            background.close();
        }
    }

    /** Syncs a file once it has stopped growing. Committers move files meanwhile, so it knows them by their keys. */
    private static final class Watch extends SimpleFileVisitor<Path> {
        private final Map<Object, Long> sizes = new HashMap<>();
        private final Set<Object> synced = new HashSet<>();

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
            // Windows has no keys, and could not move a file that is open here.
            Object key = attributes.fileKey();
            Long size = attributes.size();
            if (key != null && size >= LEAST_BYTES && size.equals(sizes.put(key, size)) && synced.add(key)) {
                try {
                    sync(file);
                } catch (FileSystemException notOpened) {
                    // It has been moved, or deleted, which NFS reports as a stale handle.
                    synced.remove(key);
                }
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path file, IOException moved) {
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult postVisitDirectory(Path directory, @Nullable IOException moved) {
            return FileVisitResult.CONTINUE;
        }
    }
}
