package org.totalsort.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.totalsort.Seeds;
import org.totalsort.Sorts;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Comparison;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Order;
import org.totalsort.model.Place;
import org.totalsort.model.Report;
import org.totalsort.runtime.Tuning;
import org.totalsort.spi.Resources;

/** The first row of each group, where groups repeat often enough to be held in memory. */
class FirstOfGroupTest {
    private static final Order LATEST = Order.of(
                    Format.lines().separatedBy(' '),
                    Key.field(1),
                    Key.field(2).as(Comparison.NUMERIC).reversed())
            .groupedBy(1)
            .unique();

    private record Row(int group, int time, String text) {}

    @TempDir
    Path directory;

    /** Rows tie often, and vary in length so that many outgrow the room of the one that they beat. */
    private static List<Row> rows(Random random, int count, int groups, boolean inTimeOrder, int longest) {
        return IntStream.range(0, count)
                .mapToObj(index -> {
                    int group = 10_000 + random.nextInt(groups);
                    int time = inTimeOrder ? index / 200 : random.nextInt(4);
                    return new Row(group, time, group + " " + time + " " + index + "x".repeat(random.nextInt(longest)));
                })
                .toList();
    }

    private Report check(List<Row> rows, int files, Tuning tuning) throws IOException {
        List<Place> inputs = new ArrayList<>();
        for (int file = 0; file < files; file++) {
            List<Row> share = rows.subList(rows.size() * file / files, rows.size() * (file + 1) / files);
            Path input = directory.resolve("in" + file);
            // Compressed files are read side by side, so later rows are often seen first.
            try (OutputStream plain = Files.newOutputStream(input);
                    OutputStream out = files == 1 ? plain : new GZIPOutputStream(plain)) {
                out.write(Sorts.lines(share.stream().map(Row::text).toList()).getBytes(UTF_8));
            }
            inputs.add(Place.of(input));
        }
        Map<Integer, Row> latest = new TreeMap<>();
        rows.forEach(row -> latest.merge(row.group, row, (held, next) -> next.time > held.time ? next : held));
        Path output = directory.resolve("out");
        JobSpec.Mode mode = new JobSpec.Mode(false, false, null, JobSpec.Mode.NO_LIMIT, false);

        Report report = SmallEngine.run(
                SmallEngine.spec(
                        inputs, Place.of(output), LATEST, mode, SmallEngine.parts(0, false), Resources.DEFAULT),
                tuning);

        assertThat(Sorts.read(output))
                .isEqualTo(Sorts.lines(latest.values().stream().map(Row::text).toList()));
        assertThat(report.recordsIn()).isEqualTo(rows.size());
        return report;
    }

    @Test
    void isTheSameHoweverManyGroupsFit() throws IOException {
        for (int seed = 0; seed < Integer.getInteger("totalsort.tries", 80); seed++) {
            Random random = Seeds.random(seed);
            List<Row> rows = rows(random, 3000, 1 << random.nextInt(9), random.nextBoolean(), 1 << random.nextInt(9));

            check(rows, 1 + random.nextInt(4), SmallEngine.anyTuning(random));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void needsNoTemporarySpaceWhereTheGroupsFit(boolean inTimeOrder) throws IOException {
        List<Row> rows = rows(new Random(1), 400_000, 2000, inTimeOrder, 30);

        assertThat(check(rows, 1, Tuning.of(8 << 20, 2)).bytesSpilled()).isZero();
    }
}
