package org.totalsort.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.totalsort.SortJob;
import org.totalsort.Sorts;
import org.totalsort.model.Comparison;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Order;

/** A table gives the same order however it was saved, and keeps the bytes that it was saved with. */
class SavedFormsTest {
    private static final String INPUT = "Città,Unit Price\n€uro,2\nzoo,10.5\nzoo,9.25\nécole,1\n";
    private static final String SORTED = "Città,Unit Price\nzoo,9.25\nzoo,10.5\nécole,1\n€uro,2\n";
    private static final Order ORDER =
            Order.of(Format.csv(), Key.column("città"), Key.column("unit_price").as(Comparison.NUMBER));

    static Stream<Arguments> forms() {
        Map<String, UnaryOperator<String>> forms = Map.of(
                "CRLF", text -> text.replace("\n", "\r\n"),
                "lone CR", text -> text.replace('\n', '\r'),
                "byte order mark", text -> "\ufeff" + text,
                "semicolons and decimal commas", text -> text.replace(',', ';').replace('.', ','),
                "tabs", text -> text.replace(',', '\t'),
                "title and empty rows", text -> "Prices, \"new\n\n,\n" + text,
                "separator hint", text -> "sep=;\n" + text.replace(',', ';'),
                "everything quoted", text -> text.replaceAll("([^,\n]+)", "\"$1\""),
                "padded", text -> text.replace(",", ",  "),
                "upper-case header", text -> text.replace("Città,Unit Price", " CITTÀ ,UNIT PRICE"));
        return forms.entrySet().stream().map(form -> Arguments.of(form.getKey(), form.getValue()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("forms")
    void theOrderIsThatOfTheCleanFile(String name, UnaryOperator<String> form) {
        String saved = Sorts.utf8(form.apply(INPUT));
        assertThat(Sorts.sorted(ORDER, saved)).isEqualTo(Sorts.utf8(form.apply(SORTED)));
        assertThat(Sorts.sorted(ORDER, saved.replaceAll("\r?\n?\\z", "")))
                .as("without a final line end")
                .isEqualTo(Sorts.utf8(form.apply(SORTED)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows-1252", "UTF-16", "x-UTF-16LE-BOM"})
    void theEncodingIsKept(String charset) throws IOException {
        assertThat(Sorts.sorted(ORDER, new String(INPUT.getBytes(charset), ISO_8859_1)))
                .isEqualTo(new String(SORTED.getBytes(charset), ISO_8859_1));
    }

    @Test
    void theHeaderStandsOnceAndInEveryPart(@TempDir Path directory) {
        SortJob.builder()
                .order(Order.of(Format.tsv(), Key.column("k")))
                .input(Sorts.in(""))
                .input(Sorts.in("k\tv\nb\t\"1\n"))
                .input(Sorts.in("k\tv\na\t2"))
                .parts(3)
                .output(directory)
                .build()
                .run();
        assertThat(Sorts.parts(directory)).containsExactly("k\tv\na\t2\n", "k\tv\nb\t\"1\n", "k\tv\n");
    }

    @Test
    void differentHeadersAreRefusedByName(@TempDir Path directory) {
        SortJob.Builder job = SortJob.builder()
                .order(Order.of(Format.csv(), Key.column("k")))
                .input(Sorts.write(directory.resolve("one.csv"), "k,v\n1,2\n"))
                .input(Sorts.write(directory.resolve("two.csv"), "v,k\n1,2\n"));
        assertThatThrownBy(() -> Sorts.output(job)).hasMessageContainingAll("header", "one.csv", "two.csv");
    }

    @Test
    void aStrayQuoteDoesNotSwallowTheNextRow() {
        assertThatThrownBy(() -> Sorts.sorted(Order.of(Format.csv(), Key.column("k")), "k,v\n1,x\n2,\"open\n3,\"y\"\n"))
                .hasMessageStartingWith("-:3: a quote opens here");
    }

    @Test
    void aDecimalCommaInTheOnlyColumnIsNoSeparator() {
        assertThat(Sorts.sorted(Order.of(Format.csv(), Key.column("n").as(Comparison.NUMBER)), "n\n9,5\n9,25\n"))
                .isEqualTo("n\n9,25\n9,5\n");
    }
}
