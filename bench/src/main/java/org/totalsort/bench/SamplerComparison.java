package org.totalsort.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.totalsort.SortJob;
import org.totalsort.model.Report;
import org.totalsort.model.Sampling;

/** How even 64 parts of 100 MB come out under each way of choosing split points. */
public final class SamplerComparison {
    private SamplerComparison() {}

    /** Takes no arguments. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path data = Files.createDirectories(Path.of(PeerComparison.setting("DATA", "bench-data")));
        Path input = data.resolve("balance");
        Path output = data.resolve("balance-parts");
        Shell shell = new Shell(data, Map.of()).with("OUT", output);
        System.out.println("| Input | Exact | random | split | interval |\n|---|--:|--:|--:|--:|");
        for (Map.Entry<String, Inputs.Generator> kind : List.<Map.Entry<String, Inputs.Generator>>of(
                Map.entry("random lines", Inputs::random),
                Map.entry("sorted lines", Inputs::reversed),
                Map.entry("skewed paths", Inputs::path),
                Map.entry("Zipf words", Inputs::zipfWord))) {
            Inputs.write(input, "", kind.getValue(), 100_000_000);
            System.out.print("| " + kind.getKey());
            for (Sampling.Method method : Sampling.Method.values()) {
                Report report = SortJob.builder()
                        .input(input)
                        .parts(64)
                        .sampling(Sampling.of(method))
                        .output(output)
                        .build()
                        .run();
                System.out.printf(
                        Locale.ROOT,
                        " | %.2f",
                        requireNonNull(report.manifest()).balance());
                shell.run("rm -r \"$OUT\"");
            }
            System.out.println(" |");
        }
        Files.delete(input);
    }
}
