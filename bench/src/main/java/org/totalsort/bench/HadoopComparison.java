package org.totalsort.bench;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Our Hadoop engine on the local runner, beside stock TeraSort, with four reducers and no sync. */
public final class HadoopComparison {
    private static final String SHARED = "-D mapreduce.job.reduces=4 -D mapreduce.terasort.final.sync=false ";

    /** One spill for each map, the whole shuffle in memory, both cores, and no waiting between polls. */
    private static final String STOCK =
            "java -XX:+UseParallelGC -XX:+UseTransparentHugePages -Xms6g -Xmx6g -Dorg.slf4j.simpleLogger.defaultLogLevel=off"
                    + " -cp \"$HADOOP_JARS\" org.apache.hadoop.examples.terasort.TeraSort " + SHARED
                    + "-D mapreduce.local.map.tasks.maximum=$(nproc) -D mapreduce.local.reduce.tasks.maximum=$(nproc)"
                    + " -D mapreduce.input.fileinputformat.split.minsize=${SPLIT:-64000000} -D mapreduce.task.io.sort.mb=${SORT_MB:-100} -D mapreduce.map.sort.spill.percent=0.99"
                    + " -D mapreduce.task.io.sort.factor=100 -D mapreduce.reduce.input.buffer.percent=0.9 -D mapreduce.reduce.memory.totalbytes=2000000000"
                    + " -D mapreduce.reduce.shuffle.merge.percent=0.99 -D io.file.buffer.size=131072 -D mapreduce.client.completion.pollinterval=50"
                    + " -D mapreduce.client.progressmonitor.pollinterval=50 -D hadoop.tmp.dir=\"$SCRATCH/hadoop\" \"$IN\" \"$OUT\" >/dev/null";

    private HadoopComparison() {}

    /** Takes no arguments. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        Path data = Files.createDirectories(Path.of(PeerComparison.setting("DATA", "bench-data")));
        long records = Long.parseLong(PeerComparison.setting("MEGABYTES", "1000")) * 10_000;
        Shell shell = new Shell(data, Map.of())
                .with("IN", data.resolve("tera-" + records))
                .with("OUT", data.resolve("tera-out"));
        shell.run("[ -e \"$IN\" ] || \"$TOTALSORT\" gen --records " + records + " -o \"$IN\"");
        Map<String, String> commands = new TreeMap<>(Map.of(
                "totalsort",
                "\"$TOTALSORT\" terasort --engine hadoop " + SHARED + "\"$IN\" \"$OUT\"",
                "TeraSort",
                "cd \"$SCRATCH\" && " + STOCK));
        Map<String, List<Shell.Timing>> timings = new TreeMap<>();
        for (int round = 0; round < Integer.parseInt(PeerComparison.setting("ROUNDS", "3")); round++) {
            for (Map.Entry<String, String> command : commands.entrySet()) {
                shell.run("rm -rf \"$OUT\"; cat \"$IN\" >/dev/null");
                timings.computeIfAbsent(command.getKey(), name -> new ArrayList<>())
                        .add(shell.time(command.getValue()));
                shell.run("\"$TOTALSORT\" verify --record-bytes 100 --key-bytes 10 -s \"$OUT\" --against \"$IN\"");
            }
        }
        shell.run("rm -rf \"$OUT\"");
        double ours = Shell.median(requireNonNull(timings.get("totalsort"))).seconds();
        System.out.println("| Program | Wall time | Ratio to totalsort |\n|---|--:|--:|");
        timings.forEach((name, runs) -> System.out.printf(
                Locale.ROOT,
                "| %s | %.1f s | %.1fx |%n",
                name,
                Shell.median(runs).seconds(),
                Shell.median(runs).seconds() / ours));
    }
}
