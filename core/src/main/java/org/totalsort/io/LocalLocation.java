package org.totalsort.io;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.totalsort.model.RawText;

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

    /** The path that a {@link RawText} name stands for, whatever the locale can or cannot spell. */
    public static Path pathOf(String name) {
        if (name.chars().allMatch(character -> character > 0 && character < 0x80) || File.separatorChar != '/') {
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

    @Override
    public Location child(String child) {
        return new LocalLocation(path.resolve(child), name + "/" + child);
    }

    @Override
    public boolean exists() {
        return Files.exists(path);
    }

    @Override
    public boolean isDirectory() {
        return Files.isDirectory(path);
    }

    @Override
    public List<Source> sources() {
        List<Source> sources = new ArrayList<>();
        addSources(sources);
        return sources;
    }

    /** A cycle of links ends in the system's own limit on them. */
    private void addSources(List<Source> sources) {
        try {
            if (name.isEmpty()) {
                throw new NoSuchFileException(name);
            }
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            if (!attributes.isDirectory()) {
                path.getFileSystem().provider().checkAccess(path, AccessMode.READ);
                sources.add(new LocalFile(path, name, attributes));
                return;
            }
            for (Path child : children(path)) {
                String childName = child.getFileName().toString();
                if (!Location.isHidden(childName)) {
                    new LocalLocation(child, name + (name.endsWith("/") ? "" : "/") + childName).addSources(sources);
                }
            }
        } catch (IOException e) {
            throw Failures.reading(name.isEmpty() ? "''" : name, e);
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
