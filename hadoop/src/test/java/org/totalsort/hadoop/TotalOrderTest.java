package org.totalsort.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.KeyValueTextInputFormat;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TotalOrderTest {
    private static final int REDUCERS = 4;

    @TempDir
    java.nio.file.Path directory;

    /** Emits keys of another class than it reads, in one reused object. */
    static final class Negate extends Mapper<LongWritable, Text, LongWritable, NullWritable>
            implements org.apache.hadoop.mapred.Mapper<LongWritable, Text, LongWritable, NullWritable> {
        private final LongWritable number = new LongWritable();

        private LongWritable negated(Text line) {
            number.set(-Long.parseLong(line.toString()));
            return number;
        }

        @Override
        protected void map(LongWritable offset, Text line, Context context) throws IOException, InterruptedException {
            context.write(negated(line), NullWritable.get());
        }

        @Override
        public void map(
                LongWritable offset, Text line, OutputCollector<LongWritable, NullWritable> out, Reporter reporter)
                throws IOException {
            out.collect(negated(line), NullWritable.get());
        }

        @Override
        public void configure(JobConf job) {}

        @Override
        public void close() {}
    }

    /** Groups by thousands, and is no order: it tells only equal from unequal. */
    static final class SameThousand extends WritableComparator {
        SameThousand() {
            super(LongWritable.class, true);
        }

        @Override
        @SuppressWarnings("rawtypes")
        public int compare(WritableComparable left, WritableComparable right) {
            return ((LongWritable) left).get() / 1000 == ((LongWritable) right).get() / 1000 ? 0 : 1;
        }
    }

    private JobConf conf(List<Long> numbers) throws IOException {
        java.nio.file.Path input = Files.createDirectories(directory.resolve("in put"));
        Files.write(
                input.resolve("numbers"), numbers.stream().map(Object::toString).toList());
        Files.createFile(input.resolve("empty"));
        JobConf conf = new JobConf();
        conf.set("hadoop.tmp.dir", directory.resolve("tmp").toString());
        conf.set(
                "mapreduce.jobtracker.staging.root.dir",
                directory.resolve("staging").toString());
        conf.setInt("mapreduce.client.completion.pollinterval", 20);
        conf.setInt("mapreduce.task.io.sort.mb", 2);
        conf.setOutputKeyClass(LongWritable.class);
        conf.setOutputValueClass(NullWritable.class);
        conf.setNumReduceTasks(REDUCERS);
        FileInputFormat.setInputPaths(conf, new Path(input.toUri()));
        FileOutputFormat.setOutputPath(conf, new Path(directory.resolve("out").toUri()));
        return conf;
    }

    private List<List<Long>> run(JobConf conf) throws Exception {
        Job job = Job.getInstance(conf);
        job.setMapperClass(Negate.class);
        TotalOrder.configure(job);
        assertThat(job.waitForCompletion(false)).isTrue();
        return parts("part-r-0000");
    }

    private List<List<Long>> parts(String prefix) throws IOException {
        List<List<Long>> parts = new ArrayList<>();
        for (int part = 0; part < REDUCERS; part++) {
            parts.add(Files.readAllLines(directory.resolve("out/" + prefix + part)).stream()
                    .map(line -> Long.valueOf(line.strip()))
                    .toList());
        }
        return parts;
    }

    private static void assertTotalOrder(List<List<Long>> parts, List<Long> numbers, Comparator<Long> order) {
        assertThat(parts.stream().flatMap(List::stream).toList())
                .isEqualTo(numbers.stream().map(number -> -number).sorted(order).toList());
    }

    @Test
    void mapOutputKeysAreBalanced() throws Exception {
        List<Long> numbers = LongStream.range(0, 40_000).map(i -> i * i).boxed().toList();
        List<List<Long>> parts = run(conf(numbers));
        assertTotalOrder(parts, numbers, Comparator.naturalOrder());
        assertThat(parts).allSatisfy(part -> assertThat(part.size()).isBetween(9000, 11_000));
        assertThat(directory.resolve("in put").toFile().list()).containsExactlyInAnyOrder("numbers", "empty");
    }

    @Test
    void theOldApiWorksToo() throws Exception {
        List<Long> numbers = new Random(1).longs(8000).boxed().toList();
        JobConf conf = conf(numbers);
        conf.setMapperClass(Negate.class);
        TotalOrder.configure(conf);
        JobClient.runJob(conf);
        assertTotalOrder(parts("part-0000"), numbers, Comparator.naturalOrder());
        assertThat(parts("part-0000"))
                .allSatisfy(part -> assertThat(part.size()).isBetween(1800, 2200));
    }

    @Test
    void sortAndGroupingComparatorsAreFollowed() throws Exception {
        List<Long> numbers = new Random(1).longs(5000, 0, 7000).boxed().toList();
        JobConf conf = conf(numbers);
        conf.setOutputKeyComparatorClass(LongWritable.DecreasingComparator.class);
        conf.setOutputValueGroupingComparator(SameThousand.class);
        List<List<Long>> parts = run(conf);
        assertTotalOrder(parts, numbers, Comparator.reverseOrder());
        assertThat(parts.stream()
                        .flatMap(part ->
                                part.stream().map(number -> number / 1000).distinct()))
                .hasSize(7);
        assertThat(parts).noneMatch(List::isEmpty);
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "2, 100", "3000, 1", "3000, 2"})
    void inputsThatBreakTheStockSamplerSucceed(int count, int distinct) throws Exception {
        List<Long> numbers = new Random(1).longs(count, 0, distinct).boxed().toList();
        assertTotalOrder(run(conf(numbers)), numbers, Comparator.naturalOrder());
    }

    @Test
    void anEmptyDirectorySucceeds() throws Exception {
        JobConf conf = conf(List.of());
        FileInputFormat.setInputPaths(
                conf, new Path(Files.createDirectory(directory.resolve("none")).toUri()));
        assertThat(run(conf)).containsOnly(List.of());
    }

    @Test
    void aComparatorThatKnowsOnlyBytesIsFollowed() throws Exception {
        List<Long> numbers = new Random(1).longs(3000, 0, 100_000).boxed().toList();
        JobConf conf = conf(numbers);
        conf.setKeyFieldComparatorOptions("-k1,1n");
        conf.setInputFormat(KeyValueTextInputFormat.class);
        conf.setOutputKeyClass(Text.class);
        conf.setOutputValueClass(Text.class);

        TotalOrder.configure(conf);
        JobClient.runJob(conf);
        assertThat(parts("part-0000").stream().flatMap(List::stream).toList())
                .isEqualTo(numbers.stream().sorted().toList());
    }

    @Test
    void theNameOfTheOutputDoesNotMatter() throws Exception {
        JobConf conf = conf(LongStream.range(0, 4000).boxed().toList());
        conf.set("mapreduce.output.basename", "mine");
        Job job = Job.getInstance(conf);
        job.setMapperClass(Negate.class);
        TotalOrder.configure(job);

        assertThat(job.waitForCompletion(false)).isTrue();
        assertThat(parts("mine-r-0000")).allSatisfy(part -> assertThat(part).hasSize(1000));
    }

    /** Keeps one record of each key. */
    static final class Distinct extends Reducer<LongWritable, NullWritable, LongWritable, NullWritable> {
        @Override
        protected void reduce(
                LongWritable key,
                Iterable<NullWritable> values,
                Reducer<LongWritable, NullWritable, LongWritable, NullWritable>.Context context)
                throws IOException, InterruptedException {
            context.write(key, NullWritable.get());
        }
    }

    @Test
    void aCombinerEvensOutDistinctKeys() throws Exception {
        Random random = new Random(1);
        JobConf conf = conf(Stream.generate(() -> (long) Math.pow(1e6, random.nextDouble()))
                .limit(150_000)
                .toList());
        conf.setClass("mapreduce.job.combine.class", Distinct.class, Reducer.class);
        conf.setClass("mapreduce.job.reduce.class", Distinct.class, Reducer.class);
        conf.setInt("mapreduce.input.fileinputformat.split.maxsize", 200_000);

        IntSummaryStatistics sizes = run(conf).stream().mapToInt(List::size).summaryStatistics();

        assertThat(sizes.getMax() / sizes.getAverage()).isLessThan(1.05);
    }
}
