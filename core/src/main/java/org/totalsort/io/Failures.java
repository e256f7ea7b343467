package org.totalsort.io;

import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.totalsort.model.SortException;

/** Turns I/O exceptions into one line that names the file and the cause. */
public final class Failures {
    private Failures() {}

    public static SortException reading(String name, IOException cause) {
        return of(SortException.Kind.INPUT, "cannot read " + name, cause);
    }

    public static SortException writing(String name, IOException cause) {
        boolean readerLeft = reason(cause).contains("broken pipe");
        return of(
                readerLeft ? SortException.Kind.OUTPUT_CLOSED : SortException.Kind.OUTPUT,
                "cannot write " + name,
                cause);
    }

    public static SortException cancelled() {
        return new SortException(SortException.Kind.CANCELLED, "cancelled");
    }

    public static void checkCancelled() {
        if (Thread.currentThread().isInterrupted()) {
            throw cancelled();
        }
    }

    static boolean isDiskFull(IOException cause) {
        return reason(cause).contains("no space left") || reason(cause).contains("quota exceeded");
    }

    private static SortException of(SortException.Kind kind, String what, IOException cause) {
        return Thread.currentThread().isInterrupted()
                ? cancelled()
                : new SortException(kind, what + ": " + reason(cause), cause);
    }

    private static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or directory";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (cause instanceof EOFException
                || Objects.toString(cause.getMessage(), "").startsWith("Truncated source")) {
            return "it is cut off";
        }
        if (cause instanceof CharacterCodingException) {
            return "it starts as UTF-16 but is not";
        }
        String message = cause instanceof FileSystemException files ? files.getReason() : cause.getMessage();
        String line = Objects.toString(message, "")
                .lines()
                .findFirst()
                .orElse(cause.getClass().getSimpleName());
        return line.matches("[A-Z][a-z].*") ? Character.toLowerCase(line.charAt(0)) + line.substring(1) : line;
    }
}
