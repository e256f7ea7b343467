package org.totalsort.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.totalsort.Seeds;
import org.totalsort.SortJob;
import org.totalsort.SortedData;
import org.totalsort.Sorts;
import org.totalsort.cluster.FakeShuffle;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Codec;
import org.totalsort.model.Comparison;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Order;
import org.totalsort.model.Place;
import org.totalsort.model.Query;
import org.totalsort.model.Report;
import org.totalsort.spi.Resources;

/** Groups, limits, merges and records of several lines against a naive oracle: in memory, spilled and distributed. */
class JobsTest {
    private static final int TRIES = Integer.getInteger("totalsort.tries", 240);

    private record Entry(String group, int rank, String text) {}

    @TempDir
    Path directory;

    private static List<Entry> draw(Random random, boolean severalLines) {
        int groups = 1 << random.nextInt(9);
        int ranks = 1 << random.nextInt(12);
        boolean falling = random.nextInt(4) == 0;
        List<Entry> entries = new ArrayList<>();
        for (int count = random.nextInt(1500); count > 0; count--) {
            String group =
                    "g\0\1".substring(0, 1 + random.nextInt(3)) + (falling ? 10_000 + count : random.nextInt(groups));
            int rank = random.nextInt(ranks);
            StringBuilder text = new StringBuilder("@ " + group + " " + rank + " " + random.nextInt(9) + "\n");
            for (int more = severalLines ? random.nextInt(4) : 0; more > 0; more--) {
                text.append(List.of("\n", "@\n", "\tat @ x\n", "y".repeat(random.nextInt(20) == 0 ? 3000 : 9) + "\n")
                        .get(random.nextInt(4)));
            }
            entries.add(new Entry(group, rank, text.toString()));
        }
        return entries;
    }

    private static String text(List<Entry> entries) {
        return entries.stream().map(Entry::text).collect(Collectors.joining());
    }

    private static Comparator<Entry> comparator(Order order) {
        Comparator<Entry> groups = Comparator.comparing(Entry::group);
        Comparator<Entry> keys = (order.keys().get(0).descending() ? groups.reversed() : groups)
                .thenComparing(Entry::rank, Comparator.reverseOrder());
        Comparator<Entry> records = Comparator.comparing(entry -> entry.text.substring(0, entry.text.length() - 1));
        return order.ties() == Order.Ties.BY_RECORD
                ? keys.thenComparing(order.reverse() ? records.reversed() : records)
                : keys;
    }

    private static Order anyOrder(Random random, boolean severalLines) {
        Format.Lines lines = Format.lines().separatedBy(' ');
        return new Order(
                        severalLines ? lines.startingAt("@ g") : lines,
                        List.of(
                                random.nextBoolean()
                                        ? Key.field(2)
                                        : Key.field(2).reversed(),
                                Key.field(3).as(Comparison.NUMERIC).reversed()),
                        Order.Ties.values()[random.nextInt(3)],
                        random.nextBoolean())
                .groupedBy(random.nextInt(3));
    }

    private static List<String> expected(List<Entry> entries, Order order, JobSpec.Mode mode) {
        Map<Object, List<Entry>> joined = new LinkedHashMap<>();
        for (Entry entry : entries.stream().sorted(comparator(order)).toList()) {
            Object identity = order.groupKeys() == 1
                    ? entry.group
                    : mode.counts() && order.groupKeys() == 0 ? entry.text : List.of(entry.group, entry.rank);
            joined.computeIfAbsent(
                            mode.counts() || order.ties() == Order.Ties.UNIQUE ? identity : new Object(),
                            key -> new ArrayList<>())
                    .add(entry);
        }
        return joined.values().stream()
                .map(all -> (mode.counts() ? String.format(Locale.ROOT, "%7d ", all.size()) : "") + all.get(0).text)
                .limit(mode.limit())
                .toList();
    }

    @Test
    void groupsLimitsAndEntriesGiveWhatTheOracleDoes() {
        for (int seed = 0; seed < TRIES; seed++) {
            Random random = Seeds.random(seed);
            boolean severalLines = random.nextBoolean();
            Order order = anyOrder(random, severalLines);
            boolean counts = random.nextBoolean()
                    && (order.ties() == Order.Ties.BY_RECORD
                            || (order.ties() == Order.Ties.STABLE && order.groupKeys() > 0));
            long limit = random.nextBoolean() ? JobSpec.Mode.NO_LIMIT : random.nextInt(1 << random.nextInt(12));
            JobSpec.Mode mode = new JobSpec.Mode(seed % 3 == 1 && random.nextBoolean(), counts, null, limit, false);

            List<Entry> all = new ArrayList<>();
            List<Place> inputs = new ArrayList<>();
            for (int file = random.nextInt(3); file >= 0; file--) {
                List<Entry> entries = draw(random, severalLines);
                entries.sort(mode.merges() ? comparator(order) : (one, other) -> 0);
                all.addAll(entries);
                inputs.add(
                        random.nextInt(4) == 0
                                ? Sorts.in(text(entries))
                                : Place.of(Sorts.write(directory.resolve("in" + file), text(entries))));
            }
            int parts = random.nextInt(5);
            Path output = directory.resolve("out" + seed);
            JobSpec spec = SmallEngine.spec(
                    inputs, Place.of(output), order, mode, SmallEngine.parts(parts, false), Resources.DEFAULT);
            Report report = seed % 3 == 2
                    ? FakeShuffle.run(spec, directory, random)
                    : SmallEngine.run(spec, SmallEngine.anyTuning(random));

            List<String> files = parts == 0 ? List.of(Sorts.read(output)) : Sorts.parts(output);
            assertThat(String.join("", files))
                    .as("seed %d", seed)
                    .isEqualTo(String.join("", expected(all, order, mode)));
            assertThat(report.recordsIn()).as("seed %d", seed).isEqualTo(all.size());
            if (parts > 0 && !counts) {
                checkParts(output, order, files, seed);
            }
        }
    }

    private static void checkParts(Path output, Order order, List<String> files, int seed) {
        SortedData data = SortedData.open(Place.of(output));
        assertThat(data.verify().problems()).as("seed %d", seed).isEmpty();
        List<String> groups = files.stream()
                .flatMap(part -> part.lines()
                        .filter(line -> line.startsWith("@ g"))
                        .map(line -> line.split(" ", -1)[1])
                        .distinct())
                .toList();
        if (order.groupKeys() == 1) {
            assertThat(groups).as("seed %d", seed).doesNotHaveDuplicates();
        }
        for (String group : groups.stream().limit(2).toList()) {
            long records = String.join("", files)
                    .lines()
                    .filter(line -> line.startsWith("@ " + group + " "))
                    .count();
            assertThat(data.lookup(new Query.Equal(group), record -> {}))
                    .as("seed %d", seed)
                    .isEqualTo(records);
        }
    }

    @Test
    void compressedPartsGrowByAMergeThatSpillsNothing() {
        for (int seed = 0; seed < TRIES / 8; seed++) {
            Random random = Seeds.random(seed);
            Order order = anyOrder(random, random.nextBoolean()).stable();
            boolean severalLines = ((Format.Lines) order.format()).recordStart() != null;
            List<Entry> all = new ArrayList<>();
            List<Place> inputs = new ArrayList<>();
            for (int old = 0; old < 2; old++) {
                List<Entry> entries = draw(random, severalLines);
                all.addAll(entries);
                inputs.add(Place.of(directory.resolve(seed + "-" + old)));
                SortJob.builder()
                        .order(order)
                        .input(Sorts.in(text(entries)))
                        .parts(1 + random.nextInt(40))
                        .compress(random.nextBoolean() ? Codec.ZSTD : Codec.GZIP)
                        .output(inputs.get(old))
                        .build()
                        .run();
            }
            Path output = directory.resolve("grown" + seed);
            JobSpec.Mode mode = new JobSpec.Mode(true, false, null, JobSpec.Mode.NO_LIMIT, false);
            Report report = SmallEngine.run(
                    SmallEngine.spec(
                            inputs, Place.of(output), order, mode, SmallEngine.parts(4, false), Resources.DEFAULT),
                    SmallEngine.anyTuning(random));

            assertThat(String.join("", Sorts.parts(output)))
                    .as("seed %d", seed)
                    .isEqualTo(String.join("", expected(all, order, mode)));
            assertThat(report.bytesSpilled()).isZero();
            checkParts(output, order, Sorts.parts(output), seed);
        }
    }

    @Test
    void aMergeIntoPartsRefusesDisorderWhereverItIs() {
        for (int seed = 0; seed < TRIES / 2; seed++) {
            Random random = new Random(seed);
            List<String> lines = new ArrayList<>(
                    IntStream.range(1000, 1100).mapToObj(Integer::toString).toList());
            Collections.swap(lines, seed % 99, seed % 99 + 1);
            Place input = random.nextBoolean()
                    ? Sorts.in(Sorts.lines(lines))
                    : Place.of(Sorts.write(directory.resolve("in"), Sorts.lines(lines)));
            JobSpec spec = SmallEngine.spec(
                    List.of(input),
                    Place.of(directory.resolve("out")),
                    Order.lines(),
                    new JobSpec.Mode(true, false, null, JobSpec.Mode.NO_LIMIT, false),
                    SmallEngine.parts(2, false),
                    Resources.DEFAULT);

            assertThatThrownBy(() -> SmallEngine.run(spec, SmallEngine.anyTuning(random)))
                    .as("seed %d", seed)
                    .hasMessageContaining("out of order");
            assertThat(directory.resolve("out")).doesNotExist();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"GZIP", "ZSTD", "XZ"})
    void manyKeysAreFoundInACompressedFile(Codec codec) {
        Path file = directory.resolve("sorted" + codec.suffix());
        List<String> lines = IntStream.range(100_000, 300_000)
                .mapToObj(number -> Integer.toString(2 * number))
                .toList();
        SortJob.builder()
                .order(Order.of(Format.lines().withHeaderLines(1)))
                .input(Sorts.in("z\n" + Sorts.lines(lines)))
                .output(file)
                .build()
                .run();
        List<String> keys = new Random(1)
                .ints(300, 199_990, 600_010)
                .mapToObj(Integer::toString)
                .toList();

        List<String> found = new ArrayList<>();
        SortedData.open(Place.of(file))
                .inOrder(Order.of(Format.lines().withHeaderLines(1)))
                .lookup(keys.stream().map(Query.Equal::new).iterator(), record -> found.add(new String(record, UTF_8)));

        assertThat(found)
                .isEqualTo(keys.stream().filter(new HashSet<>(lines)::contains).toList());
    }
}
