package org.totalsort.embedded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.totalsort.Seeds;
import org.totalsort.SortJob;
import org.totalsort.Sorts;
import org.totalsort.cluster.FakeShuffle;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Comparison;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Order;
import org.totalsort.model.Place;
import org.totalsort.model.Report;
import org.totalsort.spi.Resources;

/** Escapes, second bytes that look like ASCII, and bad rows, wherever chunks and splits happen to end. */
class AwkwardTablesTest {
    /** In Shift_JIS, the second bytes of the first two are a backslash and a bar. */
    private static final List<String> PIECES = List.of("表", "ポ", "あ", "a", "b", "|", "\"", "\\", "\n", " x");

    private static final Charset SHIFT_JIS = Charset.forName("Shift_JIS");

    @TempDir
    Path directory;

    private static String cell(Random random, boolean escapes) {
        String value = random.ints(random.nextInt(6), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
        if (escapes && random.nextBoolean()) {
            return value.replaceAll("[|\"\\\\\n]", "\\\\$0");
        }
        return '"' + (escapes ? value.replaceAll("[\"\\\\]", "\\\\$0") : value.replace("\"", "\"\"")) + '"';
    }

    private static String bytes(String text, Charset charset) {
        return new String(text.getBytes(charset), ISO_8859_1);
    }

    @Test
    void recordsInAreRecordsOutAndRejects() {
        for (int seed = 0; seed < Integer.getInteger("totalsort.tries", 150); seed++) {
            Random random = Seeds.random(seed);
            boolean escapes = random.nextBoolean();
            boolean rejects = random.nextBoolean();
            Charset charset = random.nextBoolean() ? SHIFT_JIS : UTF_8;
            Format.Table table = Format.csv().separatedBy('|').encodedIn(charset);
            Order order = Order.of(
                    escapes ? table.escapedBy('\\') : table, Key.column("n").as(Comparison.NUMBER));

            List<Place> inputs = new ArrayList<>();
            Map<Integer, String> good = new TreeMap<>();
            StringBuilder bad = new StringBuilder();
            for (int file = random.nextInt(2); file >= 0; file--) {
                StringBuilder text = new StringBuilder("t|n|u\n");
                for (int row = random.nextInt(400); row > 0; row--) {
                    int key = random.nextInt(100);
                    String line = cell(random, escapes) + "|" + key + "|" + cell(random, escapes) + "\n";
                    if (rejects && random.nextInt(20) == 0) {
                        line = List.of("x|oops|\n", "x|y|1|2\n", "\"a\"b|1|\n", "x|1|\"open\nx|1|\"a\"b\n")
                                .get(random.nextInt(4));
                        bad.append(line);
                    } else {
                        good.merge(key, line, String::concat);
                    }
                    text.append(line);
                }
                String last = rejects && random.nextBoolean() ? "x|1|\"never closed\n" : "";
                bad.append(last);
                inputs.add(Place.of(Sorts.write(directory.resolve("in" + file), bytes(text + last, charset))));
            }

            Path output = directory.resolve("out");
            Path set = directory.resolve("rejects");
            JobSpec spec = SmallEngine.spec(
                    inputs,
                    Place.of(output),
                    order,
                    new JobSpec.Mode(false, false, rejects ? Place.of(set) : null, JobSpec.Mode.NO_LIMIT, false),
                    SmallEngine.parts(0, false),
                    Resources.DEFAULT);
            Report report = seed % 2 == 0
                    ? SmallEngine.run(spec, SmallEngine.anyTuning(random))
                    : FakeShuffle.run(spec, directory, random);

            assertThat(Sorts.read(output))
                    .as("seed %d", seed)
                    .isEqualTo(bytes("t|n|u\n" + String.join("", good.values()), charset));
            assertThat(rejects ? Sorts.read(set) : "").as("seed %d", seed).isEqualTo(bad.toString());
            assertThat(report.recordsRejected())
                    .isEqualTo(bad.toString().lines().count());
            assertThat(report.recordsIn()).isEqualTo(report.recordsOut() + report.recordsRejected());
        }
    }

    @Test
    void rejectsNeverReplaceAnInput() {
        Path input = Sorts.write(directory.resolve("in"), "n\n1\n");
        SortJob.Builder job = SortJob.builder()
                .order(Order.of(Format.csv(), Key.column("n")))
                .input(input)
                .rejects(Place.of(directory.resolve("./in")));
        assertThatThrownBy(() -> Sorts.output(job)).hasMessageContaining("is also an input");
        assertThat(input).hasContent("n\n1");
    }
}
