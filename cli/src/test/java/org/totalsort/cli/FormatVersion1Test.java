package org.totalsort.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.totalsort.SortedData;
import org.totalsort.model.Manifest;
import org.totalsort.model.Place;

/** What release 0.1.0 stored opens whole, and gives the answers that it gave then. */
class FormatVersion1Test {
    private static final Path STORED = Path.of("../core/src/test/resources/format-1");

    /** A new sort by these keys tells more values apart. */
    private static final Set<String> FINER_NOW = Set.of("dates-without-hours", "fold-column", "dictionary-column");

    static Stream<String[]> cases() throws IOException {
        return Files.readAllLines(STORED.resolve("cases.tsv")).stream().map(row -> row.split("\t", -1));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void verifyAndLookupAnswerAsBefore(String name, String options, String key) throws IOException {
        String parts = STORED.resolve(name).toString();
        boolean counted = options.contains("--count");

        Run verify = Run.inThisJvm(
                counted ? List.of("verify", parts) : List.of("verify", parts, "--against", parts + ".in"));
        assertThat(verify.err()).isEmpty();
        assertThat(verify.status()).isZero();
        assertThat(Run.inThisJvm(List.of("inspect", parts)).out()).contains("in 3 parts");
        if (!counted) {
            assertThat(Run.inThisJvm(List.of("lookup", parts, "--key", key)).out())
                    .isEqualTo(Files.readString(STORED.resolve(name + ".found"), ISO_8859_1));
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void theSplitPointsCutTheSamePartsAgain(String name, String options, String key, @TempDir Path again) {
        String parts = STORED.resolve(name).toString();
        List<String> words = new ArrayList<>(List.of("sort", "--parts", "3", "-o", again.toString(), parts + ".in"));
        words.addAll(List.of("--partition-file", parts + "/_partition.lst"));
        Pattern.compile(" ")
                .splitAsStream(options.replaceAll("--spread|--engine hadoop", ""))
                .filter(word -> !word.isEmpty())
                .forEach(words::add);

        Run sort = Run.inThisJvm(words);
        if (name.equals("short-years")) {
            assertThat(sort.err()).as("69 is now 1969").contains("is out of order");
            return;
        }
        assertThat(sort.err()).isEmpty();
        assertThat(SortedData.open(Place.of(again)).verify().problems()).isEmpty();
        Manifest before = SortedData.open(Place.of(parts)).manifest().orElseThrow();
        Manifest now = SortedData.open(Place.of(again)).manifest().orElseThrow();
        assertThat(now.bytes()).isEqualTo(before.bytes());
        if (!options.contains("--spread") && !FINER_NOW.contains(name)) {
            assertThat(now.parts())
                    .extracting(Manifest.Part::first)
                    .isEqualTo(before.parts().stream().map(Manifest.Part::first).toList());
        }
    }
}
