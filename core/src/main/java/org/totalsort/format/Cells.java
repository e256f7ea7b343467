package org.totalsort.format;

import java.util.ArrayList;
import java.util.List;
import org.totalsort.bytes.Words;
import org.totalsort.key.Ascii;

/** Walks over the cells of one row of a table. */
final class Cells {
    private final boolean quoting;
    private final byte separator;
    private byte[] data = new byte[0];
    private int next;
    private int rowEnd;
    private int start;
    private int end;
    private boolean quoted;

    Cells(boolean quoting, byte separator) {
        this.quoting = quoting;
        this.separator = separator;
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
        quoted = quoting && next < rowEnd && data[next] == CsvFraming.QUOTE;
        start = quoted ? next + 1 : next;
        end = quoted ? CsvFraming.closingQuote(data, next, rowEnd) : Words.indexOf(data, next, rowEnd, separator);
        next = (quoted ? Words.indexOf(data, end, rowEnd, separator) : end) + 1;
        return true;
    }

    /** Sets {@code value} to the current cell, unquoted and in UTF-8. */
    void read(Value value) {
        value.set(data, start, end);
        if (quoted && Words.indexOf(data, start, end, CsvFraming.QUOTE) < end) {
            value.rewritten.clear();
            for (int at = start; at < end; ) {
                int quote = Words.indexOf(data, at, end, CsvFraming.QUOTE);
                value.rewritten.append(data, at, Math.min(quote + 1, end));
                at = quote + 2;
            }
            value.setRewritten();
        }
        CodePage.toUtf8(value);
    }

    /** The texts of the cells of one row. */
    List<String> readAll(byte[] data, int from, int to) {
        List<String> texts = new ArrayList<>();
        Value value = new Value();
        for (reset(data, from, to); advance(); texts.add(value.text())) {
            read(value);
        }
        return texts;
    }
}
