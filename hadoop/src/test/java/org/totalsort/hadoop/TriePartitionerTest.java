package org.totalsort.hadoop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.partition.TotalOrderPartitioner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.totalsort.SortJob;
import org.totalsort.SortedData;
import org.totalsort.model.Manifest;
import org.totalsort.model.Place;
import org.totalsort.model.RawText;

/** Against Hadoop's own partitioner, whose binary search is the oracle: its trie misroutes around the byte 0xFF. */
class TriePartitionerTest {
    private static final byte[] BYTES = {0, 1, 0x10, 'a', 0x7f, (byte) 0x80, (byte) 0xff};

    private final Random random = new Random(1);

    @TempDir
    java.nio.file.Path directory;

    private byte[] key() {
        byte[] key = new byte[random.nextInt(20)];
        for (int i = 0; i < key.length; i++) {
            key[i] = random.nextInt(3) == 0 ? BYTES[random.nextInt(BYTES.length)] : (byte) 0xff;
        }
        return key;
    }

    private JobConf job(Class<?> keyClass, int reducers, java.nio.file.Path file) {
        JobConf job = new JobConf();
        job.setMapOutputKeyClass(keyClass);
        job.setNumReduceTasks(reducers);
        TotalOrderPartitioner.setPartitionFile(job, new Path(file.toUri()));
        return job;
    }

    private JobConf stockFile(List<? extends Writable> points, SequenceFile.CompressionType compression)
            throws IOException {
        JobConf job = job(points.get(0).getClass(), points.size() + 1, directory.resolve("points"));
        try (SequenceFile.Writer writer = SequenceFile.createWriter(
                job,
                SequenceFile.Writer.file(new Path(TotalOrderPartitioner.getPartitionFile(job))),
                SequenceFile.Writer.keyClass(points.get(0).getClass()),
                SequenceFile.Writer.valueClass(NullWritable.class),
                SequenceFile.Writer.compression(compression))) {
            for (Writable point : points) {
                writer.append(point, NullWritable.get());
            }
        }
        return job;
    }

    private static <K> TotalOrderPartitioner<K, Object> stock(JobConf job) {
        JobConf bySearch = new JobConf(job);
        bySearch.setBoolean(TotalOrderPartitioner.NATURAL_ORDER, false);
        TotalOrderPartitioner<K, Object> stock = new TotalOrderPartitioner<>();
        stock.setConf(bySearch);
        return stock;
    }

    private static <K> void assertRoutesLikeStock(JobConf job, List<K> keys) {
        TriePartitioner<K, Object> ours = new TriePartitioner<>();
        ours.configure(job);
        TotalOrderPartitioner<K, Object> stock = stock(job);
        int parts = job.getNumReduceTasks();
        assertThat(keys)
                .allSatisfy(key ->
                        assertThat(ours.getPartition(key, "", parts)).isEqualTo(stock.getPartition(key, "", parts)));
    }

    @ParameterizedTest
    @EnumSource
    void bothOfOursReadHadoopsFiles(SequenceFile.CompressionType compression) throws IOException {
        List<BytesWritable> keys =
                Stream.generate(() -> new BytesWritable(key())).limit(5000).toList();
        List<BytesWritable> points =
                keys.stream().limit(300).distinct().sorted().toList();

        assertRoutesLikeStock(stockFile(points, compression), keys);
        assertThat(SortedData.open(Place.of(directory.resolve("points"))).splitPoints())
                .isEqualTo(points.stream()
                        .map(point -> RawText.decode(point.copyBytes()))
                        .toList());
    }

    @Test
    void otherKeysAndComparatorsAreSearched() throws IOException {
        JobConf job =
                stockFile(List.of(new LongWritable(5), new LongWritable(-5)), SequenceFile.CompressionType.RECORD);
        job.setOutputKeyComparatorClass(LongWritable.DecreasingComparator.class);
        assertRoutesLikeStock(
                job, LongStream.range(-9, 9).mapToObj(LongWritable::new).toList());
    }

    @Test
    void aFileForAnotherNumberOfReducersIsRefused() throws IOException {
        JobConf job = stockFile(List.of(new Text("m")), SequenceFile.CompressionType.NONE);
        job.setNumReduceTasks(3);
        assertThatThrownBy(() -> new TriePartitioner<>().configure(job))
                .hasMessageContaining("1 split points, but 3 reducers need 2");
    }

    @Test
    void hadoopRoutesByOurFileAsWeDid() throws IOException {
        String input = Stream.generate(() -> new String(key(), ISO_8859_1).repeat(1 + random.nextInt(30)) + "\n")
                .limit(2000)
                .collect(Collectors.joining());
        Manifest manifest = SortJob.builder()
                .input(Place.of(new ByteArrayInputStream(input.getBytes(ISO_8859_1))))
                .parts(9)
                .output(directory)
                .build()
                .run()
                .manifest();

        TotalOrderPartitioner<Text, Object> stock = stock(job(Text.class, 9, directory.resolve("_partition.lst")));
        for (int part = 0; part < 9; part++) {
            assertThat(Files.readAllLines(
                            directory.resolve(manifest.parts().get(part).name()), ISO_8859_1))
                    .extracting(line -> stock.getPartition(new Text(line.getBytes(ISO_8859_1)), "", 9))
                    .containsOnly(part);
        }
    }
}
