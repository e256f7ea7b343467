package org.totalsort;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.totalsort.model.Order;
import org.totalsort.model.Place;

/** Runs small jobs on text in which each character stands for one byte. */
public final class Sorts {
    private Sorts() {}

    public static Place in(String text) {
        return Place.of(new ByteArrayInputStream(text.getBytes(ISO_8859_1)));
    }

    public static String output(SortJob.Builder job) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        job.output(Place.of(out)).build().run();
        return out.toString(ISO_8859_1);
    }

    public static String sorted(Order order, String text) {
        return output(SortJob.builder().order(order).input(in(text)));
    }

    public static String utf8(String text) {
        return new String(text.getBytes(UTF_8), ISO_8859_1);
    }

    public static String lines(List<String> lines) {
        return lines.stream().map(line -> line + "\n").collect(Collectors.joining());
    }

    public static Path write(Path file, String text) {
        try {
            return Files.writeString(file, text, ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String read(Path file) {
        try {
            return Files.readString(file, ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The content of each part, in order. */
    public static List<String> parts(Path directory) {
        return list(directory).stream()
                .filter(name -> name.startsWith("part-"))
                .map(name -> read(directory.resolve(name)))
                .toList();
    }

    /** The names in a directory, hidden ones too, in order. */
    public static List<String> list(Path directory) {
        try (Stream<Path> files = Files.list(directory)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
