package org.totalsort.bench;

import java.nio.file.Path;
import org.totalsort.SortJob;

/** A user's program: sorts lines through the Java API, in a JVM with default flags. */
public final class ApiSort {
    private ApiSort() {}

    /** Takes the input and the output. */
    public static void main(String[] arguments) {
        SortJob.builder()
                .input(Path.of(arguments[0]))
                .output(Path.of(arguments[1]))
                .build()
                .run();
    }
}
