package org.totalsort.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Times {@link ObjectSorts} with each library in turn, as whole JVMs with no flag but the size of the heap. */
public final class ObjectComparison {
    private static final String OURS = "totalsort";

    private ObjectComparison() {}

    /** Takes no arguments. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Shell shell =
                new Shell(Files.createDirectories(Path.of(PeerComparison.setting("DATA", "bench-data"))), Map.of());
        System.out.println("| Heap | Library | Wall time | Ratio to totalsort |\n|---|---|--:|--:|");
        compare(shell, "256m", List.of(OURS, "big-sorter", "OfflineSorter"));
        compare(shell, "4g", List.of(OURS, "ArrayList.sort"));
    }

    private static void compare(Shell shell, String heap, List<String> libraries)
            throws IOException, InterruptedException {
        Map<String, List<Shell.Timing>> timings = new LinkedHashMap<>();
        Set<String> digests = new HashSet<>();
        for (int round = 0; round < Integer.parseInt(PeerComparison.setting("ROUNDS", "3")); round++) {
            for (String library : libraries) {
                timings.computeIfAbsent(library, name -> new ArrayList<>())
                        .add(shell.time("java -Xmx" + heap + " -cp \"$BENCH_CLASSPATH\" " + ObjectSorts.class.getName()
                                + " " + library + " " + PeerComparison.setting("OBJECTS", "10000000")
                                + " \"$SCRATCH\" >\"$SCRATCH/digest\""));
                digests.add(shell.run("cat \"$SCRATCH/digest\""));
                if (digests.size() > 1) {
                    throw new IOException("the order of " + library + " differs from ours");
                }
            }
        }
        double ours = Shell.median(requireNonNull(timings.get(OURS))).seconds();
        timings.forEach((library, runs) -> System.out.printf(
                Locale.ROOT,
                "| %s | %s | %.2f s | %.1fx |%n",
                heap,
                library,
                Shell.median(runs).seconds(),
                Shell.median(runs).seconds() / ours));
    }
}
