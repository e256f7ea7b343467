package org.totalsort.format;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.totalsort.key.MissingValues;

/**
 * A row near the top of a table, under one syntax.
 *
 * @param cells its cells; none if it is blank, or is no row under that syntax
 * @param end where the next row starts, which is past the head if this one has no terminator there
 */
record TableRow(Syntax syntax, List<String> cells, int start, int end) {
    /** Enough to tell a number or a date from a name. */
    private static final Pattern FIGURE =
            Pattern.compile("\\P{L}{0,4}\\d.*|\\p{L}{3,9}\\.? \\d.*\\d{4}.*", Pattern.DOTALL);

    /** The logs of Zeek and of web servers put a marker before the names, which is above no column. */
    TableRow withoutMarker() {
        return width() > 1 && cells.get(0).matches("(?i)#fields:?")
                ? new TableRow(syntax, cells.subList(1, width()), start, end)
                : this;
    }

    int width() {
        return cells.size();
    }

    /** The width without the empty cells at the end, which spreadsheets add to a title. */
    int extent() {
        int extent = cells.size();
        while (extent > 0 && cells.get(extent - 1).isBlank()) {
            extent--;
        }
        return extent;
    }

    boolean isBlank() {
        return extent() == 0;
    }

    boolean isComment() {
        return !cells.isEmpty() && cells.get(0).startsWith("#") && !cells.get(0).equals("#");
    }

    long matches(List<String> wanted) {
        return wanted.stream()
                .filter(name -> !ColumnNames.find(name, cells).isEmpty())
                .count();
    }

    boolean holds(List<String> wanted) {
        return matches(wanted) == wanted.size();
    }

    /** Whether some column has a word here and only figures in the rows below, as a header does. */
    boolean standsOut(List<TableRow> below) {
        return IntStream.range(0, width()).anyMatch(column -> standsOut(column, below));
    }

    private boolean standsOut(int column, List<TableRow> below) {
        return isWord(column)
                && below.stream().anyMatch(row -> row.isFigure(column))
                && below.stream().noneMatch(row -> row.isWord(column));
    }

    /** Whether this seems to give the unit of a column of figures: by brackets, by gaps, or by doing so for others too. */
    boolean givesUnit(int column, List<TableRow> below) {
        return standsOut(column, below)
                && IntStream.range(0, width()).noneMatch(this::isFigure)
                && (cells.get(column).strip().matches("[(\\[].*")
                        || cells.stream().anyMatch(String::isBlank)
                        || IntStream.range(0, width())
                                        .filter(other -> standsOut(other, below))
                                        .count()
                                > 1);
    }

    boolean looksLikeData(List<TableRow> below) {
        return IntStream.range(0, width()).anyMatch(this::isFigure) && !standsOut(below);
    }

    private boolean isFigure(int column) {
        return column < width() && FIGURE.matcher(cells.get(column).strip()).matches();
    }

    private boolean isWord(int column) {
        return column < width()
                && !cells.get(column).isBlank()
                && !MissingValues.isUsual(cells.get(column).strip())
                && !isFigure(column);
    }
}
