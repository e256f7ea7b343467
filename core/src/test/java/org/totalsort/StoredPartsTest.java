package org.totalsort;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.totalsort.model.Comparison;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Order;
import org.totalsort.model.Place;
import org.totalsort.model.Query;
import org.totalsort.model.SortException;

/** Parts directories and partition files as they are found on disk: old, damaged, foreign or from the future. */
class StoredPartsTest {
    private static final Path VERSION_1 = Path.of("src/test/resources/format-1/table");
    private static final Order ORDER = Order.of(
            Format.csv(),
            Key.column("city"),
            Key.column("price").as(Comparison.NUMBER).reversed());

    @TempDir
    Path directory;

    private Path copyOfVersion1() throws IOException {
        Path copy = Files.createTempDirectory(directory, "copy");
        for (String name : Sorts.list(VERSION_1)) {
            Files.copy(VERSION_1.resolve(name), copy.resolve(name));
        }
        return copy;
    }

    private List<String> partsBy(Path partitionFile, Order order, String input) throws IOException {
        Path output = Files.createTempDirectory(directory, "parts");
        SortJob.builder()
                .order(order)
                .input(Sorts.in(input))
                .partitionFile(Place.of(partitionFile))
                .output(output)
                .build()
                .run();
        return Sorts.parts(output);
    }

    @Test
    void formatVersion1StillOpens() throws IOException {
        SortedData data = SortedData.open(Place.of(VERSION_1));
        List<String> found = new ArrayList<>();
        data.lookup(new Query.Equal("Lima"), record -> found.add(new String(record, UTF_8)));

        assertThat(data.verify().problems()).isEmpty();
        assertThat(data.manifest().orElseThrow().records()).isEqualTo(6);
        assertThat(found).containsExactly("Lima,10", "Lima,9.5");
        assertThat(partsBy(VERSION_1.resolve("_partition.lst"), ORDER, "price,city\n1,Rome\n11,Lima\n10,Lima\n"))
                .containsExactly("price,city\n11,Lima\n", "price,city\n10,Lima\n", "price,city\n1,Rome\n");
    }

    @Test
    void verifyFindsMissingAlteredAndExtraParts() throws IOException {
        Path copy = copyOfVersion1();
        Files.move(copy.resolve("part-r-00000"), copy.resolve("part-r-00009"));
        Sorts.write(
                copy.resolve("part-r-00001"),
                Sorts.read(copy.resolve("part-r-00001")).replace("9.5", "9.6"));

        assertThat(SortedData.open(Place.of(copy)).verify().problems())
                .satisfiesExactly(
                        problem -> assertThat(problem).endsWith("part-r-00000 is missing"),
                        problem -> assertThat(problem).endsWith("part-r-00009 is not in the manifest"),
                        problem -> assertThat(problem).contains("part-r-00001 was altered"));
    }

    @Test
    void lookupOpensOnlyThePartsThatCanMatch() throws IOException {
        Path copy = copyOfVersion1();
        Files.delete(copy.resolve("part-r-00000"));
        Files.delete(copy.resolve("part-r-00002"));
        assertThat(SortedData.open(Place.of(copy)).lookup(new Query.Prefix("Li"), record -> {}))
                .isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"_manifest.json", "_partition.lst"})
    void aNewerVersionIsRefused(String name) throws IOException {
        Path copy = copyOfVersion1();
        Sorts.write(copy.resolve(name), Sorts.read(copy.resolve(name)).replace("\"version\" : 1", "\"version\" : 9"));
        assertThatThrownBy(() -> SortedData.open(Place.of(copy)).splitPoints())
                .hasMessageContainingAll(name, "needs a newer totalsort");
    }

    @ParameterizedTest
    @ValueSource(strings = {"_manifest.json", "_partition.lst"})
    void aCutOffFileIsRefusedByName(String name) throws IOException {
        Path copy = copyOfVersion1();
        String whole = Sorts.read(copy.resolve(name)).stripTrailing();
        for (int length = 3; length < whole.length(); length++) {
            Sorts.write(copy.resolve(name), whole.substring(0, length));
            assertThatThrownBy(() -> SortedData.open(Place.of(copy)).splitPoints(), "cut at %d", length)
                    .isInstanceOf(SortException.class)
                    .hasMessageContaining(name);
        }
    }

    @Test
    void textAndTeraSortSplitPointsAreRead() throws IOException {
        Path text = Sorts.write(directory.resolve("text"), Sorts.utf8("\ufeff9\r\n\r\n10\r\n"));
        assertThat(partsBy(text, Order.of(Format.lines(), Key.field(2).as(Comparison.NUMERIC)), "a 10\nb 9\nc 8\n"))
                .containsExactly("c 8\n", "b 9\n", "a 10\n");
        assertThat(partsBy(
                        Sorts.write(directory.resolve("tera"), "\nbbbb\nbbbbb\ndddddddddd"),
                        Order.lines(),
                        "e\nc\na\n"))
                .containsExactly("a\n", "c\n", "e\n");
    }

    @Test
    void splitPointsThatDoNotFitAreRefusedWithTheReason() {
        assertThatThrownBy(() -> partsBy(Sorts.write(directory.resolve("text"), "b\na\n"), Order.lines(), ""))
                .hasMessageContaining("split point 2, 'a', does not come after 'b'");
        assertThatThrownBy(() -> partsBy(VERSION_1.resolve("_partition.lst"), ORDER.reversed(), "city,price\n"))
                .hasMessageContaining("made for another sort order");
    }

    /** Each edit is the text to find in the manifest, an arrow, and what replaces it. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"first\" : \"Lima,10\"->\"first\" : \"Lima,9.5\"",
                "\"last\" : \"Lima,9.5\"->\"last\" : \"Lima,10\"",
                "\"longestRecord\" : ->\"longestRecord\" : 1, \"was\" : ",
                "city,price\\n->city,price,x\\n",
                "city,price\\n->"
            })
    void verifyFindsWhatWouldMisleadALookup(String edit) throws IOException {
        Path copy = copyOfVersion1();
        String[] sides = edit.split("->", -1);
        String manifest = Sorts.read(copy.resolve("_manifest.json"));
        assertThat(manifest).contains(sides[0]);
        Sorts.write(copy.resolve("_manifest.json"), manifest.replace(sides[0], sides[1]));

        assertThat(SortedData.open(Place.of(copy)).verify().problems())
                .anyMatch(problem -> problem.contains("_manifest.json"));
    }

    @Test
    void verifyFindsWrongAndMissingSplitPoints() throws IOException {
        Path copy = copyOfVersion1();
        Path points = copy.resolve("_partition.lst");
        String whole = Sorts.read(points);
        for (String damaged : List.of(whole.replace("Lima", "Aima"), whole.substring(0, whole.length() - 2))) {
            Sorts.write(points, damaged);
            assertThat(SortedData.open(Place.of(copy)).verify().problems())
                    .singleElement()
                    .asString()
                    .contains("_partition.lst");
        }
        Files.delete(points);
        assertThat(SortedData.open(Place.of(copy)).verify().problems()).containsExactly(points + " is missing");
    }

    @Test
    void lookupFindsRecordsTooLongForTheManifest() {
        List<String> lines =
                IntStream.range(100, 400).mapToObj(i -> i + "x".repeat(600)).toList();
        SortJob.builder()
                .input(Sorts.in(Sorts.lines(lines)))
                .parts(40)
                .output(directory)
                .build()
                .run();
        SortedData data = SortedData.open(Place.of(directory));

        assertThat(lines).allMatch(line -> data.lookup(new Query.Equal(line), record -> {}) == 1);
    }
}
