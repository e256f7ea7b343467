package org.totalsort.embedded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.totalsort.AwkwardKeys;
import org.totalsort.SortedData;
import org.totalsort.Sorts;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Order;
import org.totalsort.model.Place;
import org.totalsort.model.Query;
import org.totalsort.model.RawText;
import org.totalsort.model.Report;
import org.totalsort.model.Sampling;
import org.totalsort.spi.Resources;

/** Every path through the engine, against a comparator and the JDK's stable sort. */
class EngineTest {
    private static final int SEEDS = Integer.getInteger("totalsort.tries", 120);

    @TempDir
    Path directory;

    /** A random job, and its result worked out the naive way. */
    private final class Case {
        final Random random;
        final List<String> records = new ArrayList<>();
        final List<List<String>> files = new ArrayList<>();
        final Order order;
        final UnaryOperator<String> keyOf;
        final Comparator<String> byKey;
        final Comparator<String> comparator;

        Case(int seed) {
            random = new Random(seed);
            for (int file = random.nextInt(4); file >= 0; file--) {
                files.add(AwkwardKeys.draw(random, random.nextInt(random.nextInt(4) == 0 ? 5 : 1500)));
                records.addAll(files.get(files.size() - 1));
            }
            int offset = random.nextInt(3);
            int length = 1 + random.nextInt(12);
            boolean keyed = random.nextInt(3) > 0;
            boolean reverse = random.nextBoolean();
            boolean keyDescends = keyed ? random.nextBoolean() : reverse;
            Key key = keyDescends ? Key.bytes(offset, length).reversed() : Key.bytes(offset, length);
            order = new Order(
                    Format.lines().ofAnyBytes(),
                    keyed ? List.of(key) : List.of(),
                    Order.Ties.values()[random.nextInt(3)],
                    reverse);
            keyOf = line -> keyed
                    ? line.substring(Math.min(offset, line.length()), Math.min(offset + length, line.length()))
                    : line;
            byKey = Comparator.comparing(
                    keyOf, keyDescends ? Comparator.<String>reverseOrder() : Comparator.<String>naturalOrder());
            comparator = order.ties() == Order.Ties.BY_RECORD
                    ? byKey.thenComparing(
                            reverse ? Comparator.<String>reverseOrder() : Comparator.<String>naturalOrder())
                    : byKey;
        }

        List<String> expected() {
            Set<String> seen = new HashSet<>();
            return records.stream()
                    .sorted(comparator)
                    .filter(line -> order.ties() != Order.Ties.UNIQUE || seen.add(keyOf.apply(line)))
                    .toList();
        }

        /** Each input is a file, a gzip file or a stream, and may lack its last line end. */
        List<Place> inputs() throws IOException {
            int kinds = 1 + random.nextInt(3);
            List<Place> inputs = new ArrayList<>();
            for (List<String> lines : files) {
                String text = Sorts.lines(lines);
                text = random.nextBoolean()
                                && !lines.isEmpty()
                                && !lines.get(lines.size() - 1).isEmpty()
                        ? text.substring(0, text.length() - 1)
                        : text;
                int kind = random.nextInt(kinds);
                Path file = directory.resolve("in" + inputs.size() + (kind == 1 ? ".gz" : ""));
                try (OutputStream out =
                        kind == 1 ? new GZIPOutputStream(Files.newOutputStream(file)) : Files.newOutputStream(file)) {
                    out.write(text.getBytes(ISO_8859_1));
                }
                inputs.add(kind == 2 ? Sorts.in(text) : Place.of(file));
            }
            return inputs;
        }

        Report run(Path output, JobSpec.Mode mode, JobSpec.Parts parts) throws IOException {
            Resources resources =
                    new Resources(0, 0, List.of(directory), random.nextInt(4) == 0, random.nextInt(4) == 0);
            return SmallEngine.run(
                    SmallEngine.spec(inputs(), Place.of(output), order, mode, parts, resources),
                    SmallEngine.anyTuning(random));
        }

        String runToFile(boolean merges, boolean counts) throws IOException {
            Path output = directory.resolve("out");
            Files.deleteIfExists(output);
            assertThat(run(
                                    output,
                                    new JobSpec.Mode(merges, counts, null, JobSpec.Mode.NO_LIMIT, false),
                                    SmallEngine.parts(0, false))
                            .recordsIn())
                    .isEqualTo(records.size());
            return Sorts.read(output);
        }

        /** Cuts at the allowed boundary nearest to each share, the earlier of two. Empty parts go last. */
        List<String> expectedParts(int count, boolean spread) {
            List<String> lines = expected();
            String whole = Sorts.lines(lines);
            TreeSet<Integer> boundaries = new TreeSet<>(List.of(0, whole.length()));
            for (int i = 1, at = 0; i < lines.size(); i++) {
                at += lines.get(i - 1).length() + 1;
                if (spread || byKey.compare(lines.get(i - 1), lines.get(i)) != 0) {
                    boundaries.add(at);
                }
            }
            List<String> parts = new ArrayList<>();
            for (int part = 1, from = 0; part <= count; part++) {
                int target = (int) ((long) whole.length() * part / count);
                int to = target - boundaries.floor(target) <= boundaries.ceiling(target) - target
                        ? boundaries.floor(target)
                        : boundaries.ceiling(target);
                parts.add(whole.substring(from, to));
                from = to;
            }
            parts.sort(Comparator.comparing(String::isEmpty));
            return parts;
        }
    }

    @Test
    void sortsLikeTheOracle() throws IOException {
        for (int seed = 0; seed < SEEDS; seed++) {
            Case job = new Case(seed);
            assertThat(job.runToFile(false, false)).as("seed %d", seed).isEqualTo(Sorts.lines(job.expected()));
        }
    }

    @Test
    void mergesSortedInputs() throws IOException {
        for (int seed = 0; seed < SEEDS / 4; seed++) {
            Case job = new Case(seed);
            int pieces = 1 + job.random.nextInt(80);
            job.files.clear();
            for (int piece = 0; piece < pieces; piece++) {
                job.files.add(job
                        .records
                        .subList(job.records.size() * piece / pieces, job.records.size() * (piece + 1) / pieces)
                        .stream()
                        .sorted(job.comparator)
                        .toList());
            }
            assertThat(job.runToFile(true, false)).as("seed %d", seed).isEqualTo(Sorts.lines(job.expected()));
        }
    }

    @Test
    void countsEqualLines() throws IOException {
        for (int seed = 0; seed < SEEDS; seed++) {
            Case job = new Case(seed);
            if (job.order.ties() == Order.Ties.BY_RECORD) {
                Map<String, Long> counts = job.expected().stream()
                        .collect(Collectors.groupingBy(line -> line, LinkedHashMap::new, Collectors.counting()));
                List<String> expected = counts.entrySet().stream()
                        .map(entry -> "%7d %s".formatted(entry.getValue(), entry.getKey()))
                        .toList();
                assertThat(job.runToFile(false, true)).as("seed %d", seed).isEqualTo(Sorts.lines(expected));
            }
        }
    }

    @Test
    void cutsPartsAtTheNearestBoundaryWhateverTheTuning() throws IOException {
        for (int seed = 0; seed < SEEDS / 2; seed++) {
            Case job = new Case(seed);
            int count = 1 + job.random.nextInt(9);
            boolean spread = job.random.nextBoolean();
            Path output = directory.resolve("parts" + seed);
            job.run(output, JobSpec.Mode.SORT, SmallEngine.parts(count, spread));
            assertThat(Sorts.parts(output)).as("seed %d", seed).isEqualTo(job.expectedParts(count, spread));
            assertThat(SortedData.open(Place.of(output))
                            .verifyAgainst(job.inputs())
                            .problems())
                    .as("seed %d", seed)
                    .isEmpty();
        }
    }

    @Test
    void storedSplitPointsGiveTheSamePartsAgain() throws IOException {
        for (int seed = 0; seed < SEEDS / 4; seed++) {
            Case job = new Case(seed);
            Sampling sampling = Sampling.of(Sampling.Method.values()[seed % 4]);
            Path first = directory.resolve("first" + seed);
            Path again = directory.resolve("again" + seed);
            job.run(first, JobSpec.Mode.SORT, new JobSpec.Parts(true, 5, sampling, null, false, null));
            job.run(
                    again,
                    JobSpec.Mode.SORT,
                    new JobSpec.Parts(
                            true, 5, Sampling.DEFAULT, Place.of(first.resolve("_partition.lst")), false, null));
            assertThat(String.join("", Sorts.parts(first))).as("seed %d", seed).isEqualTo(Sorts.lines(job.expected()));
            assertThat(Sorts.parts(again)).as("seed %d", seed).isEqualTo(Sorts.parts(first));
        }
    }

    @Test
    void lookupFindsWhatAScanWould() throws IOException {
        for (int seed = 0; seed < SEEDS / 3; seed++) {
            Case job = new Case(seed);
            Path output = directory.resolve("found" + seed);
            job.run(output, JobSpec.Mode.SORT, SmallEngine.parts(seed % 5, false));
            SortedData data = seed % 5 == 0
                    ? SortedData.open(Place.of(output)).inOrder(job.order)
                    : SortedData.open(Place.of(output));
            for (int i = 0; i < 10 && !job.records.isEmpty(); i++) {
                String one = job.records.get(job.random.nextInt(job.records.size()));
                String other = job.records.get(job.random.nextInt(job.records.size()));
                String key = job.keyOf.apply(one);
                String prefix = key.substring(0, job.random.nextInt(key.length() + 1));
                assertFinds(job, data, new Query.Equal(raw(key)), line -> job.byKey.compare(line, one) == 0);
                assertFinds(
                        job,
                        data,
                        new Query.Prefix(raw(prefix)),
                        line -> job.keyOf.apply(line).startsWith(prefix));
                assertFinds(
                        job,
                        data,
                        new Query.Range(raw(key), raw(job.keyOf.apply(other))),
                        line -> job.byKey.compare(line, one) >= 0 && job.byKey.compare(line, other) < 0);
            }
        }
    }

    private static String raw(String bytes) {
        return RawText.decode(bytes.getBytes(ISO_8859_1));
    }

    private static void assertFinds(Case job, SortedData data, Query query, Predicate<String> matches) {
        List<String> found = new ArrayList<>();
        data.lookup(query, record -> found.add(new String(record, ISO_8859_1)));
        assertThat(found)
                .as("%s under %s", query, job.order)
                .isEqualTo(job.expected().stream().filter(matches).toList());
    }
}
