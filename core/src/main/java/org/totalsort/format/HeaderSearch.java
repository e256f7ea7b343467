package org.totalsort.format;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the row that starts a table, among titles, comments, summaries and data that may all hold a column's name. */
final class HeaderSearch {
    /** How far down a header is looked for. */
    static final int MOST_TITLE_ROWS = 100;

    private final TableRows rows;
    private final Head head;
    private boolean needsMore;

    /** A row that holds the names, but is not the header. */
    private @Nullable TableRow suspect;

    HeaderSearch(TableRows rows) {
        this.rows = rows;
        head = rows.head();
    }

    /** Whether the head ended too soon for a search to tell. */
    boolean needsMore() {
        return needsMore;
    }

    @Nullable
    TableRow suspect() {
        return suspect;
    }

    /** The header that holds these names, or null. */
    @Nullable
    TableRow byNames(List<String> wanted) {
        int start = head.textStart();
        for (int line = 0;
                line <= MOST_TITLE_ROWS && !needsMore && (start < head.length() || !head.complete());
                line++) {
            TableRow row = holding(wanted, start);
            if (row != null && startsTable(row)) {
                TableRow best = bestFrom(row, wanted);
                boolean overtaken = isOvertaken(best);
                suspect = overtaken ? best : suspect;
                return overtaken ? null : best;
            }
            suspect = suspect == null ? row : suspect;
            start = rows.nextLine(start);
        }
        return null;
    }

    /** The row at {@code start} under the first syntax that gives it these names, unless that leaves it a single cell. */
    @Nullable
    TableRow holding(List<String> wanted, int start) {
        TableRow found = null;
        for (Syntax syntax : rows.syntaxes()) {
            TableRow row = rows.at(Math.min(start, head.length()), syntax);
            needsMore |= !rows.isWhole(row);
            if (rows.isWhole(row) && row.holds(wanted) && (found == null || row.width() > found.width())) {
                found = row;
            }
            if (found != null && found.width() > 1) {
                break;
            }
        }
        return found;
    }

    /** Below a row that is as wide, a row is data unless a gap or its own words set it apart. */
    private boolean startsTable(TableRow row) {
        List<TableRow> above = rows.above(row);
        if (above.stream()
                .noneMatch(other ->
                        !other.isComment() && other.width() == row.width() && other.extent() >= row.extent())) {
            return true;
        }
        List<TableRow> block = rows.blockBelow(row);
        return row.standsOut(block)
                || (followsGap(row)
                        && !row.looksLikeData(block)
                        && !rows.at(Math.min(row.end(), head.length()), row.syntax())
                                .isBlank());
    }

    private boolean followsGap(TableRow row) {
        List<TableRow> above = rows.above(row);
        return !above.isEmpty() && above.get(above.size() - 1).isBlank();
    }

    private TableRow bestFrom(TableRow first, List<String> wanted) {
        TableRow best = first;
        String name = ColumnNames.loosen(wanted.get(0));
        for (TableRow below : rows.below(first)) {
            TableRow row = ColumnNames.loosen(String.join("", below.cells())).contains(name)
                            && !below.cells().equals(best.cells())
                    ? holding(wanted, below.start())
                    : null;
            best = row != null && startsTable(row) && outranks(row, best) ? row : best;
        }
        needsMore = false;
        return best;
    }

    private boolean outranks(TableRow later, TableRow earlier) {
        List<TableRow> block = rows.blockBelow(later);
        if (later.looksLikeData(block) || (later.isComment() && !earlier.isComment())) {
            return false;
        }
        boolean standsOut = later.standsOut(block);
        if (earlier.isComment()) {
            return standsOut
                    || later.isComment()
                    || followsGap(later)
                    || later.width() != earlier.width()
                    || earlier.cells().get(0).startsWith("# ");
        }
        return later.extent() > earlier.extent()
                ? (standsOut && !headsFigures(earlier, later)) || followsGap(later) || earlier.extent() == 1
                : later.extent() == earlier.extent() && standsOut && followsGap(later);
    }

    /** Whether the rows between the two are a table under the earlier one. A single row may be part of a summary. */
    private boolean headsFigures(TableRow earlier, TableRow later) {
        List<TableRow> between = rows.below(earlier).stream()
                .takeWhile(row -> row.start() < later.start())
                .toList();
        return between.size() > 1
                && between.stream().allMatch(row -> row.extent() == earlier.extent())
                && earlier.standsOut(between);
    }

    /** Whether a row is a comment or a summary above a table that lacks the names. */
    private boolean isOvertaken(TableRow row) {
        List<TableRow> below = rows.below(row);
        if (row.isComment()) {
            return below.stream()
                    .filter(other -> !other.isBlank())
                    .limit(1)
                    .anyMatch(next -> next.isComment()
                            || (row.cells().get(0).startsWith("# ") && next.standsOut(rows.blockBelow(next))));
        }
        List<TableRow> afterGap = below.stream()
                .dropWhile(TableRow::isBlank)
                .dropWhile(other -> !other.isBlank())
                .filter(other -> !other.isBlank())
                .toList();
        return afterGap.size() > 1
                && afterGap.stream().allMatch(other -> other.extent() > row.extent())
                && afterGap.get(0).standsOut(afterGap.subList(1, afterGap.size()));
    }

    /** The rows from {@code start} on that have the usual width, under the syntax in which most rows agree on one. */
    List<TableRow> usualRows(int start) {
        List<TableRow> best = List.of();
        for (Syntax syntax : rows.syntaxes()) {
            Map<Integer, List<TableRow>> byWidth =
                    rows.between(start, head.length(), syntax, MOST_TITLE_ROWS + TableRows.NEARBY).stream()
                            .filter(row -> !row.isBlank() && !row.isComment())
                            .collect(Collectors.groupingBy(TableRow::width, TreeMap::new, Collectors.toList()));
            for (List<TableRow> alike : byWidth.values()) {
                best = best.isEmpty() || isLikelier(alike, best) ? alike : best;
            }
        }
        needsMore |= best.isEmpty() && !head.complete();
        return best;
    }

    /** Commas occur in values far more often than the other separators, so a comma loses a tie. */
    private static boolean isLikelier(List<TableRow> one, List<TableRow> other) {
        TableRow first = one.get(0);
        TableRow rival = other.get(0);
        if (first.width() == 1 || rival.width() == 1) {
            return first.width() > 1 && 2 * one.size() >= Math.min(other.size(), 4);
        }
        boolean sameSeparator = first.syntax().separator() == rival.syntax().separator();
        return one.size() > other.size()
                || (one.size() == other.size()
                        && (sameSeparator
                                ? first.width() > rival.width()
                                : rival.syntax().separator() == ','));
    }

    /** The first rows that fill the table's width. */
    private List<TableRow> fullRows() {
        List<TableRow> usual = usualRows(head.textStart());
        int extent = usual.stream().mapToInt(TableRow::extent).max().orElse(0);
        return usual.stream()
                .filter(row -> row.extent() == extent || (row.extent() > 1 && row.standsOut(rows.blockBelow(row))))
                .limit(TableRows.NEARBY / 4)
                .toList();
    }

    /** A row above the one found {@link #byShape} that is as full and that no gap sets apart, so that it may be the header. */
    @Nullable
    TableRow rivalOf(TableRow row) {
        return followsGap(row)
                ? null
                : fullRows().stream()
                        .filter(other -> other.start() < row.start())
                        .findFirst()
                        .orElse(null);
    }

    /** The row that starts the table by its shape alone, which may be a row of data, or null if there is no row. */
    @Nullable
    TableRow byShape() {
        List<TableRow> full = fullRows();
        if (full.isEmpty()) {
            return null;
        }
        TableRow first = full.stream()
                .filter(row -> row.standsOut(rows.blockBelow(row)))
                .findFirst()
                .orElse(full.get(0));
        if (!followsGap(first) && headsFigures(full.get(0), first)) {
            // A word among the figures has kept the header from standing out.
            return full.get(0);
        }
        List<TableRow> above = rows.above(first);
        TableRow previous = above.isEmpty() ? first : above.get(above.size() - 1);
        boolean namesIt = previous.width() > 1 && previous.width() == first.width() - (previous.isComment() ? 0 : 1);
        return namesIt && first.looksLikeData(rows.blockBelow(first)) ? previous : first;
    }
}
