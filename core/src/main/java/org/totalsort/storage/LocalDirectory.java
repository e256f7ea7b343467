package org.totalsort.storage;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Fills a hidden directory inside the target and then moves its files up, which also works on a mount point. Of several
 * jobs, the one that creates the hidden directory has the target.
 */
final class LocalDirectory implements PendingDirectory {
    private final Path path;
    private final String name;
    private final Path staging;

    /** The target and its parents, as far as this job made them, the deepest first. */
    private final Deque<Path> madeDirectories = new ArrayDeque<>();

    private final List<String> fileNames = new ArrayList<>();
    private final EarlySyncs earlySyncs;
    private int moved;
    private boolean claimed;
    private boolean marked;

    LocalDirectory(Path path, String name) {
        this.path = path;
        this.name = name;
        this.staging = path.resolve(STAGING);
        earlySyncs = new EarlySyncs(staging, name);
        try {
            claim();
        } catch (IOException e) {
            close();
            throw e instanceof FileAlreadyExistsException ? Location.occupied(name) : Failures.writing(name, e);
        }
    }

    private void claim() throws IOException {
        if (!Files.notExists(path)
                && (!Files.isDirectory(path) || !LocalLocation.children(path).isEmpty())) {
            throw new FileAlreadyExistsException(name);
        }
        makeDirectories(path.toAbsolutePath());
        Files.createDirectory(staging);
        claimed = true;
        // Another job may have come and gone since the directory was seen to be empty.
        if (LocalLocation.children(path).size() > 1) {
            throw new FileAlreadyExistsException(name);
        }
    }

    private void makeDirectories(Path directory) throws IOException {
        if (Files.notExists(directory)) {
            makeDirectories(requireNonNull(directory.getParent()));
            try {
                madeDirectories.push(Files.createDirectory(directory));
            } catch (FileAlreadyExistsException e) {
                // Another job made it, and may be writing beside this one.
            }
        }
    }

    @Override
    public PendingFile createFile(String fileName) {
        try {
            FileChannel channel = FileChannel.open(
                    staging.resolve(fileName), StandardOpenOption.WRITE, StandardOpenOption.CREATE_NEW);
            synchronized (fileNames) {
                fileNames.add(fileName);
            }
            return new PendingFile(
                    name + "/" + fileName,
                    Channels.newOutputStream(channel),
                    () -> finish(fileName, channel),
                    channel::close);
        } catch (IOException e) {
            throw Failures.writing(name + "/" + fileName, e);
        }
    }

    private void finish(String fileName, FileChannel channel) throws IOException {
        try (channel) {
            earlySyncs.add(fileName, channel.position());
        }
    }

    @Override
    public Location delegate(List<String> names) {
        fileNames.addAll(names);
        earlySyncs.watch(names.size());
        return new LocalLocation(staging, name);
    }

    @Override
    public void commit() {
        Failures.checkCancelled();
        try {
            earlySyncs.finish(fileNames);
            for (; moved < fileNames.size(); moved++) {
                Files.move(staging.resolve(fileNames.get(moved)), path.resolve(fileNames.get(moved)));
            }
            // Only a POSIX file system lets a directory be opened.
            if (Files.getFileAttributeView(path, PosixFileAttributeView.class) != null) {
                EarlySyncs.sync(path);
            }
            try (FileChannel success =
                    FileChannel.open(path.resolve(SUCCESS), StandardOpenOption.WRITE, StandardOpenOption.CREATE_NEW)) {
                marked = success.isOpen();
            }
            deleteTree(staging);
            claimed = false;
            madeDirectories.clear();
        } catch (IOException e) {
            throw Failures.writing(name, e);
        }
    }

    static void deleteTree(Path root) throws IOException {
        try {
            Files.deleteIfExists(root);
        } catch (DirectoryNotEmptyException e) {
            deleteWithChildren(root);
        }
    }

    private static void deleteWithChildren(Path directory) throws IOException {
        try {
            for (Path child : LocalLocation.children(directory)) {
                deleteTree(child);
            }
            Files.delete(directory);
        } catch (NoSuchFileException alreadyGone) {
            // Hadoop's local runner still removes its own files after it has reported a job's end.
        }
    }

    @Override
    public synchronized void close() {
        earlySyncs.close();
        try {
            if (claimed) {
                if (marked) {
                    Files.delete(path.resolve(SUCCESS));
                }
                for (String fileName : fileNames.subList(0, moved)) {
                    Files.deleteIfExists(path.resolve(fileName));
                }
                // Last, since it marks the directory as unfinished.
                deleteTree(staging);
                claimed = false;
            }
            while (!madeDirectories.isEmpty()) {
                Files.deleteIfExists(madeDirectories.pop());
            }
        } catch (DirectoryNotEmptyException e) {
            // What is left belongs to someone else.
        } catch (IOException e) {
            throw Failures.writing(name, e);
        }
    }
}
