package org.totalsort.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each piece of advice is followed as a shell would read it, and must then give the right order. */
class AdviceTest {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|([^ ;]+)");

    @TempDir
    Path directory;

    private static Arguments advice(String key, String option, String header, String... rows) {
        return Arguments.of(key, option, header, List.of(rows));
    }

    static Stream<Arguments> tables() {
        return Stream.of(
                advice("v", "--date-format", "k,v", "a,04/03/2021", "b,03/04/2021 9:05 PM", "c,03/04/2021 21:06:07"),
                advice("v", "--date-format", "k,v", "a,04-03-98", "b,03-04-01"),
                advice("v", "--date-format", "k,v", "a,Nov-99", "b,Mar-21", "c,Apr-21"),
                advice("v", "--date-format", "k,v", "a,Feb  9 23:00:01", "b,Feb 10 01:00:00", "c,Mar  1 00:00:00"),
                advice("v", "--date-format", "k,v", "a,2024-11-03 01:50:00 CDT", "b,2024-11-03 01:10:00 CST"),
                advice("v", "--date-format", "k,v", "a,2024-01-03T09:50:00.25 XYZT", "b,2024-01-03T10:10:00.50 XYZT"),
                advice("v", "--decimal-mark", "k;v", "a;1.234", "b;2", "c;900"),
                advice("v:num", "--null-value", "k,v", "a,9", "b,10", "c,* ? *"),
                advice("v", "--escape", "k,v", "\"a \\\"b\\\"\",9", "c,10"),
                advice("v", "--escape", "k,v", "c,9", "a\\, b,10"),
                advice("v", "--header-lines", "Region,North\nk,v", "x,a", "y,b"),
                advice("v", "--header-lines", "k,v\n,kg", "x,9", "y,10"),
                advice("v", "--by", "k,v,v", "x,9,2", "y,10,1"));
    }

    @ParameterizedTest
    @MethodSource("tables")
    void theFirstAdviceOfItsKindWorks(String key, String option, String header, List<String> rows) throws IOException {
        List<String> reversed = new ArrayList<>(rows);
        Collections.reverse(reversed);
        assertThat(follow(key, option, header + "\n" + String.join("\n", reversed) + "\n")
                        .out())
                .isEqualTo(header + "\n" + String.join("\n", rows) + "\n");
    }

    @Test
    void whatComesAfterTheFirstRowsHasAdviceToo() throws IOException {
        String many = "k,v\n" + "a,5\n".repeat(100_000);
        assertThat(follow("v", "--by", many + "b,10\nc,soon\n").out())
                .startsWith("k,v\nb,10\na,5\n")
                .endsWith("c,soon\n");
        assertThat(follow("v", "--currency", many + "b,$10\nc,$4\n").out())
                .startsWith("k,v\nc,$4\n")
                .endsWith("b,$10\n");
        assertThat(follow("v", "--decimal-mark", many + "b,\"4,5\"\n").out()).startsWith("k,v\nb,\"4,5\"\n");
    }

    private Run follow(String key, String option, String table) throws IOException {
        String file = Files.writeString(directory.resolve("t.csv"), table).toString();
        Run refused = Run.inThisJvm(List.of("sort", "--by", key, file));
        assertThat(refused.status()).as(refused.out()).isEqualTo(2);
        assertThat(refused.err()).contains(option + " ");

        Matcher word = WORD.matcher(refused.err().strip());
        assertThat(word.find(refused.err().indexOf(option + " ") + option.length()))
                .isTrue();
        String value = IntStream.rangeClosed(1, 3)
                .mapToObj(word::group)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
        Run followed = Run.inThisJvm(
                option.equals("--by")
                        ? List.of("sort", option, value, file)
                        : List.of("sort", "--by", key, option, value, file));
        assertThat(followed.err()).as(refused.err()).isEmpty();
        return followed;
    }
}
