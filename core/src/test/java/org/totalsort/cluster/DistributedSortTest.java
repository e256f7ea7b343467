package org.totalsort.cluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.totalsort.AwkwardKeys;
import org.totalsort.Seeds;
import org.totalsort.SortJob;
import org.totalsort.SortedData;
import org.totalsort.Sorts;
import org.totalsort.embedded.SmallEngine;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Comparison;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Order;
import org.totalsort.model.Place;
import org.totalsort.model.Query;
import org.totalsort.model.Report;
import org.totalsort.model.SortException;
import org.totalsort.runtime.Meter;
import org.totalsort.spi.Resources;
import org.totalsort.storage.StorageResolver;

/** The distributed sort without any cluster, against the embedded engine. */
class DistributedSortTest {
    @TempDir
    Path directory;

    private Report run(
            List<Place> inputs,
            Order order,
            Path output,
            JobSpec.Parts parts,
            Random random,
            UnaryOperator<List<FakeShuffle.Block>> tamper) {
        JobSpec spec = SmallEngine.spec(inputs, Place.of(output), order, JobSpec.Mode.SORT, parts, Resources.DEFAULT);
        FakeShuffle cluster = new FakeShuffle(directory.resolve("scratch"), random, 3, tamper);
        return new ClusterJob(spec, StorageResolver.local(), cluster, new Meter(progress -> {})).sort();
    }

    private Path input(int seed, int number, String text, boolean compressed) throws IOException {
        Path file = Files.createDirectories(directory.resolve(number == 1 ? "client" : "shared"))
                .resolve(seed + "-" + number + (compressed ? ".gz" : ""));
        try (OutputStream plain = Files.newOutputStream(file);
                OutputStream out = compressed ? new GZIPOutputStream(plain) : plain) {
            out.write(text.getBytes(ISO_8859_1));
        }
        return file;
    }

    @Test
    void repeatedLostAndReorderedTasksChangeNothing() throws IOException {
        for (int seed = 0; seed < Integer.getInteger("totalsort.tries", 80); seed++) {
            Random random = Seeds.random(seed);
            boolean table = random.nextInt(3) == 0;
            Key key = table ? Key.column("k") : Key.bytes(random.nextInt(2), 1 + random.nextInt(6));
            Order order = new Order(
                    table ? Format.csv() : Format.lines().ofAnyBytes(),
                    List.of(random.nextBoolean() ? key : key.reversed()),
                    Order.Ties.values()[random.nextInt(3)],
                    false);
            List<Place> inputs = new ArrayList<>();
            SortJob.Builder embedded = SortJob.builder().order(order);
            for (int number = random.nextInt(3); number >= 0; number--) {
                List<String> keys = AwkwardKeys.draw(random, random.nextInt(800));
                String text = table
                        ? "v,k\n"
                                + Sorts.lines(keys.stream()
                                        .map(value -> "\"" + random.nextInt() + "\n\"," + value)
                                        .toList())
                        : Sorts.lines(keys);
                inputs.add(Place.of(input(seed, number, text, random.nextInt(4) == 0)));
                embedded.input(inputs.get(inputs.size() - 1));
            }
            int parts = random.nextInt(6);
            Path output = Files.createDirectories(directory.resolve(random.nextBoolean() ? "client" : "shared"))
                    .resolve("out" + seed);

            run(
                    inputs,
                    order,
                    output,
                    SmallEngine.parts(parts, parts > 0 && random.nextBoolean()),
                    random,
                    blocks -> blocks);

            String header = table ? "v,k\n" : "";
            String whole = parts == 0
                    ? Sorts.read(output)
                    : header
                            + Sorts.parts(output).stream()
                                    .map(part -> part.substring(header.length()))
                                    .collect(Collectors.joining());
            assertThat(whole).as("seed %d", seed).isEqualTo(Sorts.output(embedded));
            assertThat(
                            parts == 0
                                    ? List.of()
                                    : SortedData.open(Place.of(output)).verify().problems())
                    .as("seed %d", seed)
                    .isEmpty();
            assertThat(directory.resolve("scratch")).doesNotExist();
        }
    }

    static Stream<UnaryOperator<List<FakeShuffle.Block>>> breaches() {
        return Stream.of(
                blocks -> blocks.subList(1, blocks.size()),
                blocks -> blocks.stream()
                        .filter(block -> block.number() >>> 32 != 1)
                        .toList(),
                blocks ->
                        Stream.concat(blocks.stream().limit(1), blocks.stream()).toList(),
                blocks -> blocks.stream()
                        .sorted(Comparator.comparingLong(FakeShuffle.Block::number)
                                .reversed())
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("breaches")
    void anEngineThatLosesRepeatsOrMisordersBlocksCausesAnError(UnaryOperator<List<FakeShuffle.Block>> breach)
            throws IOException {
        Place input = Place.of(input(
                0,
                0,
                Sorts.lines(new Random(1).ints(3000).mapToObj(Integer::toString).toList()),
                false));
        Path output = directory.resolve("out");

        assertThatThrownBy(() ->
                        run(List.of(input), Order.lines(), output, SmallEngine.parts(2, false), new Random(1), breach))
                .isInstanceOfSatisfying(
                        SortException.class, e -> assertThat(e.kind()).isEqualTo(SortException.Kind.CORRUPT));
        assertThat(output).doesNotExist();
    }

    @Test
    void anUndecidedDecimalMarkStaysUndecidedInTasksAndInTheManifest() throws IOException {
        Order order = Order.of(Format.csv(), Key.column("p").as(Comparison.NUMBER));
        Place ambiguous = Place.of(input(0, 0, "p,q\n\"1,234\",a\n2,b\n", false));
        Path output = directory.resolve("out");
        assertThatThrownBy(() -> run(
                        List.of(ambiguous),
                        order,
                        output,
                        SmallEngine.parts(1, false),
                        new Random(1),
                        blocks -> blocks))
                .hasMessageContaining("'1,234' is ambiguous");

        run(
                List.of(Place.of(input(1, 0, "p;q\n1234;a\n", false))),
                order,
                output,
                SmallEngine.parts(1, false),
                new Random(1),
                blocks -> blocks);
        assertThatThrownBy(() -> SortedData.open(Place.of(output)).lookup(new Query.Equal("1.234"), record -> {}))
                .hasMessageContaining("ambiguous");
    }
}
