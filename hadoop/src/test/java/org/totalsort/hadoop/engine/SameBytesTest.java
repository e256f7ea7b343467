package org.totalsort.hadoop.engine;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.totalsort.Engine;
import org.totalsort.SortJob;
import org.totalsort.SortedData;
import org.totalsort.TeraGen;
import org.totalsort.model.Codec;
import org.totalsort.model.Comparison;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Manifest;
import org.totalsort.model.Order;
import org.totalsort.model.Place;
import org.totalsort.model.Report;

/** The Hadoop engine, on the local runner, against the embedded one. */
class SameBytesTest {
    @TempDir
    java.nio.file.Path directory;

    private java.nio.file.Path file(String name, String header, int records, Function<Random, String> record)
            throws IOException {
        Random random = new Random(name.hashCode());
        java.nio.file.Path file = directory.resolve(name);
        try (OutputStream out = name.endsWith(".gz")
                ? new GZIPOutputStream(Files.newOutputStream(file))
                : Files.newOutputStream(file)) {
            out.write((header
                            + Stream.generate(() -> record.apply(random))
                                    .limit(records)
                                    .collect(Collectors.joining()))
                    .getBytes(ISO_8859_1));
        }
        return file;
    }

    private static String keyed(Random random) {
        return (random.nextBoolean() ? "hot" : "k\u00ff" + random.nextInt(300)) + " " + random.nextInt(50)
                + (random.nextInt(9) == 0 ? "\r" : "") + "\n";
    }

    private static String row(Random random) {
        return random.nextInt(40) + ","
                + (random.nextBoolean() ? "\"two\n" + random.nextInt() + ",\"\"lines\"\"\n\"" : "5\" nail") + "\r\n";
    }

    private static SortJob.Builder onHadoop(SortJob.Builder job) {
        return job.engine(Engine.HADOOP)
                .hadoopOptions(List.of(
                        "-D", "mapreduce.input.fileinputformat.split.maxsize=9000", "-D", "mapreduce.job.reduces=3"));
    }

    private static String output(SortJob.Builder job) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        job.output(Place.of(out)).build().run();
        return out.toString(ISO_8859_1);
    }

    private static void assertSameBytes(Supplier<SortJob.Builder> job) {
        assertThat(output(onHadoop(job.get()))).isEqualTo(output(job.get()));
    }

    private Manifest parts(SortJob.Builder job, String name) {
        Manifest manifest = job.output(directory.resolve(name)).build().run().manifest();
        assertThat(SortedData.open(Place.of(directory.resolve(name))).verify().problems())
                .isEmpty();
        return manifest;
    }

    @ParameterizedTest
    @EnumSource
    void tiesAreTreatedAlike(Order.Ties ties) throws IOException {
        java.nio.file.Path large = file("b large: 100%", "", 5000, SameBytesTest::keyed);
        java.nio.file.Path small = file("a.gz", "", 500, SameBytesTest::keyed);
        assertSameBytes(() -> SortJob.builder()
                .input(small)
                .input(large)
                .order(new Order(Format.lines(), List.of(Key.field(1)), ties, true)));
    }

    @Test
    void quotedLineBreaksSurviveSplits() throws IOException {
        java.nio.file.Path table = file("t.csv", "Title\r\n${n},note\r\n", 4000, SameBytesTest::row);
        assertSameBytes(() -> SortJob.builder()
                .input(table)
                .input(table)
                .order(Order.of(Format.csv(), Key.column("${n}").as(Comparison.NUMBER))));
    }

    @Test
    void pipesCountsAndJsonWork() throws IOException {
        byte[] lines = Files.readAllBytes(file("lines", "", 3000, SameBytesTest::keyed));
        assertSameBytes(() -> SortJob.builder()
                .input(Place.of(new ByteArrayInputStream(lines)))
                .count());
        java.nio.file.Path json = file(
                "j.jsonl",
                "",
                2000,
                random -> "{\"a\":{\"b\":" + random.nextInt(99) + "},\"c\":" + random.nextInt() + "}\n");
        assertSameBytes(() -> SortJob.builder()
                .input(json)
                .order(Order.of(Format.jsonLines(), Key.column("a.b").reversed())));
    }

    @Test
    void givenSplitPointsGiveIdenticalParts() throws IOException {
        java.nio.file.Path input = file("in", "# header\n", 5000, SameBytesTest::keyed);
        Place points = Place.of(Files.writeString(directory.resolve("points"), "hot\nhou\nk\n"));
        Supplier<SortJob.Builder> job = () -> SortJob.builder()
                .input(input)
                .partitionFile(points)
                .order(Order.of(Format.lines().withHeaderPrefix("#"), Key.field(1)));
        assertThat(parts(onHadoop(job.get()), "hadoop").parts())
                .hasSize(4)
                .isEqualTo(parts(job.get(), "embedded").parts());
    }

    @ParameterizedTest
    @ValueSource(strings = {"in", "in.gz"})
    void aSpreadKeyGivesEvenPartsAndTheSameWhole(String name) throws IOException {
        java.nio.file.Path input = file(name, "", 20_000, SameBytesTest::keyed);
        Supplier<SortJob.Builder> job = () -> SortJob.builder()
                .input(input)
                .order(Order.of(Format.lines(), Key.field(1)).stable());
        Manifest manifest = parts(job.get().engine(Engine.HADOOP).parts(8).spread(), "out");

        StringBuilder joined = new StringBuilder();
        for (Manifest.Part part : manifest.parts()) {
            joined.append(Files.readString(directory.resolve("out").resolve(part.name()), ISO_8859_1));
        }
        assertThat(joined.toString()).isEqualTo(output(job.get()));
        assertThat(manifest.balance()).isLessThan(1.1);
    }

    @Test
    void sortedInputWithUnevenRecordsIsBalanced() throws IOException {
        AtomicInteger line = new AtomicInteger();
        java.nio.file.Path input = file(
                "in",
                "",
                100_000,
                random -> "%06d%s\n"
                        .formatted(line.incrementAndGet(), "x".repeat(line.get() < 4000 ? 500 : random.nextInt(9))));
        assertThat(parts(
                                SortJob.builder()
                                        .input(input)
                                        .engine(Engine.HADOOP)
                                        .parts(12)
                                        .compress(Codec.ZSTD),
                                "out")
                        .balance())
                .isLessThan(1.1);
    }

    @Test
    void aRangeLargerThanATasksMemoryIsSpilled() throws IOException {
        java.nio.file.Path input = directory.resolve("in");
        TeraGen.write(300_000, false, Place.of(input));
        Report report = SortJob.builder()
                .input(input)
                .order(Order.of(Format.fixed(100), Key.bytes(0, 10)))
                .engine(Engine.HADOOP)
                .memory(1)
                .threads(2)
                .parts(1)
                .output(directory.resolve("out"))
                .build()
                .run();

        assertThat(report.bytesSpilled()).isPositive();
        assertThat(SortedData.open(Place.of(directory.resolve("out")))
                        .verifyAgainst(List.of(Place.of(input)))
                        .problems())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void fewerRecordsThanReducersSucceed(int records) throws IOException {
        Manifest manifest = parts(
                onHadoop(SortJob.builder()
                        .input(file("in", "", records, SameBytesTest::keyed))
                        .inParts()),
                "out");
        assertThat(manifest.parts()).hasSize(3);
        assertThat(manifest.records()).isEqualTo(records);
    }

    @Test
    void aFailedJobNamesTheLineAndLeavesNothing() throws IOException {
        AtomicInteger row = new AtomicInteger();
        java.nio.file.Path table =
                file("t.csv", "n\n", 9000, random -> row.incrementAndGet() == 8000 ? "many\n" : "123\n");
        SortJob job = onHadoop(SortJob.builder()
                        .input(table)
                        .order(Order.of(Format.csv(), Key.column("n").as(Comparison.NUMBER))))
                .temporaryDirectory(directory)
                .inParts()
                .output(directory.resolve("out"))
                .build();

        assertThatThrownBy(job::run).hasMessageContaining("t.csv:8001: column 'n': 'many' is not a number");
        assertThat(directory.toFile().list()).containsExactly("t.csv");
    }

    @Test
    void aUniqueKeyIsNotSpread() throws IOException {
        java.nio.file.Path input = file("in", "", 5000, SameBytesTest::keyed);
        Supplier<SortJob.Builder> job = () -> SortJob.builder()
                .input(input)
                .order(Order.of(Format.lines(), Key.field(1)).unique());
        assertThat(parts(onHadoop(job.get()).parts(5).spread(), "out").records())
                .isEqualTo(parts(job.get().parts(1), "whole").records());
    }

    @Test
    void aSplitThatWasGuessedInsideALongCellIsPlannedAgain() throws IOException {
        java.nio.file.Path table =
                Files.writeString(directory.resolve("t.csv"), "k,v\nz,\"" + "a,b\n".repeat(100_000) + "\"\nb,2\n");
        Supplier<SortJob.Builder> job =
                () -> SortJob.builder().input(table).order(Order.of(Format.csv(), Key.column("k")));
        SortJob.Builder split = job.get()
                .engine(Engine.HADOOP)
                .hadoopOptions(List.of("-D", "mapreduce.input.fileinputformat.split.maxsize=200000"));
        assertThat(output(split)).isEqualTo(output(job.get()));
    }
}
