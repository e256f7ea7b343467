package org.totalsort.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.totalsort.Sorts;
import org.totalsort.model.Format;
import org.totalsort.model.Header;
import org.totalsort.model.Key;
import org.totalsort.model.Order;

/** In each table a slash is a line end, and the rows after the header are in falling order of the key. */
class TableHeaderTest {
    private static void assertHeader(Format format, String key, String header, String rows) {
        List<String> rising = new ArrayList<>(List.of(rows.split("/", -1)));
        Collections.reverse(rising);
        String top = header.isEmpty() ? "" : header.replace('/', '\n') + "\n";
        assertThat(Sorts.sorted(Order.of(format, Key.column(key)), top + rows.replace('/', '\n') + "\n"))
                .isEqualTo(top + Sorts.lines(rising));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            v    | v,total/x,1/y,2/z,3//day,v,sum   | 1,b,5/2,a,6
            v    | `# k, v/# more/k,v`              | a,10/b,9
            v    | `#k,v`                           | a,w/b,v/c,u
            v    | Account,123/k,v                  | a,10/b,9
            v    | v/k;v                            | a;10/b;9
            v    | Report//v                        | b/a
            v    | k,v                              | a,w/b,v/c,u
            v    | ,k,v                             | 0,a,w/1,b,v
            v    | k,v                              | a,10,/b,9,
            v    | "k","v"                          | "r1",1,10/"r2",2,9
            2    | Sales/name;price                 | a;10,5/b;9,5
            2    | name,1,2                         | a,1,10/b,2,9
            1960 | Source,WDI,//Country,1960,1961   | a,10,1/b,9,2
            """)
    void theHeaderIsTheRowThatStartsTheTable(String key, String header, String rows) {
        assertHeader(Format.csv(), key, header, rows);
    }

    @Test
    void optionsNameTheHeader() {
        assertHeader(Format.csv().withHeaderLines(3), "v", "title/k,v/unit,kg", "a,10/b,9");
        assertHeader(Format.csv().withHeaderLines(2), "2", "title/k,v", "a,10/b,9");
        assertHeader(Format.csv().withHeaderPrefix("%").withHeaderPrefix("!"), "v", "% k,v/!/k,v", "a,10/b,9");
        assertHeader(Format.csv().withHeaderPrefix("%%"), "k", "%% made today/%%k,v", "b,1/a,2");
        assertHeader(Format.csv().with(Header.NONE), "2", "", "a;10,5/b;9,5");
        assertHeader(Format.csv().with(Header.NONE.withLines(1)), "2", "title", "a,10/b,9");
        assertHeader(Format.jsonLines().withHeaderLines(1), "v", "made today", "{\"v\":10}/{\"v\":9}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            v | k,w/a,x/b,v/c,y                   | there is no column 'v'; the columns are: k, w
            v | `# k, v/k,w/a,1`                  | there is no column 'v'; the columns are: k, w
            v | v,total/x,1//day,w,sum/1,b,5      | there is no column 'v'
            2 | a,10/b,9                          | --no-header
            3 | k,v/a,10                          | there is no column 3
            v | k,v/a,1/b,c,2                     | -:3: the row has more cells
            v | k,v/a,1,5/b,2,5                   | -:2: the row has more cells
            """)
    void whatIsLeftOpenIsRefused(String key, String table, String message) {
        assertThatThrownBy(() -> Sorts.sorted(Order.of(Format.csv(), Key.column(key)), table.replace('/', '\n') + "\n"))
                .hasMessageContaining(message);
    }
}
