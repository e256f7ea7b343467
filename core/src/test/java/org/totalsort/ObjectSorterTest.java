package org.totalsort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.totalsort.model.ObjectWriter;
import org.totalsort.model.Progress;
import org.totalsort.model.SortException;

/** Every key type against its {@link Comparator}, on the caller's thread, in memory and spilled. */
class ObjectSorterTest {
    /** The keys are looked up by the number, so that only that need be written. */
    private record Thing(int number, byte[] load) {
        void write(DataOutput out) throws IOException {
            out.writeInt(number);
            out.writeInt(load.length);
            out.write(load);
        }

        static Thing read(DataInput in) throws IOException {
            int number = in.readInt();
            byte[] load = new byte[in.readInt()];
            in.readFully(load);
            return new Thing(number, load);
        }

        static Thing of(int number) {
            byte[] load = new byte[number % 97 == 0 ? 240 + number % 31 : number % 40];
            Arrays.fill(load, (byte) number);
            return new Thing(number, load);
        }
    }

    private record Type<V>(
            Function<Random, V> draw,
            Comparator<V> comparator,
            BiFunction<ObjectSorter<Thing>, Function<Thing, V>, ObjectSorter<Thing>> add) {}

    private record Keyed(ObjectSorter<Thing> sorter, Comparator<Thing> comparator) {}

    private static final ObjectSorter<Thing> THINGS = ObjectSorter.of(Thing::write, Thing::read);
    private static final String UNITS = "\0\1a~\u007f\u0080\u07fe\u07ff\ud7ff\ud800\udfff\ue000\uffff";
    private static final double[] DOUBLES = {
        Double.NaN, Double.longBitsToDouble(-1), 0.0, -0.0, Double.MIN_VALUE, 1 / 0.0, -1 / 0.0
    };

    private static final List<Type<?>> TYPES = List.of(
            new Type<String>(
                    random -> random.ints(random.nextInt(5), 0, UNITS.length())
                            .mapToObj(at -> UNITS.substring(at, at + 1))
                            .collect(Collectors.joining()),
                    Comparator.naturalOrder(),
                    ObjectSorter::byString),
            new Type<Long>(
                    random -> random.nextInt(9) == 0
                            ? Long.MIN_VALUE - random.nextInt(2)
                            : random.nextLong() >> random.nextInt(64),
                    Comparator.naturalOrder(),
                    ObjectSorter::byLong),
            new Type<Double>(
                    random -> random.nextBoolean()
                            ? DOUBLES[random.nextInt(DOUBLES.length)]
                            : Double.longBitsToDouble(random.nextLong()),
                    Comparator.naturalOrder(),
                    ObjectSorter::byDouble),
            new Type<byte[]>(
                    random -> BigInteger.valueOf(random.nextInt(600) - 300L)
                            .shiftLeft(8 * random.nextInt(3))
                            .toByteArray(),
                    Arrays::compareUnsigned,
                    ObjectSorter::byBytes),
            new Type<BigDecimal>(
                    random -> new BigDecimal(
                            new BigInteger(random.nextInt(80), random).subtract(BigInteger.TEN),
                            random.nextInt(20) == 0 ? random.nextInt() : random.nextInt(5)),
                    Comparator.naturalOrder(),
                    ObjectSorter::byBigDecimal),
            new Type<Instant>(
                    random -> random.nextInt(9) == 0
                            ? Instant.MIN
                            : Instant.ofEpochSecond(random.nextInt(5) - 2, random.nextInt() >> random.nextInt(32)),
                    Comparator.naturalOrder(),
                    ObjectSorter::byInstant));

    @TempDir
    Path directory;

    private static <V> Keyed addKey(Keyed keyed, Type<V> type, Random random) {
        List<V> values = new ArrayList<>();
        for (int count = 1 << random.nextInt(12); count >= 0; count--) {
            values.add(random.nextInt(20) == 0 ? null : type.draw.apply(random));
        }
        Function<Thing, V> key = thing -> values.get(thing.number % values.size());
        boolean descending = random.nextBoolean();
        boolean nullsFirst = random.nextBoolean();
        ObjectSorter<Thing> sorter = type.add.apply(keyed.sorter, key);
        sorter = descending ? sorter.descending() : sorter;
        Comparator<V> comparator = descending ? type.comparator.reversed() : type.comparator;
        return new Keyed(
                nullsFirst ? sorter.nullsFirst() : sorter,
                keyed.comparator.thenComparing(
                        key, nullsFirst ? Comparator.nullsFirst(comparator) : Comparator.nullsLast(comparator)));
    }

    @Test
    void everyKeyTypeOrdersAsItsComparatorDoes() {
        for (int seed = 0; seed < Integer.getInteger("totalsort.tries", 120); seed++) {
            Random random = Seeds.random(seed);
            Keyed keyed = addKey(new Keyed(THINGS, (one, other) -> 0), TYPES.get(seed % TYPES.size()), random);
            while (random.nextBoolean()) {
                keyed = addKey(keyed, TYPES.get(random.nextInt(TYPES.size())), random);
            }
            List<Thing> things = IntStream.range(0, seed % 13 == 0 ? 120_000 : random.nextInt(3000))
                    .mapToObj(Thing::of)
                    .toList();
            boolean unique = random.nextInt(3) == 0;
            ObjectSorter<Thing> sorter = (unique ? keyed.sorter.unique() : keyed.sorter)
                    .temporaryDirectory(directory)
                    .threads(1 + random.nextInt(3));
            sorter = random.nextBoolean() ? sorter.memory(1) : sorter;
            sorter = random.nextInt(3) == 0 ? sorter.callingOn(ForkJoinPool.commonPool()) : sorter;
            Set<Thing> seen = new TreeSet<>(keyed.comparator);

            try (Stream<Thing> sorted = sorter.sort(things)) {
                List<Thing> result = sorted.toList();
                assertThat(result.stream().mapToInt(Thing::number).toArray())
                        .as("seed %d", seed)
                        .isEqualTo(things.stream()
                                .sorted(keyed.comparator)
                                .filter(thing -> !unique || seen.add(thing))
                                .mapToInt(Thing::number)
                                .toArray());
                assertThat(result.stream().allMatch(thing -> Arrays.equals(thing.load, Thing.of(thing.number).load)))
                        .isTrue();
            }
        }
    }

    @Test
    void callsThatTheExecutorNeverRunsAreNotWaitedFor() {
        Executor shutDown = call -> Thread.currentThread().interrupt();

        assertThatThrownBy(
                        () -> THINGS.byLong(Thing::number).callingOn(shutDown).sort(many()))
                .hasMessage("cancelled");
        assertThat(Thread.interrupted()).isTrue();
    }

    private static Stream<Thing> many() {
        return IntStream.range(0, 300_000).mapToObj(Thing::of);
    }

    private static List<Thread> ourThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("totalsort"))
                .toList();
    }

    private void assertNothingIsLeft() {
        assertThat(ourThreads()).isEmpty();
        assertThat(Sorts.list(directory)).isEmpty();
        Path descriptors = Path.of("/proc/self/fd");
        for (String descriptor : Files.isDirectory(descriptors) ? Sorts.list(descriptors) : List.<String>of()) {
            assertThat(targetOf(descriptors.resolve(descriptor))).doesNotContain(directory.toString());
        }
    }

    private static String targetOf(Path link) {
        try {
            return Files.readSymbolicLink(link).toString();
        } catch (IOException closedMeanwhile) {
            return "";
        }
    }

    private ObjectSorter<Thing> spilling(ObjectSorter<Thing> sorter) {
        return sorter.byLong(thing -> thing.number * 31L % 1009).memory(1).temporaryDirectory(directory);
    }

    @Test
    void theFunctionsAreCalledOnTheCallersThreadAndOnlyAsNeeded() {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        AtomicInteger read = new AtomicInteger();
        Set<Progress.Phase> phases = ConcurrentHashMap.newKeySet();
        ObjectSorter<Thing> sorter = spilling(ObjectSorter.<Thing>of(
                        (thing, out) -> {
                            threads.add(Thread.currentThread());
                            thing.write(out);
                        },
                        in -> {
                            threads.add(Thread.currentThread());
                            read.incrementAndGet();
                            return Thing.read(in);
                        }))
                .onProgress(progress -> phases.add(progress.phase()));

        try (Stream<Thing> sorted = sorter.sort(many())) {
            assertThat(sorted.limit(3).map(Thing::number)).containsExactly(0, 1009, 2018);
        }

        assertThat(threads).containsExactly(Thread.currentThread());
        assertThat(read).hasValue(3);
        assertThat(phases).contains(Progress.Phase.ROUTE, Progress.Phase.SORT);
        assertNothingIsLeft();
    }

    @Test
    void aFewObjectsNeedNoThread() {
        try (Stream<Thing> sorted = THINGS.byLong(Thing::number).descending().sort(many().limit(1000))) {
            assertThat(ourThreads()).isEmpty();
            assertThat(sorted.findFirst().orElseThrow().number).isEqualTo(999);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFunctionThatThrowsLeavesNothing(boolean sideBySide) {
        IOException cause = new IOException("no");
        UnaryOperator<ObjectSorter<Thing>> set =
                sorter -> sideBySide ? spilling(sorter).callingOn(ForkJoinPool.commonPool()) : spilling(sorter);
        ObjectWriter<Thing> failsLate = (thing, out) -> {
            if (thing.number == 290_000) {
                throw cause;
            }
            thing.write(out);
        };

        assertThatThrownBy(
                        () -> set.apply(ObjectSorter.of(failsLate, Thing::read)).sort(many()))
                .isInstanceOf(SortException.class)
                .hasCause(cause);
        assertNothingIsLeft();
        assertThatThrownBy(() -> set.apply(THINGS.byLong(thing -> 1 / (thing.number - 290_000)))
                        .sort(many()))
                .isInstanceOf(ArithmeticException.class);
        assertNothingIsLeft();
        assertThatThrownBy(() ->
                        set.apply(THINGS).sort(many().map(thing -> Thing.of(Math.abs(1 / (thing.number - 290_000))))))
                .isInstanceOf(ArithmeticException.class);
        assertNothingIsLeft();
        ObjectSorter<Thing> greedy = set.apply(ObjectSorter.of(
                Thing::write, in -> new Thing(Thing.read(in).number + in.readByte(), new byte[0])));
        assertThatThrownBy(() -> greedy.sort(many()).toList()).hasMessageContaining("more bytes than the writer wrote");
        assertNothingIsLeft();
    }

    @Test
    void aFailureOfTheEngineAndAnInterruptReachTheCaller() {
        assertThatThrownBy(() -> THINGS.byLong(Thing::number)
                        .memory(1)
                        .temporaryDirectory(directory.resolve("missing"))
                        .sort(many())
                        .toList())
                .hasMessageContaining("missing");
        try (ObjectSorter.Sorting<Thing> sorting = spilling(THINGS).start()) {
            many().forEach(sorting::add);
            Thread.currentThread().interrupt();
            assertThatThrownBy(() -> many().forEach(sorting::add))
                    .isInstanceOfSatisfying(
                            SortException.class, e -> assertThat(e.kind()).isEqualTo(SortException.Kind.CANCELLED));
            assertThat(Thread.interrupted()).isTrue();
            assertNothingIsLeft();
        }
    }
}
