package org.totalsort.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** Who may read a local file. A file that replaces another gets the same audience, or a narrower one. */
public final class FileAccess {
    private static final int MODE_CHARACTERS = "-rwxrwxrwx".length();

    private FileAccess() {}

    /** Attributes that create a file with these rights, such as {@code rw-------}, where the file system has modes. */
    public static FileAttribute<?>[] mode(Path path, String rights) {
        return Files.getFileAttributeView(path, PosixFileAttributeView.class) == null
                ? new FileAttribute<?>[0]
                : new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(rights))
                };
    }

    /** Where the file system keeps lists in place of modes, gives a file that is still empty the list of {@code old}. */
    static void copyList(Path old, Path file) throws IOException {
        AclFileAttributeView list = Files.getFileAttributeView(old, AclFileAttributeView.class);
        if (list != null) {
            Files.getFileAttributeView(file, AclFileAttributeView.class).setAcl(list.getAcl());
        }
    }

    /** Gives a private file the owner, group, mode and POSIX ACL of {@code old}, as far as that is allowed. */
    static void copyMode(Path old, Path file) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        if (view == null) {
            return;
        }
        PosixFileAttributes attributes = Files.readAttributes(old, PosixFileAttributes.class);
        String mode = PosixFilePermissions.toString(attributes.permissions());
        String ownerOnly = mode.substring(0, 3) + "------";
        boolean sameGroup = attempt(() -> view.setGroup(attributes.group()));
        if (mode.equals(ownerOnly) || haveNoAcl(old, file)) {
            view.setPermissions(PosixFilePermissions.fromString(sameGroup ? mode : forAnotherGroup(mode)));
        } else if (!sameGroup || run(old, file, "cp", "--attributes-only", "--preserve=mode") == null) {
            view.setPermissions(PosixFilePermissions.fromString(ownerOnly));
        }
        attempt(() -> view.setOwner(attributes.owner()));
    }

    /** The old group's rights must not pass to another group, nor may its members gain by counting as others. */
    private static String forAnotherGroup(String mode) {
        StringBuilder narrower = new StringBuilder(mode.substring(0, 3)).append("---");
        for (int right = 3; right < 6; right++) {
            narrower.append(mode.charAt(right) == '-' ? '-' : mode.charAt(right + 3));
        }
        return narrower.toString();
    }

    /** The JDK cannot see a POSIX ACL, so {@code ls} is asked. The new file may have one from its directory. */
    private static boolean haveNoAcl(Path old, Path file) throws IOException {
        if (!old.getFileSystem().equals(FileSystems.getDefault())) {
            return true;
        }
        String listing = run(old, file, "ls", "-ndq");
        return listing != null && listing.lines().noneMatch(line -> line.startsWith("+", MODE_CHARACTERS));
    }

    /** Returns what a command prints when it is given both files, or null if it fails or cannot be given their names. */
    private static @Nullable String run(Path old, Path file, String... command) throws IOException {
        Process process;
        try {
            ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
            Collections.addAll(builder.command(), old.toString(), file.toString());
            process = Path.of(old.toString()).equals(old) ? builder.start() : null;
        } catch (IOException | InvalidPathException | OutOfMemoryError notAvailable) {
            return null;
        }
        if (process == null) {
            return null;
        }
        try (InputStream printed = process.getInputStream()) {
            String text = new String(printed.readAllBytes(), ISO_8859_1);
            return process.waitFor() == 0 ? text : null;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failures.cancelled();
        } finally {
            process.destroy();
        }
    }

    /** Runs a step that only a privileged user may be allowed. */
    static boolean attempt(PendingFile.Step step) throws IOException {
        try {
            step.run();
            return true;
        } catch (FileSystemException notPermitted) {
            return false;
        }
    }
}
