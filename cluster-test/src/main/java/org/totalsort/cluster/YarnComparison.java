package org.totalsort.cluster;

import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.examples.terasort.TeraSort;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TaskCounter;

/** The task CPU time of our job and of stock TeraSort on YARN, for 4 GB and four reducers in default containers. */
public final class YarnComparison {
    private static final String SHARED =
            " -D mapreduce.job.reduces=4 -D mapreduce.map.speculative=false -D mapreduce.reduce.speculative=false";

    /** The same splits as ours, each sorted in one spill. */
    private static final String TUNING =
            " -D mapreduce.input.fileinputformat.split.minsize=268435456 -D mapreduce.task.io.sort.mb=330"
                    + " -D mapreduce.map.sort.spill.percent=0.99 -D mapreduce.task.io.sort.factor=100 -D io.file.buffer.size=65536";

    private final MiniCluster cluster;

    private YarnComparison(MiniCluster cluster) {
        this.cluster = cluster;
    }

    /** Takes a scratch directory and the job jar. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        try (MiniCluster cluster = new MiniCluster(java.nio.file.Path.of(arguments[0]))) {
            YarnComparison comparison = new YarnComparison(cluster);
            String ours = arguments[1];
            String stock = TeraSort.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .getPath();
            comparison.hadoopJar(stock + " teragen -D mapreduce.job.maps=2 40000000 /in");
            System.out.println("| Program | Task CPU time | Wall time |\n|---|--:|--:|");
            comparison.measure("totalsort", ours + " terasort" + SHARED, ours);
            comparison.measure("TeraSort", stock + " terasort" + SHARED + TUNING, ours);
        }
        System.exit(0);
    }

    private void measure(String name, String command, String verifier) throws IOException, InterruptedException {
        long start = System.nanoTime();
        hadoopJar(command + " /in /out");
        double seconds = (System.nanoTime() - start) / 1e9;
        Configuration conf = new Configuration();
        conf.addResource(new Path(
                cluster.configurationDirectory().resolve("core-site.xml").toUri()));
        Cluster client = new Cluster(conf);
        JobStatus last =
                Collections.max(List.of(client.getAllJobStatuses()), Comparator.comparing(JobStatus::getJobID));
        long cpuMillis = client.getJob(last.getJobID())
                .getCounters()
                .findCounter(TaskCounter.CPU_MILLISECONDS)
                .getValue();
        hadoopJar(verifier + " verify --record-bytes 100 --key-bytes 10 -s /out --against /in");
        cluster.fileSystem().delete(new Path("/out"), true);
        System.out.printf(Locale.ROOT, "| %s | %.0f s | %.0f s |%n", name, cpuMillis / 1e3, seconds);
    }

    private void hadoopJar(String arguments) throws IOException, InterruptedException {
        List<String> command = Stream.concat(cluster.hadoopJar().stream(), Stream.of(arguments.split(" ", -1)))
                .toList();
        Process process = new ProcessBuilder(command)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        if (process.waitFor() != 0) {
            throw new IOException("hadoop jar " + arguments + " failed");
        }
    }
}
