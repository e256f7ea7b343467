package org.totalsort.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Generates inputs, runs totalsort and its peers in turn, compares their outputs, and prints a Markdown table. */
public final class PeerComparison {
    private static final String OURS = "totalsort";
    private static final String API = "Java API";
    private static final List<String> COLUMNS =
            List.of("GNU sort", "DuckDB", "DuckDB 2", "Polars", "bcftools", Workload.OUR_USUAL);

    private static final String REMOVE = "rm -rf \"$OUT\" \"$OUT.tbi\"";

    private final Shell shell;
    private final long bytes = (long) (Double.parseDouble(setting("MEGABYTES", "1000")) * 1e6);
    private final int rounds = Integer.parseInt(setting("ROUNDS", "3"));

    /** A peer that is this much slower than the best one is not run again. */
    private static final double HOPELESS = 1.4;

    /** Nor is one that takes this many seconds, beside which the machine's noise is small. */
    private static final double LONG_RUN = 30;

    private PeerComparison(Shell shell) {
        this.shell = shell;
    }

    static String setting(String name, String absent) {
        return Objects.requireNonNullElse(System.getenv(name), absent);
    }

    /** The arguments name workloads; with none, all are run. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        PeerComparison comparison = new PeerComparison(
                new Shell(Files.createDirectories(Path.of(setting("DATA", "bench-data"))), Map.of()));
        System.out.println(
                "| Workload | totalsort | Peak memory | Copy | GNU sort | DuckDB 1.5 | DuckDB 2.0 | Polars | bcftools | Ratio | Java API |");
        System.out.println("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
        Map<String, Double> ratios = new LinkedHashMap<>();
        for (Workload workload : Workloads.all()) {
            if (arguments.length == 0 || List.of(arguments).contains(workload.name())) {
                double ratio = comparison.compare(workload);
                if (workload.hasPeers()) {
                    ratios.put(workload.name(), ratio);
                }
            }
        }

        if (!setting("CHART", "").isEmpty()) {
            Files.writeString(Path.of(setting("CHART", "")), RatioChart.draw(ratios));
        }
    }

    private double compare(Workload workload) throws IOException, InterruptedException {
        Path output = shell.scratch().resolve(workload.writesGzip() ? "out.gz" : "out");
        Shell files = shell.with("IN", prepare(workload)).with("OUT", output);
        Map<String, String> commands = new LinkedHashMap<>(Map.of(OURS, workload.ours()));
        COLUMNS.stream()
                .filter(peer -> workload.peers().containsKey(peer)
                        && !List.of(setting("SKIP", "").split(",", -1)).contains(peer))
                .forEach(peer -> commands.put(peer, workload.peers().get(peer)));
        Set<String> peers = new HashSet<>(commands.keySet());
        peers.remove(OURS);
        if (ApiSort.knows(workload.name())) {
            commands.put(API, ApiSort.command(workload.name()));
        }
        commands.put("copy", "cat \"$IN\" >\"$OUT\"");
        Map<String, List<Shell.Timing>> timings = new HashMap<>();
        Set<String> digests = new HashSet<>();
        files.run("cat \"$IN\" >/dev/null");
        for (int round = 0; round < rounds; round++) {
            // Whoever follows the copy finds the least memory warm, so each takes that place in turn.
            List<Map.Entry<String, String>> turns = new ArrayList<>(commands.entrySet());
            Collections.rotate(turns.subList(0, turns.size() - 1), round);
            for (Map.Entry<String, String> command : turns) {
                String name = command.getKey();
                if (round > 0
                        && peers.contains(name)
                        && seconds(timings, name) > Math.min(HOPELESS * fastest(timings, peers), LONG_RUN)) {
                    continue;
                }
                files.run(REMOVE);
                timings.computeIfAbsent(name, key -> new ArrayList<>()).add(files.time(command.getValue()));
                if (round == 0 && !name.equals("copy")) {
                    digests.add(files.run(workload.digest()));
                }
                if (digests.size() > 1) {
                    throw new IOException(workload.name() + ": the output of " + name + " differs from ours");
                }
            }
        }
        files.run(REMOVE);
        double ratio = fastest(timings, peers) / seconds(timings, OURS);
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %d MB | %s | %s | %s | %s | %s | %s | %.2fx | %s |%n",
                workload.name(),
                cell(timings, OURS),
                Shell.median(requireNonNull(timings.get(OURS))).megabytes(),
                cell(timings, "copy"),
                cell(timings, "GNU sort"),
                cell(timings, "DuckDB"),
                cell(timings, "DuckDB 2"),
                cell(timings, "Polars"),
                cell(timings, "bcftools"),
                workload.hasPeers() ? ratio : 1 / ratio,
                cell(timings, API));
        return ratio;
    }

    private Path prepare(Workload workload) throws IOException, InterruptedException {
        long size = (long) (bytes * workload.share());
        Path file = shell.scratch().resolve(size + "-" + Inputs.SEED + "-" + workload.input());
        if (!Files.exists(file)) {
            Path plain = shell.scratch().resolve("generated");
            Inputs.write(plain, workload.header(), workload.generator(), size);
            String name = workload.input();
            shell.with("PLAIN", plain)
                    .with("IN", file)
                    .run(
                            name.endsWith(".gz")
                                    ? "pigz <\"$PLAIN\" >\"$IN\""
                                    : name.endsWith(".sorted")
                                            ? "sort -S 50% -o \"$IN\" \"$PLAIN\" && split -a 1 -n r/8 \"$IN\" \"$IN\"."
                                            : "mv \"$PLAIN\" \"$IN\"");
            Files.deleteIfExists(plain);
        }
        return file;
    }

    private static double seconds(Map<String, List<Shell.Timing>> timings, String name) {
        return Shell.median(requireNonNull(timings.get(name))).seconds();
    }

    private static double fastest(Map<String, List<Shell.Timing>> timings, Set<String> peers) {
        return peers.stream().mapToDouble(peer -> seconds(timings, peer)).min().orElse(Double.NaN);
    }

    private static String cell(Map<String, List<Shell.Timing>> timings, String name) {
        return timings.containsKey(name) ? String.format(Locale.ROOT, "%.2f s", seconds(timings, name)) : "";
    }
}
