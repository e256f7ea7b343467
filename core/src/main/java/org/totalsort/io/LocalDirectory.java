package org.totalsort.io;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Fills a hidden directory inside the target and then moves its files up, which also works on a mount point. */
final class LocalDirectory implements PendingDirectory {

    private final Path path;
    private final String name;
    private final Path staging;

    /** Everything made so far, the latest first. */
    private final Deque<Path> made = new ArrayDeque<>();

    private final List<String> fileNames = new ArrayList<>();

    LocalDirectory(Path path, String name) {
        this.path = path;
        this.name = name;
        this.staging = path.resolve(STAGING);
        try {
            if (!Files.notExists(path)
                    && (!Files.isDirectory(path)
                            || !LocalLocation.children(path).isEmpty())) {
                throw Location.occupied(name);
            }
            makeDirectory(staging.toAbsolutePath());
        } catch (IOException e) {
            close();
            throw Failures.writing(name, e);
        }
    }

    private void makeDirectory(Path directory) throws IOException {
        Path parent = directory.getParent();
        if (parent != null && Files.notExists(parent)) {
            makeDirectory(parent);
        }
        made.push(Files.createDirectory(directory));
    }

    @Override
    public PendingFile createFile(String fileName) {
        try {
            FileChannel channel = create(staging.resolve(fileName));
            fileNames.add(fileName);
            return new PendingFile(
                    name + "/" + fileName, Channels.newOutputStream(channel), channel::close, channel::close);
        } catch (IOException e) {
            throw Failures.writing(name + "/" + fileName, e);
        }
    }

    private FileChannel create(Path file) throws IOException {
        FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE, StandardOpenOption.CREATE_NEW);
        made.push(file);
        return channel;
    }

    @Override
    public void commit() {
        try {
            // Syncing only now lets the system write in the background meanwhile, and share journal commits.
            for (String fileName : fileNames) {
                sync(staging.resolve(fileName));
            }
            for (String fileName : fileNames) {
                made.push(
                        Files.move(staging.resolve(fileName), path.resolve(fileName), StandardCopyOption.ATOMIC_MOVE));
            }
            Files.delete(staging);
            sync(path);
            create(path.resolve(SUCCESS)).close();
            made.clear();
        } catch (IOException e) {
            throw Failures.writing(name, e);
        }
    }

    private static void sync(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            channel.force(true);
        }
    }

    @Override
    public void close() {
        try {
            while (!made.isEmpty()) {
                Files.deleteIfExists(made.pop());
            }
        } catch (IOException e) {
            throw Failures.writing(name, e);
        }
    }
}
