package org.totalsort.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.totalsort.Seeds;
import org.totalsort.SortJob;
import org.totalsort.SortedData;
import org.totalsort.Sorts;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Comparison;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Order;
import org.totalsort.model.Place;
import org.totalsort.model.Progress;
import org.totalsort.model.Report;
import org.totalsort.model.Selector;
import org.totalsort.runtime.Tuning;
import org.totalsort.spi.Resources;

/** Input that is in some order already, or has long records, stays in its file until its bucket is sorted. */
class OrderedInputTest {
    @TempDir
    Path directory;

    /** Keys that rise, fall, come in sorted pieces or are late now and then, with repeats, and with stretches of disorder. */
    private static List<String> records(Random random) {
        int count = 500 + random.nextInt(6000);
        int period = random.nextBoolean() ? count : 300 + random.nextInt(2000);
        int direction = random.nextBoolean() ? 1 : -1;
        int repeats = 1 + random.nextInt(4);
        int lateEvery = random.nextBoolean() ? Integer.MAX_VALUE : 50 + random.nextInt(200);
        int disorderFrom = random.nextInt(2 * count);
        int padding = random.nextInt(8) == 0 ? 30_000 : 60;
        return IntStream.range(0, padding > 60 ? 60 : count)
                .mapToObj(i -> {
                    boolean wild = i >= disorderFrom && i < disorderFrom + 700;
                    int key = wild
                            ? random.nextInt(period)
                            : i % period - (random.nextInt(lateEvery) == 0 ? random.nextInt(300) : 0);
                    return (500_000 + direction * (key / repeats)) + "," + random.nextInt(3)
                            + "x".repeat(random.nextInt(padding));
                })
                .toList();
    }

    @Test
    void sortsLikeTheOracle() {
        for (int seed = 0; seed < Integer.getInteger("totalsort.tries", 150); seed++) {
            Random random = Seeds.random(seed);
            List<String> records = records(random);
            boolean table = random.nextInt(3) == 0;
            Order.Ties ties = Order.Ties.values()[random.nextInt(3)];
            boolean reverse = random.nextBoolean();
            Key key = table ? Key.column("k").as(Comparison.NUMBER) : Key.bytes(random.nextInt(4) / 3, 6);
            Order rising = new Order(table ? Format.csv() : Format.lines(), List.of(key), ties, false);
            int offset = key.selector() instanceof Selector.Bytes bytes ? bytes.offset() : 0;
            Comparator<String> byKey = Comparator.comparing(line -> line.substring(offset, 6));
            Comparator<String> comparator =
                    ties == Order.Ties.BY_RECORD ? byKey.thenComparing(Comparator.naturalOrder()) : byKey;
            Set<String> seen = new HashSet<>();
            List<String> expected = records.stream()
                    .sorted(reverse ? comparator.reversed() : comparator)
                    .filter(line -> ties != Order.Ties.UNIQUE || seen.add(line.substring(offset, 6)))
                    .toList();
            String header = table ? "k,v\n" : "";
            String text = header + Sorts.lines(records);
            Path input = Sorts.write(directory.resolve("in"), random.nextBoolean() ? text : text.stripTrailing());
            Path output = directory.resolve("out" + seed);
            int target = 2000 << random.nextInt(5);
            Tuning tuning = new Tuning(
                    1 + random.nextInt(4),
                    random.nextBoolean() ? 1 << 26 : 32_768L << random.nextInt(3),
                    1024 << random.nextInt(5),
                    20 + random.nextInt(2000),
                    new Tuning.Load(target, target / 8),
                    new Tuning.Load(target * (1L + random.nextInt(3)), target),
                    300L << random.nextInt(10));

            SmallEngine.run(
                    SmallEngine.spec(
                            List.of(Place.of(input)),
                            Place.of(output),
                            reverse ? rising.reversed() : rising,
                            JobSpec.Mode.SORT,
                            SmallEngine.parts(0, false),
                            new Resources(0, 0, List.of(directory), false, false)),
                    tuning);

            assertThat(Sorts.read(output).equals(header + Sorts.lines(expected)))
                    .as("seed %d", seed)
                    .isTrue();
        }
    }

    private Path numbers(IntUnaryOperator keys) {
        return Sorts.write(
                directory.resolve("in"),
                Sorts.lines(IntStream.range(0, 400_000)
                        .mapToObj(i -> (1_000_000 + keys.applyAsInt(i)) + " and some more text, to fill the line")
                        .toList()));
    }

    static Stream<IntUnaryOperator> orders() {
        return Stream.of(i -> i, i -> 500_000 - i, i -> i % 100_000 * 4 + i / 100_000, i -> i % 100 == 0 ? i : i + 900);
    }

    @ParameterizedTest
    @MethodSource("orders")
    void needsNoTemporarySpace(IntUnaryOperator keys) {
        Path input = numbers(keys);
        Path output = directory.resolve("out");

        Report report = SortJob.builder()
                .input(input)
                .memory(8 << 20)
                .temporaryDirectory(directory.resolve("none"))
                .output(output)
                .build()
                .run();

        assertThat(report.bytesSpilled()).isZero();
        assertThat(SortedData.open(Place.of(output))
                        .verifyAgainst(List.of(Place.of(input)))
                        .problems())
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("orders")
    void aChangeWhileItIsReadIsAnError(IntUnaryOperator keys) {
        Path input = numbers(keys);
        String changed = Sorts.read(input).replace("1200000 and", "1200000 AND");
        SortJob.Builder job = SortJob.builder().input(input).onProgress(progress -> {
            if (progress.phase() == Progress.Phase.SORT && progress.doneBytes() == 0) {
                Sorts.write(input, changed);
            }
        });

        Path output = directory.resolve("out");

        assertThatThrownBy(job.output(output).build()::run).hasMessageContaining(input + " changed while it was read");
        assertThat(output).doesNotExist();
    }

    @Test
    void theReaderOfAStreamMayEmptyTheInput() {
        Path input = numbers(i -> i);
        String expected = Sorts.read(input);
        SortJob.Builder job = SortJob.builder().input(input).onProgress(progress -> {
            if (progress.phase() == Progress.Phase.SORT) {
                Sorts.write(input, "");
            }
        });

        assertThat(Sorts.output(job).equals(expected)).isTrue();
    }

    @Test
    void verifyNamesTheFirstDisorderWhicheverThreadMeetsIt() {
        Path file = numbers(i -> i == 250_000 || i == 390_000 ? 0 : i);

        assertThat(SortedData.open(Place.of(file)).verify().problems())
                .singleElement()
                .asString()
                .startsWith(file + ":250001: disorder");
    }
}
