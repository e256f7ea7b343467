package org.totalsort.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Our Spark engine beside Spark's own sorts, on 4 GB, in the same Spark with the same cores and memory. */
public final class SparkComparison {
    private static final String MASTER = "--master \"local[$(nproc)]\" ";
    private static final String HEAP = "-Xmx4g";
    private static final String OURS = "TOTALSORT_JAVA_OPTS=" + HEAP + " \"$TOTALSORT\" sort --engine spark " + MASTER
            + "--parts 16 -o \"$OUT\" \"$IN\" ";
    private static final String STOCK =
            "java @config/spark-java-options -Dlog4j2.configurationFile=config/spark-log4j2.properties -XX:+UseTransparentHugePages "
                    + HEAP + " -cp \"$SPARK_HOME/jars/*\" org.apache.spark.deploy.SparkSubmit " + MASTER
                    + "--conf spark.ui.enabled=false --class org.totalsort.sparktest.SparkSorts \"$SPARK_SORTS\" \"$IN\" \"$OUT\" 16 ";

    private record Job(
            String name, String file, String header, Inputs.Generator generator, String order, String column) {}

    private SparkComparison() {}

    /** Takes no arguments. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path data = Path.of(PeerComparison.setting("DATA", "bench-data"));
        long bytes = Long.parseLong(PeerComparison.setting("MEGABYTES", "4000")) * 1_000_000;
        System.out.println("| Input | totalsort | Spark | Ratio |\n|---|--:|--:|--:|");
        for (Job job : List.of(
                new Job("Lines", "random.txt", "", Inputs::random, "", ""),
                new Job("CSV", "visits.csv", "id,time,page\n", Inputs::visit, "--by page:text", "page"))) {
            Path input = data.resolve(bytes + "-" + Inputs.SEED + "-" + job.file());
            if (!Files.exists(input)) {
                Inputs.write(input, job.header(), job.generator(), bytes);
            }
            Shell shell = new Shell(data, Map.of()).with("IN", input).with("OUT", data.resolve("spark-out"));
            List<Shell.Timing> ours = new ArrayList<>();
            List<Shell.Timing> stock = new ArrayList<>();
            for (int round = 0; round < Integer.parseInt(PeerComparison.setting("ROUNDS", "3")); round++) {
                shell.run("rm -rf \"$OUT\"; cat \"$IN\" >/dev/null");
                ours.add(shell.time(OURS + job.order()));
                shell.run("\"$TOTALSORT\" verify \"$OUT\" --against \"$IN\"; rm -r \"$OUT\"");
                stock.add(shell.time(STOCK + job.column()));
                shell.run("rm -r \"$OUT\"");
            }
            double mine = Shell.median(ours).seconds();
            double theirs = Shell.median(stock).seconds();
            System.out.printf(
                    Locale.ROOT, "| %s | %.1f s | %.1f s | %.1fx |%n", job.name(), mine, theirs, theirs / mine);
        }
    }
}
