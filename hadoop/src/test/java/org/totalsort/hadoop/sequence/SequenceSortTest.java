package org.totalsort.hadoop.sequence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.MapFile;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.totalsort.SortJob;
import org.totalsort.SortedData;
import org.totalsort.model.Format;
import org.totalsort.model.Manifest;
import org.totalsort.model.Order;
import org.totalsort.model.Place;

class SequenceSortTest {
    private final Configuration conf = new Configuration();

    @TempDir
    java.nio.file.Path directory;

    @ParameterizedTest
    @EnumSource
    void keysSortByTheirClassAndTiesKeepInputOrder(SequenceFile.CompressionType compression) throws IOException {
        List<int[]> records = new ArrayList<>();
        new Random(1).ints(6000, -200, 200).forEach(key -> records.add(new int[] {key, records.size()}));
        conf.setInt("io.seqfile.compress.blocksize", 2000);
        try (SequenceFile.Writer writer = SequenceFile.createWriter(
                conf,
                SequenceFile.Writer.file(new Path(directory.resolve("in").toUri())),
                SequenceFile.Writer.keyClass(IntWritable.class),
                SequenceFile.Writer.valueClass(Text.class),
                SequenceFile.Writer.syncInterval(500),
                SequenceFile.Writer.compression(compression, new DefaultCodec()))) {
            for (int[] record : records) {
                writer.append(new IntWritable(record[0]), new Text("v" + record[1]));
            }
        }

        Manifest manifest = SortJob.builder()
                .input(directory.resolve("in"))
                .order(Order.of(new Format.Sequence()))
                .hadoopOptions(List.of("-D", "mapreduce.input.fileinputformat.split.maxsize=9000"))
                .parts(3)
                .output(directory.resolve("out"))
                .build()
                .run()
                .manifest();

        List<String> sorted = new ArrayList<>();
        for (Manifest.Part part : manifest.parts()) {
            try (SequenceFile.Reader reader = new SequenceFile.Reader(
                    conf,
                    SequenceFile.Reader.file(
                            new Path(directory.resolve("out/" + part.name()).toUri())))) {
                assertThat(reader.getCompressionType()).isEqualTo(compression);
                IntWritable key = new IntWritable();
                for (Text value = new Text(); reader.next(key, value); ) {
                    sorted.add(key + " " + value);
                }
            }
            assertThat(part.records()).isBetween(1800L, 2200L);
        }
        assertThat(sorted)
                .isEqualTo(records.stream()
                        .sorted(Comparator.comparingInt(record -> record[0]))
                        .map(record -> record[0] + " v" + record[1])
                        .toList());
        assertThat(SortedData.open(Place.of(directory.resolve("out"))).verify().problems())
                .isEmpty();
    }

    @Test
    void aMissingCodecIsNamed() throws IOException {
        String text = "\31org.apache.hadoop.io.Text";
        java.nio.file.Path input =
                Files.writeString(directory.resolve("in"), "SEQ\6" + text + text + "\1\1\20example.LzoCodec");
        SortJob job = SortJob.builder()
                .input(input)
                .order(Order.of(new Format.Sequence()))
                .output(directory.resolve("out"))
                .build();
        assertThatThrownBy(job::run).hasMessageContaining("needs the codec example.LzoCodec");
    }

    @ParameterizedTest
    @EnumSource
    void aFileThatIsCutOffIsRefused(SequenceFile.CompressionType compression) throws IOException {
        java.nio.file.Path input = directory.resolve("in");
        conf.setInt("io.seqfile.compress.blocksize", 200);
        try (FSDataOutputStream out = new FSDataOutputStream(Files.newOutputStream(input), null);
                SequenceFile.Writer writer = SequenceFile.createWriter(
                        conf,
                        SequenceFile.Writer.stream(out),
                        SequenceFile.Writer.keyClass(IntWritable.class),
                        SequenceFile.Writer.valueClass(Text.class),
                        SequenceFile.Writer.compression(compression, new DefaultCodec()))) {
            for (int key = 0; key < 100; key++) {
                writer.append(new IntWritable(key), new Text("a value"));
            }
        }
        byte[] whole = Files.readAllBytes(input);
        for (int missing : new int[] {1, 55, 97}) {
            Files.write(input, Arrays.copyOf(whole, whole.length - missing));
            SortJob job = SortJob.builder()
                    .input(input)
                    .order(Order.of(new Format.Sequence()))
                    .output(directory.resolve("out"))
                    .build();
            assertThatThrownBy(job::run).hasMessageContaining("cannot read " + input);
        }
    }

    @Test
    void aMapFileGivesItsDataAndNotItsIndex() throws IOException {
        try (MapFile.Writer writer = new MapFile.Writer(
                conf,
                new Path(directory.resolve("map").toUri()),
                MapFile.Writer.keyClass(IntWritable.class),
                MapFile.Writer.valueClass(LongWritable.class))) {
            for (int key = 0; key < 300; key++) {
                writer.append(new IntWritable(key), new LongWritable(key));
            }
        }
        SortJob job = SortJob.builder()
                .input(directory.resolve("map"))
                .order(Order.of(new Format.Sequence()))
                .output(directory.resolve("out"))
                .build();

        assertThat(job.run().recordsOut()).isEqualTo(300);
    }
}
