package org.totalsort.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.totalsort.SortJob;
import org.totalsort.model.Place;
import org.totalsort.model.Report;

/** A sample may keep only the beginnings of long lines, which must neither misorder them nor leave them undivided. */
class LongLinesTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({"10, false", "2040, false", "3000, false", "3000, true"})
    void linesThatFitInMemoryAreNotSpilled(int sharedBytes, boolean piped) throws IOException {
        Random random = new Random(1);
        List<String> lines = IntStream.range(0, 33_000)
                .mapToObj(line -> "abc".substring(line % 3, line % 3 + 1).repeat(sharedBytes)
                        + random.nextLong()
                        + "x".repeat(3000 - sharedBytes))
                .toList();
        Path input = Files.write(directory.resolve("in"), lines);
        Path output = directory.resolve("out");

        try (InputStream stream = Files.newInputStream(input)) {
            Report report = SortJob.builder()
                    .input(piped ? Place.of(stream) : Place.of(input))
                    .memory(256 << 20)
                    .threads(2)
                    .output(output)
                    .build()
                    .run();

            assertThat(report.bytesSpilled()).isZero();
        }
        assertThat(Files.mismatch(
                        output, Files.write(input, lines.stream().sorted().toList())))
                .isEqualTo(-1);
    }
}
