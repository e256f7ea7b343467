package org.totalsort.format;

import java.util.Arrays;
import org.totalsort.bytes.Words;

/** Finds keys by their column in a table, and refuses a row in which they may have moved. */
final class CellFinder implements ValueFinder {
    static final int ANY_WIDTH = Integer.MAX_VALUE;

    private final Syntax syntax;
    private final Cells cells;
    private final int[] columns;
    private final int lastColumn;
    private final int width;
    private final boolean checksQuotes;

    /** A row may fill at most {@code width} cells. Where the framing lets stray quotes pass, this {@code checksQuotes}. */
    CellFinder(Syntax syntax, int[] columns, int width, boolean checksQuotes) {
        this.syntax = syntax;
        this.columns = columns;
        this.width = width;
        this.checksQuotes = checksQuotes;
        cells = new Cells(syntax);
        lastColumn = Arrays.stream(columns).max().orElse(0);
    }

    @Override
    public void find(byte[] data, int from, int to, Value[] values) {
        if (checksQuotes || (width != ANY_WIDTH && Words.count(data, from, to, syntax.separator()) >= width)) {
            check(data, from, to);
        }
        cells.reset(data, from, to);
        for (int column = 0; column <= lastColumn; column++) {
            boolean present = cells.advance();
            for (int key = 0; key < columns.length; key++) {
                if (columns[key] == column && present) {
                    cells.read(values[key]);
                } else if (columns[key] == column) {
                    values[key].setEmpty();
                }
            }
        }
    }

    private void check(byte[] data, int from, int to) {
        cells.reset(data, from, to);
        for (int column = 0; cells.advance(); column++) {
            if (checksQuotes && cells.hasStrayQuote()) {
                throw CsvFraming.unclosed(from, false);
            }
            if (column >= width && !cells.isBlank()) {
                boolean backslash = syntax.escape() == null && Words.indexOf(data, from, to, (byte) '\\') < to;
                throw new MalformedException(
                        "the row has more cells than the header's " + width + ", so its key may have moved; give "
                                + (backslash ? "--escape '\\' if a backslash makes a separator data, or " : "")
                                + "--rejects FILE to set such rows aside",
                        from);
            }
        }
    }
}
