package org.totalsort.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.totalsort.TeraGen;
import org.totalsort.hadoop.TriePartitioner;

/** The time to route one key among 1,000 parts, for our partitioner and Hadoop's. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(2)
public class PartitionerBenchmark {
    private static final int PARTS = 1000;
    private static final int KEYS = 1 << 16;

    @Param({"random", "urls"})
    public String keyKind = "";

    @Param({"totalsort", "stock"})
    public String implementation = "";

    private final Text[] keys = new Text[KEYS];
    private Partitioner<Text, NullWritable> partitioner = new TriePartitioner<>();

    @Setup
    public void readPartitionFile() throws IOException {
        Inputs inputs = new Inputs();
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < KEYS; i++) {
            StringBuilder url = new StringBuilder();
            inputs.url(i, url);
            byte[] bytes = new byte[TeraGen.KEY_BYTES];
            random.nextBytes(bytes);
            keys[i] = keyKind.equals("urls") ? new Text(url.toString()) : new Text(bytes);
        }
        Text[] sorted = Arrays.stream(keys).distinct().sorted().toArray(Text[]::new);
        JobConf job = new JobConf();
        Path file = new Path(Files.createTempDirectory("totalsort-").toUri().resolve("points"));
        try (SequenceFile.Writer writer = SequenceFile.createWriter(
                job,
                SequenceFile.Writer.file(file),
                SequenceFile.Writer.keyClass(Text.class),
                SequenceFile.Writer.valueClass(NullWritable.class))) {
            for (int part = 1; part < PARTS; part++) {
                writer.append(sorted[part * sorted.length / PARTS], NullWritable.get());
            }
        }
        job.setMapOutputKeyClass(Text.class);
        job.setNumReduceTasks(PARTS);
        TotalOrderPartitioner.setPartitionFile(job, file);
        partitioner = implementation.equals("stock") ? new TotalOrderPartitioner<>() : new TriePartitioner<>();
        ((Configurable) partitioner).setConf(job);
        file.getFileSystem(job).delete(file.getParent(), true);
    }

    @Benchmark
    @OperationsPerInvocation(KEYS)
    public long route() {
        long sum = 0;
        for (Text key : keys) {
            sum += partitioner.getPartition(key, NullWritable.get(), PARTS);
        }
        return sum;
    }
}
