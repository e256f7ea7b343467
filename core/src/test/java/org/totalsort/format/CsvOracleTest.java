package org.totalsort.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.totalsort.SortedData;
import org.totalsort.Sorts;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Items;
import org.totalsort.embedded.SmallEngine;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Comparison;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Limits;
import org.totalsort.model.Order;
import org.totalsort.model.Place;
import org.totalsort.model.Query;
import org.totalsort.read.RecordInput;
import org.totalsort.read.RecordWindow;
import org.totalsort.runtime.Tuning;
import org.totalsort.spi.Resources;
import org.totalsort.storage.LocalLocation;
import org.totalsort.storage.Source;

/** Our rows and keys against Apache Commons CSV's, with chunk boundaries falling everywhere. */
class CsvOracleTest {
    private static final String[] FRAGMENTS = {"a", "b", "ab", ",", "\"", "\n", "\r\n", " ", "\"\"", ",\"", "\"\n"};

    @TempDir
    Path directory;

    private static String table(Random random) {
        String lineEnd = random.nextBoolean() ? "\n" : "\r\n";
        int fragments = 1 + random.nextInt(FRAGMENTS.length);
        StringBuilder text = new StringBuilder("x,key,y" + lineEnd);
        for (int cell = 0, cells = 3 * random.nextInt(random.nextBoolean() ? 10 : 1500); cell < cells; cell++) {
            String value = random.ints(random.nextInt(6), 0, fragments)
                    .mapToObj(i -> FRAGMENTS[i])
                    .collect(Collectors.joining());
            boolean quoted = value.matches("(?s)\".*|.*[,\n].*") || (fragments > 3 && random.nextInt(4) == 0);
            text.append(quoted ? '"' + value.replace("\"", "\"\"") + '"' : value)
                    .append(cell % 3 == 2 ? lineEnd : ",");
        }
        return text.toString();
    }

    private static List<CSVRecord> parse(String text) throws IOException {
        try (CSVParser parser = CSVParser.parse(text, CSVFormat.RFC4180)) {
            return parser.getRecords();
        }
    }

    @Test
    void rowsAreMovedWholeAndOrderedByTheirUnquotedKey() throws IOException {
        for (int seed = 0; seed < Integer.getInteger("totalsort.tries", 200); seed++) {
            Random random = new Random(seed);
            String text = table(random);
            List<CSVRecord> rows = parse(text);
            IntFunction<String> raw = row -> text.substring(
                    (int) rows.get(row).getCharacterPosition(),
                    row + 1 < rows.size() ? (int) rows.get(row + 1).getCharacterPosition() : text.length());
            List<Integer> order = IntStream.range(1, rows.size())
                    .boxed()
                    .sorted(Comparator.comparing(
                            row -> rows.get(row).get(1),
                            Comparator.comparing(String::isEmpty).thenComparing(key -> key)))
                    .toList();
            Path output = directory.resolve("out" + seed);
            Place input = seed % 3 == 0 ? Sorts.in(text) : Place.of(Sorts.write(directory.resolve("in"), text));
            Order byKey = Order.of(Format.csv(), Key.column("key").as(Comparison.TEXT));

            SmallEngine.run(
                    SmallEngine.spec(
                            List.of(input),
                            Place.of(output),
                            byKey,
                            JobSpec.Mode.SORT,
                            SmallEngine.parts(0, false),
                            Resources.DEFAULT),
                    SmallEngine.anyTuning(random));

            assertThat(Sorts.read(output))
                    .as("seed %d", seed)
                    .isEqualTo(raw.apply(0) + order.stream().map(raw::apply).collect(Collectors.joining()));
            assertThat(SortedData.open(Place.of(output)).inOrder(byKey).lookup(new Query.Equal("ab"), row -> {}))
                    .as("seed %d", seed)
                    .isEqualTo(
                            rows.stream().filter(row -> row.get(1).equals("ab")).count());
        }
    }

    @Test
    void aRowsStartIsFoundFromAnyPosition() throws IOException {
        for (int seed = 0; seed < 40; seed++) {
            String text = table(new Random(seed));
            TreeSet<Long> starts = parse(text).stream()
                    .map(CSVRecord::getCharacterPosition)
                    .collect(Collectors.toCollection(TreeSet::new));
            Source file = new LocalLocation(Sorts.write(directory.resolve("in"), text)).file();
            Schema schema =
                    Inference.ofStoredHeader(Order.of(Format.csv(), Key.column("key")), "x,key,y\n".getBytes(UTF_8));
            try (RecordWindow window = new RecordWindow(
                    RecordInput.ofRange(file, 0, text.length()), schema, Limits.RECORD_BYTES, 1 << 20)) {
                for (long at = 0; at < text.length(); at += 3) {
                    assertThat(window.startOfRecordAt(at, 0))
                            .as("seed %d at %d", seed, at)
                            .isEqualTo(starts.floor(at));
                }
            }
        }
    }

    @Test
    void anErrorNamesTheFirstBadLineWhereverChunksEnd() {
        String text = "n,note\n" + "1,\"two\nlines\"\n".repeat(700) + "oops,\n" + "1,\n".repeat(50) + "later,\n";
        for (int seed = 0; seed < 10; seed++) {
            JobSpec spec = SmallEngine.spec(
                    List.of(Sorts.in(text)),
                    Place.of(OutputStream.nullOutputStream()),
                    Order.of(Format.csv(), Key.column("n").as(Comparison.NUMBER)),
                    JobSpec.Mode.SORT,
                    SmallEngine.parts(0, false),
                    Resources.DEFAULT);
            Tuning tuning = SmallEngine.anyTuning(new Random(seed));
            assertThatThrownBy(() -> SmallEngine.run(spec, tuning))
                    .hasMessageStartingWith("-:1402: column 'n': 'oops' is not a number");
        }
    }

    /** A file is indexed in blocks, and a batch too small for a block is not, so that the two ways can be compared. */
    @Test
    void theIndexFindsWhatWalkingEachRowFinds() {
        List<String> cells = List.of(
                "",
                "a",
                "12.5",
                " ",
                "\"\"",
                "\"a,b\"",
                "\"two\nlines\"",
                "\"say \"\"hi\"\"\"",
                "some longer text",
                "\"x\" ",
                "5\" nail",
                "\"open");
        for (int seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            int kinds = cells.size() - random.nextInt(4);
            String end = random.nextBoolean() ? "\n" : "\r\n";
            String text = Stream.generate(() -> random.ints(random.nextInt(12) == 0 ? random.nextInt(6) : 4, 0, kinds)
                            .mapToObj(cells::get)
                            .collect(Collectors.joining(",")))
                    .limit(300)
                    .collect(Collectors.joining(end))
                    .concat((end + "no,quote,in,here").repeat(random.nextInt(20)));
            Order order =
                    Order.of(Format.csv(), Key.column("c" + random.nextInt(4)), Key.column("c" + random.nextInt(4)));
            Schema strict = Inference.ofStoredHeader(order, "c0,c1,c2,c3\n".getBytes(UTF_8));
            Schema schema = kinds == cells.size() ? strict.tolerating() : strict;

            assertThat(keysOf(text, schema, 1000)).as("seed %d", seed).isEqualTo(keysOf(text, schema, 1));
        }
    }

    @Test
    void aByteThatDiffersFromTheSeparatorInItsHighBitIsData() {
        String text = "a\u00ac,\u008a,b\n".repeat(100);
        Schema schema = Inference.ofStoredHeader(Order.of(Format.csv(), Key.column("z")), "x,y,z\n".getBytes(UTF_8));

        assertThat(keysOf(text, schema, 1000)).isEqualTo(keysOf(text, schema, 1));
    }

    private static List<String> keysOf(String text, Schema schema, int batchRecords) {
        byte[] data = Buffer.of(text.getBytes(ISO_8859_1)).array();
        RecordKeys keys = schema.newKeys();
        Items rows = new Items(Schema.PLAIN_RECORDS);
        List<String> found = new ArrayList<>();
        for (int at = 0; at < text.length(); rows.clear()) {
            at = keys.scan(schema.framing(), data, at, text.length(), batchRecords, rows);
            for (int row = 0; row < rows.count(); row++) {
                Buffer key = new Buffer();
                try {
                    keys.encode(data, rows.starts()[row], rows.ends()[row], key);
                } catch (MalformedException e) {
                    key.write(e.getMessage().getBytes(UTF_8));
                }
                found.add(rows.ends()[row] + " " + new String(key.toByteArray(), ISO_8859_1));
            }
        }
        return found;
    }
}
