package org.totalsort.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes a local file beside its target and renames it, so that the target is always the old file or the new one. */
final class LocalOutput {
    private static final int MOST_LINKS = 40;

    private LocalOutput() {}

    static PendingFile create(Path path, String name) throws IOException {
        Path target = followLinks(path.toAbsolutePath());
        PosixFileAttributes old = attributes(target);
        if (old != null && old.isDirectory()) {
            throw new FileSystemException(name, null, "it is a directory; name a file, or give --parts");
        }
        if (old != null && (!old.isRegularFile() || Files.isSymbolicLink(target))) {
            // A device, a named pipe or an open descriptor cannot be replaced.
            OutputStream direct = Channels.newOutputStream(
                    FileChannel.open(target, StandardOpenOption.WRITE, StandardOpenOption.APPEND));
            return new PendingFile(name, direct, direct::close, direct::close);
        }
        if (old != null && !Files.isWritable(target)) {
            throw new AccessDeniedException(name);
        }
        Path temporary = target.resolveSibling(Location.temporaryName());
        Set<StandardOpenOption> options = Set.of(StandardOpenOption.WRITE, StandardOpenOption.CREATE_NEW);
        FileChannel channel =
                old == null ? FileChannel.open(temporary, options) : FileChannel.open(temporary, options, ownerOnly());
        PendingFile.Step commit = () -> {
            if (old != null) {
                copyOwnership(old, temporary);
                channel.force(true);
            }
            channel.close();
            if (old != null) {
                deleteHadoopChecksums(target);
            }
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        };
        PendingFile.Step discard = () -> {
            try (channel) {
                Files.deleteIfExists(temporary);
            }
        };
        return new PendingFile(name, Channels.newOutputStream(channel), commit, discard);
    }

    /** Hadoop's readers would check the new file against the old one's checksums. */
    private static void deleteHadoopChecksums(Path target) throws IOException {
        String name = target.getFileName().toString();
        if (name.chars().allMatch(character -> character < 0x80)) {
            attempt(() -> Files.deleteIfExists(target.resolveSibling("." + name + ".crc")));
        }
    }

    static FileAttribute<Set<PosixFilePermission>> ownerOnly() {
        return PosixFilePermissions.asFileAttribute(
                EnumSet.of(PosixFilePermission.OWNER_READ, PosixFilePermission.OWNER_WRITE));
    }

    /** Stops at a link in {@code /proc}, which stands for an open descriptor and not for a name. */
    private static Path followLinks(Path path) throws IOException {
        Path target = path;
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

    private static @Nullable PosixFileAttributes attributes(Path path) throws IOException {
        try {
            return Files.readAttributes(path, PosixFileAttributes.class);
        } catch (NoSuchFileException absent) {
            return null;
        }
    }

    private static void copyOwnership(PosixFileAttributes old, Path file) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        Set<PosixFilePermission> permissions = new HashSet<>(old.permissions());
        if (!attempt(() -> view.setGroup(old.group()))) {
            // The old group's rights must not pass to another group.
            permissions.removeAll(PosixFilePermissions.fromString("---rwx---"));
        }
        view.setPermissions(permissions);
        attempt(() -> view.setOwner(old.owner()));
    }

    /** Runs a step that only a privileged user may be allowed. */
    private static boolean attempt(PendingFile.Step step) throws IOException {
        try {
            step.run();
            return true;
        } catch (FileSystemException notPermitted) {
            return false;
        }
    }
}
