package org.totalsort.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs the common commands once on scratch data, so that the launcher can archive their classes for a quick start. */
public final class Rehearsal {
    private static final List<String> COMMANDS = List.of(
            "sort -o out lines",
            "sort -o out lines",
            "sort -S 4M -T . --parallel 2 --stats lines",
            "sort -u",
            "sort -t, -k1,1f -k2,2nr -k2g -k1V --count small",
            "sort -m out out",
            "sort -c out",
            "sort --parts 2 -o parts small",
            "sort --by a --by b:num -o out.gz small.csv",
            "sort --by a --by b:desc --group-keys 1 -u --limit 1 small.csv",
            "sort --by a:date small.jsonl",
            "sort --locale en small",
            "verify parts --against small",
            "verify out.gz",
            "lookup parts --prefix 1");

    private Rehearsal() {}

    /** Works in the current directory, which the launcher makes and removes. */
    public static void main(String[] arguments) throws IOException {
        String lines = IntStream.range(0, 100_000)
                .mapToObj(i -> i * 7919 % 1009 + "," + i + ".5\n")
                .collect(Collectors.joining());
        Files.writeString(Path.of("lines"), lines);
        Files.writeString(Path.of("small"), "1,2\n3,4\n");
        Files.writeString(Path.of("small.csv"), "a,b\n1,2.5\n");
        Files.writeString(Path.of("small.jsonl"), "{\"a\":\"2025-01-01\"}\n");
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        for (String command : COMMANDS) {
            try (FileChannel in = FileChannel.open(Path.of("lines"))) {
                Main.run(List.of(command.split(" ", -1)), new Console(in, nowhere, nowhere, false, null));
            }
        }
        Main.main(new String[] {"sort", "small"});
    }
}
