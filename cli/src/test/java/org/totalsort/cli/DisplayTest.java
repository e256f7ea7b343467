package org.totalsort.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.totalsort.SortJob;
import org.totalsort.SortedData;
import org.totalsort.model.Place;
import org.totalsort.model.Progress;

class DisplayTest {
    @TempDir
    Path directory;

    @ParameterizedTest
    @EnumSource
    void everyHelpEndsWithExamples(Command command) {
        Run help = Run.inThisJvm(List.of(command.word(), "--help"));
        assertThat(help.out())
                .startsWith("Usage: totalsort " + command.word())
                .endsWith("Examples:\n" + command.examples.indent(2));
    }

    @Test
    void progressShowsShareRateAndTimeLeft() {
        Progress progress = new Progress(Progress.Phase.ROUTE, 250_000_000, 1_000_000_000, Duration.ofSeconds(25));
        assertThat(ProgressLine.describe(progress, 8))
                .isEqualTo("route  [##......]  25%   250 MB  10.0 MB/s  1:15 left");
    }

    @Test
    void aChartOfAThousandPartsFitsOneScreenAndIsPlainText() throws IOException {
        Path input = Files.write(
                directory.resolve("in"),
                IntStream.range(0, 3000)
                        .mapToObj(i -> "\033[2J\u202e" + "long ".repeat(20) + i)
                        .toList());
        Path parts = directory.resolve("parts");
        SortJob.builder().input(input).parts(1000).output(parts).build().run();

        List<String> chart =
                new Chart(SortedData.open(Place.of(parts)), 80).draw().lines().toList();

        assertThat(chart).hasSizeLessThan(60).allMatch(line -> line.matches("[ -~]{0,80}"));
        assertThat(chart.get(5)).contains("0-19", "####", "\\x1b[2J\\u202e");
    }
}
