package org.totalsort.storage;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.totalsort.model.RawText;
import org.totalsort.model.SortException;

/**
 * A path on this machine.
 *
 * @param path the path
 * @param name the path as the user wrote it
 */
public record LocalLocation(Path path, String name) implements Location {
    public LocalLocation(Path path) {
        this(path, path.toString());
    }

    /** Where temporary files go unless a job names a place. */
    public static Path temporaryDirectory() {
        String fromEnvironment = Objects.toString(System.getenv("TMPDIR"), "");
        return pathOf(fromEnvironment.isEmpty() ? System.getProperty("java.io.tmpdir") : fromEnvironment);
    }

    /** The path that a {@link RawText} name stands for, whatever the locale can or cannot spell. */
    public static Path pathOf(String name) {
        if (name.indexOf(0) >= 0) {
            throw new SortException(SortException.Kind.OPTIONS, "the name " + name + " holds a NUL");
        }
        if (name.chars().allMatch(character -> character < 0x80) || File.separatorChar != '/') {
            return Path.of(name);
        }
        // A file URI is the one way to hand the JDK a name as bytes.
        StringBuilder uri = new StringBuilder(
                name.startsWith("/") ? "file://" : Path.of("").toUri().toString());
        for (byte value : RawText.encode(name)) {
            uri.append(value == '/' ? "/" : "%" + HexFormat.of().toHexDigits(value));
        }
        return Path.of(URI.create(uri.toString()));
    }

    /** Whether writing to one path would replace the file that the other names or is going to name. */
    public static boolean areOneFile(Path one, Path other) {
        try {
            if (Files.exists(one) && Files.exists(other)) {
                return Files.isRegularFile(one) && Files.isSameFile(one, other);
            }
            return realName(one).equals(realName(other));
        } catch (IOException unreachable) {
            return false;
        }
    }

    /** The one name of a file that need not exist yet. */
    private static Path realName(Path path) throws IOException {
        Path target = Descriptors.followLinks(path);
        Path directory = target.getParent();
        return directory == null ? target : directory.toRealPath().resolve(target.getFileName());
    }

    @Override
    public Location named(String other) {
        return new LocalLocation(path, other);
    }

    @Override
    public String fileName() {
        return String.valueOf(path.getFileName());
    }

    @Override
    public URI uri() {
        return path.toUri();
    }

    @Override
    public Location child(String child) {
        return child(path.resolve(child));
    }

    private Location child(Path child) {
        return new LocalLocation(child, name + (name.endsWith("/") ? "" : "/") + child.getFileName());
    }

    @Override
    public boolean exists() {
        return Files.exists(path);
    }

    @Override
    public boolean isDirectory() {
        return !name.isEmpty() && Files.isDirectory(path);
    }

    @Override
    public List<Location> children() {
        try {
            return children(path).stream().map(this::child).toList();
        } catch (IOException e) {
            throw Failures.reading(name, e);
        }
    }

    @Override
    public Source file() {
        try {
            if (name.isEmpty()) {
                throw new NoSuchFileException(name);
            }
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            if (attributes.isDirectory()) {
                throw Location.notAFile(name);
            }
            Descriptors.requireReadable(path);
            path.getFileSystem().provider().checkAccess(path, AccessMode.READ);
            return new LocalFile(path, name, attributes);
        } catch (IOException e) {
            throw Failures.reading(name.isEmpty() ? "''" : name, e);
        }
    }

    @Override
    public void delete() {
        try {
            LocalDirectory.deleteTree(path);
        } catch (IOException e) {
            throw Failures.writing(name, e);
        }
    }

    static List<Path> children(Path directory) throws IOException {
        try (Stream<Path> children = Files.list(directory)) {
            return children.sorted().toList();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    @Override
    public PendingFile createFile() {
        try {
            return LocalOutput.create(path, name);
        } catch (IOException e) {
            throw Failures.writing(name, e);
        }
    }

    @Override
    public PendingDirectory createDirectory() {
        return new LocalDirectory(path, name);
    }
}
