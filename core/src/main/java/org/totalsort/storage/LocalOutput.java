package org.totalsort.storage;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes a local file beside its target and renames it, so that the target is always the old file or the new one. */
final class LocalOutput {
    private static final Set<StandardOpenOption> NEW_FILE =
            Set.of(StandardOpenOption.WRITE, StandardOpenOption.CREATE_NEW);

    private final Path target;
    private final boolean replaces;
    private final Path temporary;
    private final FileChannel channel;

    /** Whether the temporary file has become the only whole copy of the data. */
    private boolean indispensable;

    private LocalOutput(Path target, boolean replaces, Path temporary) throws IOException {
        this.target = target;
        this.replaces = replaces;
        this.temporary = temporary;
        channel = replaces
                ? FileChannel.open(temporary, NEW_FILE, FileAccess.mode(temporary, "rw-------"))
                : FileChannel.open(temporary, NEW_FILE);
    }

    static PendingFile create(Path path, String name) throws IOException {
        Path target = Descriptors.followLinks(path);
        Descriptors.requireWritable(target);
        BasicFileAttributes old = attributes(target);
        if (old != null && old.isDirectory()) {
            throw new FileSystemException(name, null, "it is a directory; name a file, or give --parts");
        }
        if (old != null && (!old.isRegularFile() || Files.isSymbolicLink(target))) {
            // A device, a named pipe or an open descriptor.
            FileChannel channel = FileChannel.open(target, StandardOpenOption.WRITE, StandardOpenOption.APPEND);
            return PendingFile.direct(name, Channels.newOutputStream(channel));
        }
        if (old != null && !Files.isWritable(target)) {
            throw new AccessDeniedException(name);
        }
        boolean beside = old == null || Files.isWritable(requireNonNull(target.getParent()));
        Path temporary = beside
                ? target.resolveSibling(Location.temporaryName())
                : LocalLocation.temporaryDirectory().resolve(Location.temporaryName());
        LocalOutput output = new LocalOutput(target, old != null, temporary);
        if (old != null) {
            output.protect();
        }
        return new PendingFile(
                        name,
                        Channels.newOutputStream(output.channel),
                        beside ? output::rename : output::overwrite,
                        output::discard)
                .rewindingBy(() -> output.channel.truncate(0));
    }

    private static @Nullable BasicFileAttributes attributes(Path path) throws IOException {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class);
        } catch (NoSuchFileException absent) {
            return null;
        }
    }

    private void protect() throws IOException {
        try {
            FileAccess.copyList(target, temporary);
        } catch (IOException e) {
            discard();
            throw e;
        }
    }

    private void rename() throws IOException {
        if (replaces) {
            FileAccess.copyMode(target, temporary);
            channel.force(true);
            deleteHadoopChecksums();
        }
        channel.close();
        try {
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException refused) {
            if (!replaces) {
                throw refused;
            }
            overwrite();
        }
    }

    /** Hadoop's readers would check the new file against the old one's checksums. */
    private void deleteHadoopChecksums() throws IOException {
        String name = target.getFileName().toString();
        if (name.chars().allMatch(character -> character < 0x80)) {
            FileAccess.attempt(() -> Files.deleteIfExists(target.resolveSibling("." + name + ".crc")));
        }
    }

    /**
     * For a file that may be written but not replaced, such as a mount point. It is first grown, so that a full disk
     * shows while its old content is still whole.
     */
    private void overwrite() throws IOException {
        channel.close();
        try (FileChannel from = FileChannel.open(temporary, StandardOpenOption.READ, StandardOpenOption.WRITE);
                FileChannel to = FileChannel.open(target, StandardOpenOption.WRITE)) {
            from.force(true);
            long oldSize = to.size();
            long newSize = from.size();
            try {
                copy(from, to, oldSize, newSize);
            } catch (IOException e) {
                to.truncate(oldSize);
                throw e;
            }
            indispensable = true;
            copy(from, to, 0, Math.min(oldSize, newSize));
            to.truncate(newSize);
            to.force(true);
        } catch (IOException e) {
            throw indispensable ? new IOException(Failures.reason(e) + "; the whole output is in " + temporary, e) : e;
        }
        Files.delete(temporary);
    }

    private static void copy(FileChannel from, FileChannel to, long start, long end) throws IOException {
        for (long at = start; at < end; ) {
            at += from.transferTo(at, end - at, to.position(at));
        }
    }

    private void discard() throws IOException {
        try (channel) {
            if (!indispensable) {
                Files.deleteIfExists(temporary);
            }
        }
    }
}
