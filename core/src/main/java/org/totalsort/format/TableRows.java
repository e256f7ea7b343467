package org.totalsort.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Words;
import org.totalsort.codec.Charsets;
import org.totalsort.key.Utf8;
import org.totalsort.model.Format;

/** Reads the first rows of a table under each syntax that it may have. */
final class TableRows {
    /** How many rows show what kind of row the one above them is. */
    static final int NEARBY = 20;

    /** The likeliest first. */
    static final List<Byte> USUAL_SEPARATORS = List.of((byte) ',', (byte) ';', (byte) '\t', (byte) '|');

    private final Head head;
    private final @Nullable Charset charset;
    private final List<Syntax> syntaxes = new ArrayList<>();

    TableRows(Format.Table table, Head head) {
        this(table, head, terminator(head));
    }

    TableRows(Format.Table table, Head head, byte terminator) {
        this.head = head;
        charset = Charsets.ofRecords(table);
        Byte given = table.separator();
        Byte escape = escapeOf(table);
        if (!table.csv()) {
            syntaxes.add(new Syntax(escape != null, false, given == null ? (byte) '\t' : given, terminator, escape));
        }
        for (byte separator : given == null ? USUAL_SEPARATORS : List.of(given)) {
            syntaxes.add(quoting(table, separator, terminator));
        }
    }

    /** The syntax of a table as CSV. */
    static Syntax quoting(Format.Table table, byte separator, byte terminator) {
        return new Syntax(true, false, separator, terminator, escapeOf(table));
    }

    private static @Nullable Byte escapeOf(Format.Table table) {
        return Objects.equals(table.escape(), CsvFraming.QUOTE) ? null : table.escape();
    }

    /** Old Mac spreadsheets end rows in a lone CR, and a quoted cell may hold either line end. */
    private static byte terminator(Head head) {
        byte[] data = head.data();
        int end = Words.indexOfEither(data, 0, head.length(), (byte) '\n', (byte) '\r');
        if (Words.count(data, 0, end, CsvFraming.QUOTE) % 2 == 1) {
            int closing = Escapes.NONE.closingQuote(data, end, head.length());
            boolean closes = closing + 1 < head.length() && ",;\t|\r\n".indexOf(data[closing + 1]) >= 0;
            end = closes ? endOutsideQuotes(head, closing + 1) : end;
        }
        while (end + 1 < head.length() && data[end + 1] == '\r' && data[end] == '\r') {
            end++;
        }
        boolean lone = end < head.length() && data[end] == '\r' && (end + 1 == head.length() || data[end + 1] != '\n');
        return (byte) (lone ? '\r' : '\n');
    }

    private static int endOutsideQuotes(Head head, int from) {
        int at = from;
        for (boolean quoted = false;
                at < head.length() && (quoted || (head.data()[at] != '\r' && head.data()[at] != '\n'));
                at++) {
            quoted ^= head.data()[at] == CsvFraming.QUOTE;
        }
        return at;
    }

    Head head() {
        return head;
    }

    /** The likeliest first. */
    List<Syntax> syntaxes() {
        return syntaxes;
    }

    int nextLine(int start) {
        return Words.indexOf(head.data(), start, head.length(), syntaxes.get(0).terminator()) + 1;
    }

    /** Whether the head holds all of a row. */
    boolean isWhole(TableRow row) {
        return row.end() <= head.length() || head.complete();
    }

    /** Whether a row is in UTF-8, or in the character set that was named. */
    boolean isDecoded(TableRow row) {
        int length = Math.min(row.end(), head.length()) - row.start();
        return new String(head.data(), row.start(), length, Objects.requireNonNullElse(charset, UTF_8))
                        .indexOf('\ufffd')
                < 0;
    }

    TableRow at(int start, Syntax syntax) {
        Items found = new Items(Schema.PLAIN_RECORDS);
        try {
            syntax.framing(charset, false).scan(head.data(), start, head.length(), 1, found);
        } catch (MalformedException strayQuote) {
            return new TableRow(syntax, List.of(), start, nextLine(start));
        }
        int end = found.count() == 0 ? head.length() : found.ends()[0];
        Buffer text = new Buffer();
        if (charset == null) {
            text.write(head.data(), start, end - start);
        } else {
            Utf8.append(Utf8.decode(head.data(), start, end, charset), text);
        }
        List<String> cells = new Cells(syntax).readAll(text.array(), 0, text.length());
        boolean padded =
                !syntax.padded() && cells.size() > 1 && cells.stream().skip(1).allMatch(name -> name.startsWith(" "));
        return padded ? at(start, syntax.withPadding()) : new TableRow(syntax, cells, start, end + 1);
    }

    /** Up to {@code count} whole rows that start at {@code start..end}. */
    List<TableRow> between(int start, int end, Syntax syntax, int count) {
        List<TableRow> rows = new ArrayList<>();
        for (int at = start; at < Math.min(end, head.length()) && rows.size() < count; ) {
            TableRow row = at(at, syntax);
            if (isWhole(row)) {
                rows.add(row);
            }
            at = row.end();
        }
        return rows;
    }

    List<TableRow> above(TableRow row) {
        return between(head.textStart(), row.start(), row.syntax(), Integer.MAX_VALUE);
    }

    List<TableRow> below(TableRow row) {
        return between(row.end(), head.length(), row.syntax(), NEARBY);
    }

    /** The rows below one, up to the first blank row after them. */
    List<TableRow> blockBelow(TableRow row) {
        return below(row).stream()
                .dropWhile(TableRow::isBlank)
                .takeWhile(other -> !other.isBlank())
                .toList();
    }
}
