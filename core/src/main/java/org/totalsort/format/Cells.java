package org.totalsort.format;

import java.util.ArrayList;
import java.util.List;
import org.totalsort.bytes.Words;
import org.totalsort.key.Ascii;

/** Walks over the cells of one row of a table. */
final class Cells {
    private final Syntax syntax;
    private final Escapes escapes;
    private byte[] data = new byte[0];
    private int next;
    private int rowEnd;
    private int start;
    private int end;
    private boolean quoted;

    Cells(Syntax syntax) {
        this.syntax = syntax;
        escapes = Escapes.of(syntax.escape(), null);
    }

    /** Starts before the first cell. A row of nothing but blanks has no cells. */
    void reset(byte[] data, int from, int to) {
        this.data = data;
        rowEnd = to > from && data[to - 1] == '\r' ? to - 1 : to;
        next = Ascii.skipBlanks(data, from, rowEnd) == rowEnd ? rowEnd + 1 : from;
    }

    boolean advance() {
        if (next > rowEnd) {
            return false;
        }
        start = next;
        while (syntax.padded() && start < rowEnd && data[start] == ' ') {
            start++;
        }
        int closing = start < rowEnd && data[start] == CsvFraming.QUOTE ? closingQuote() : rowEnd;
        quoted = closing < rowEnd;
        next = escapes.indexOf(data, quoted ? closing : start, rowEnd, syntax.separator(), syntax.separator()) + 1;
        start += quoted ? 1 : 0;
        end = quoted ? closing : next - 1;
        return true;
    }

    /** Where quotes are data, only a cell that is wrapped in them and doubles those inside was quoted by its writer. */
    private int closingQuote() {
        int closing = escapes.closingQuote(data, start, rowEnd);
        boolean counts = syntax.quoting()
                || (Words.indexOf(data, start, rowEnd, syntax.separator()) == closing + 1
                        && Words.indexOf(data, start + 1, closing, CsvFraming.QUOTE) < closing);
        return counts ? closing : rowEnd;
    }

    /** Whether the current cell starts with a quote that does not enclose all of it. */
    boolean hasStrayQuote() {
        return syntax.quoting()
                && (quoted
                        ? Ascii.skipBlanks(data, end + 1, next - 1) < next - 1
                        : start < end && data[start] == CsvFraming.QUOTE);
    }

    boolean isBlank() {
        return Ascii.skipBlanks(data, start, end) == end;
    }

    boolean isQuoted() {
        return quoted;
    }

    /** Sets {@code value} to the current cell, unquoted and in UTF-8. */
    void read(Value value) {
        // MySQL writes a null as an escaped N.
        if (syntax.escape() == null || (end - start == 2 && data[start + 1] == 'N')) {
            read(data, start, end, quoted, value);
            return;
        }
        value.set(data, start, end);
        value.quoted = quoted;
        value.unescape(syntax.escape());
        CodePage.toUtf8(value);
    }

    /** The same for a cell whose content, inside any quotes, lies at {@code start..end}. */
    static void read(byte[] data, int start, int end, boolean quoted, Value value) {
        value.set(data, start, end);
        value.quoted = quoted;
        if (quoted) {
            value.unescape(CsvFraming.QUOTE);
        }
        CodePage.toUtf8(value);
    }

    /** Whether a row of a table with this many columns shows the signs of a quoted cell that was cut in two. */
    boolean looksTorn(byte[] row, int from, int to, int columns) {
        int count = 0;
        boolean stray = false;
        for (reset(row, from, to); advance(); count++) {
            stray |= !quoted
                    && start < end
                    && (row[start] == CsvFraming.QUOTE || row[end - 1] == CsvFraming.QUOTE)
                    && Words.count(row, start, end, CsvFraming.QUOTE) % 2 == 1;
        }
        return stray && count != columns;
    }

    /** The texts of the cells of one row. */
    List<String> readAll(byte[] row, int from, int to) {
        List<String> texts = new ArrayList<>();
        Value value = new Value();
        for (reset(row, from, to); advance(); texts.add(value.text())) {
            read(value);
        }
        return texts;
    }
}
