package org.totalsort;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Order;

/** A job takes and gives records without a file between. */
class RecordStreamTest {
    private static List<String> sorted(Order order, String... records) {
        try (Stream<byte[]> sorted = SortJob.builder()
                .order(order)
                .records(
                        Stream.of(records).map(record -> record.getBytes(UTF_8)).iterator())
                .stream()) {
            return sorted.map(record -> new String(record, UTF_8)).toList();
        }
    }

    @Test
    void arraysOfAnyBytesOrderAsUnsignedBytes() {
        Random random = new Random(1);
        List<byte[]> records = Stream.generate(() -> BigInteger.valueOf(random.nextInt() >> random.nextInt(32))
                        .shiftLeft(random.nextInt(200))
                        .toByteArray())
                .limit(300_000)
                .map(record -> random.nextInt(50) == 0 ? new byte[0] : record)
                .toList();
        Comparator<byte[]> secondAndThird = Comparator.comparing(
                record -> Arrays.copyOfRange(record, Math.min(1, record.length), Math.min(3, record.length)),
                Arrays::compareUnsigned);
        Map<Order, Comparator<byte[]>> orders = Map.of(
                Order.of(Format.byteArrays()),
                Arrays::compareUnsigned,
                Order.of(Format.byteArrays(), Key.bytes(1, 2)).stable(),
                secondAndThird);

        orders.forEach((order, comparator) -> {
            try (Stream<byte[]> sorted =
                    SortJob.builder().order(order).memory(1).records(records.iterator()).stream()) {
                assertThat(Arrays.deepEquals(
                                sorted.toArray(),
                                records.stream().sorted(comparator).toArray()))
                        .isTrue();
            }
        });
    }

    @Test
    void recordsFollowTheirFormat() {
        assertThat(sorted(Order.of(Format.csv(), Key.column("n")), "Title", "n,t", "10,\"a\nb\"", "9,c"))
                .containsExactly("Title", "n,t", "9,c", "10,\"a\nb\"");
        assertThat(sorted(Order.of(Format.fixed(2)), "b\n", "a\n")).containsExactly("a\n", "b\n");
        assertThat(sorted(Order.lines())).isEmpty();
        assertThatThrownBy(() -> sorted(Order.lines(), "a", "b\nc"))
                .hasMessageContainingAll("record 2 holds a line end", "byteArrays");
    }

    @Test
    void eachArrayOfCsvIsOneRow() {
        Order order = Order.of(Format.csv(), Key.column("k"));
        assertThat(sorted(order, "k;v;w", "z;5\" nail;\"a\nb\"", "a;x,\"y;"))
                .containsExactly("k;v;w", "a;x,\"y;", "z;5\" nail;\"a\nb\"");
        assertThatThrownBy(() -> sorted(order, "k,v", "z,\"x", "b,1", "a,y\""))
                .hasMessageContaining("record 2 is not one row");
        assertThatThrownBy(() -> sorted(order, "k,v", "z,5\" nail\na,1"))
                .hasMessageContaining("record 2 is not one row");
    }

    @Test
    void eitherEndMayBeAFile(@TempDir Path directory) {
        Path file = directory.resolve("sorted");
        SortJob.builder()
                .records(IntStream.range(0, 500_000)
                        .mapToObj(number -> Integer.toString(number).getBytes(UTF_8))
                        .iterator())
                .output(file)
                .build()
                .run();

        try (Stream<byte[]> sorted =
                SortJob.builder().input(file).order(Order.lines().reversed()).stream()) {
            assertThat(sorted.findFirst().orElseThrow()).asString(UTF_8).isEqualTo("99999");
        }
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("totalsort"));
    }
}
