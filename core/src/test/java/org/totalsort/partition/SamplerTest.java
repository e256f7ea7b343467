package org.totalsort.partition;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.totalsort.SortJob;
import org.totalsort.SortedData;
import org.totalsort.Sorts;
import org.totalsort.model.Manifest;
import org.totalsort.model.Place;
import org.totalsort.model.Report;
import org.totalsort.model.Sampling;

class SamplerTest {
    @TempDir
    Path directory;

    private Report sort(Path input, Sampling sampling, int threads, String output) {
        return SortJob.builder()
                .input(input)
                .parts(8)
                .sampling(sampling)
                .threads(threads)
                .output(directory.resolve(output))
                .build()
                .run();
    }

    /** Sorted, with long records at one end and short ones at the other. */
    private Path unevenInput() {
        return Sorts.write(
                directory.resolve("in"),
                Sorts.lines(IntStream.range(0, 100_000)
                        .mapToObj(i -> "%06d".formatted(i) + "x".repeat(i < 5000 ? 300 : 0))
                        .toList()));
    }

    @ParameterizedTest
    @EnumSource(names = {"RANDOM", "INTERVAL"})
    void bytesAreBalancedOnSortedUnevenInput(Sampling.Method method) {
        assertThat(sort(unevenInput(), Sampling.of(method), 2, "out").manifest().balance())
                .isLessThan(1.02);
    }

    @Test
    void theSplitSamplerTakesTheHeadsOfSplits() {
        Path input = Sorts.write(directory.resolve("in"), "c\nx\nx\na\nx\nx\nb\nx\nx\n");
        sort(input, new Sampling(Sampling.Method.SPLIT, 3, 3, 0), 1, "out");
        assertThat(SortedData.open(Place.of(directory.resolve("out"))).splitPoints())
                .containsExactly("b", "c");
    }

    @Test
    void onlyTheSeedChangesTheSample() {
        Path input = unevenInput();
        Manifest first = sort(input, new Sampling(Sampling.Method.RANDOM, 200, 0, 7), 1, "first")
                .manifest();
        assertThat(sort(input, new Sampling(Sampling.Method.RANDOM, 200, 0, 7), 5, "same")
                        .manifest()
                        .parts())
                .isEqualTo(first.parts());
        assertThat(sort(input, new Sampling(Sampling.Method.RANDOM, 200, 0, 8), 1, "other")
                        .manifest()
                        .parts())
                .isNotEqualTo(first.parts());
    }
}
