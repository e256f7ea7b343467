package org.totalsort.format;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Words;
import org.totalsort.key.ValueNotation;
import org.totalsort.model.Comparison;
import org.totalsort.model.Format;
import org.totalsort.model.Header;
import org.totalsort.model.Order;
import org.totalsort.model.Printable;

/** Finds where the header of CSV or TSV ends, and the keys' columns in it. */
final class TableHeader {
    private final Order order;
    private final Format.Table table;
    private final Head head;
    private final TableRows rows;
    private final HeaderSearch search;
    private final List<String> wanted;

    /** The wanted names that cannot be the number of a column. */
    private final List<String> words;

    private TableHeader(Order order, TableRows rows) {
        this.order = order;
        this.rows = rows;
        table = (Format.Table) order.format();
        head = rows.head();
        search = new HeaderSearch(rows);
        wanted = ColumnNames.of(order.keys());
        words = wanted.stream().filter(name -> ColumnNames.numberOf(name) == 0).toList();
    }

    /** Returns null if the head ends too soon to tell. */
    static @Nullable Inference find(Order order, Format.Table table, Head head) {
        return new TableHeader(order, new TableRows(table, head)).find();
    }

    /** For a header whose last row is known to have the names. */
    static Inference endingInNames(Order order, Format.Table table, Head head) {
        byte last = head.length() == 0 ? (byte) '\n' : head.data()[head.length() - 1];
        TableHeader header = new TableHeader(order, new TableRows(table, head, last == '\r' ? last : (byte) '\n'));
        for (int start = head.textStart(); start < head.length(); start = header.rows.nextLine(start)) {
            TableRow row = header.search.holding(header.wanted, start);
            if (row != null && row.end() >= head.length()) {
                return header.under(row, row.end());
            }
        }
        return requireNonNull(header.find());
    }

    private @Nullable Inference find() {
        Header header = table.conventions().header();
        if (head.complete() && head.isBlank()) {
            return under(
                    new TableRow(
                            rows.syntaxes().get(0), wanted.stream().distinct().toList(), 0, head.length()),
                    head.length());
        }
        if (header.isExplicit() || !header.named()) {
            int end = head.endOf(header, table, rows.syntaxes().get(0).terminator(), true);
            return end == Head.TOO_SHORT ? null : header.named() ? named(header, end) : unnamed(end);
        }
        TableRow names = search.byNames(wanted);
        if (names == null && words.size() < wanted.size()) {
            names = words.isEmpty() ? byShape() : search.byNames(words);
        }
        if (search.needsMore()) {
            return null;
        }
        if (names == null) {
            throw noHeader();
        }
        Inference found = under(names, names.end());
        refuseUnits(found.schema(), rows.blockBelow(names));
        return found;
    }

    /** A row of units would turn a column of numbers into text. */
    private void refuseUnits(Schema schema, List<TableRow> block) {
        for (int key = 0; key < wanted.size() && block.size() > 2; key++) {
            int column = schema.columns().get(key).position();
            TableRow first = block.get(0);
            if (order.keys().get(key).comparison() == Comparison.INFERRED
                    && first.givesUnit(column, block.subList(1, block.size()))
                    && !table.notation()
                            .nullValues()
                            .contains(first.cells().get(column).strip())) {
                throw new MalformedException(
                        "this row seems to give units; give --header-lines " + lineOf(first)
                                + " if it does, or else --by " + Printable.shellWord(wanted.get(key) + ":text"),
                        first.start());
            }
        }
    }

    private @Nullable TableRow byShape() {
        TableRow row = search.byShape();
        if (row != null && row.looksLikeData(rows.blockBelow(row))) {
            throw new MalformedException(
                    "the first row looks like data; give --no-header if it is, or else --header-lines " + lineOf(row),
                    row.start());
        }
        TableRow rival = row == null ? null : search.rivalOf(row);
        if (row != null && rival != null) {
            throw new MalformedException(
                    "the header may be this row or line " + lineOf(row) + "; give --header-lines " + lineOf(rival)
                            + " or --header-lines " + lineOf(row) + ", or --no-header if there is none",
                    rival.start());
        }
        return row;
    }

    private int lineOf(TableRow row) {
        return Words.count(head.data(), 0, row.start(), row.syntax().terminator()) + 1;
    }

    /** The names are in the first of the counted lines that has them, or else after or in the last prefixed line. */
    private @Nullable Inference named(Header header, int end) {
        List<Integer> starts = new ArrayList<>();
        int last = head.textStart();
        for (int start = last; start < end; last = start, start = rows.nextLine(start)) {
            if (starts.size() < header.lines()) {
                starts.add(start);
            }
        }
        starts.addAll(header.prefixes().isEmpty() ? List.of() : List.of(end, last));
        List<TableRow> usual = words.isEmpty() ? search.usualRows(end) : List.of();
        TableRow likeliest = null;
        for (int start : starts) {
            TableRow row = usual.isEmpty()
                    ? search.holding(words, start)
                    : rows.at(Math.min(start, head.length()), usual.get(0).syntax());
            row = row == null && start == last ? withoutPrefix(header, start) : row;
            if (row != null
                    && (usual.isEmpty()
                            || (row.width() == usual.get(0).width()
                                    && !(start == end && row.looksLikeData(rows.blockBelow(row)))))) {
                return search.needsMore() ? null : under(row, Math.max(end, row.end()));
            }
            likeliest = row;
        }
        if (search.needsMore()) {
            return null;
        }
        if (likeliest == null) {
            throw unknown(mostNames(starts), "");
        }
        return unnamed(end);
    }

    private @Nullable TableRow withoutPrefix(Header header, int start) {
        int length = head.prefixLength(start, header, table);
        return length == 0 ? null : search.holding(words, start + length);
    }

    private @Nullable Inference unnamed(int end) {
        if (!words.isEmpty()) {
            throw new MalformedException(
                    "without a header, columns go by number, so '" + words.get(0)
                            + "' is none; give --by 1 for the first",
                    end);
        }
        List<TableRow> usual = search.usualRows(end);
        Syntax syntax = usual.isEmpty() ? rows.syntaxes().get(0) : usual.get(0).syntax();
        int width = rows.between(end, head.length(), syntax, HeaderSearch.MOST_TITLE_ROWS).stream()
                .mapToInt(TableRow::width)
                .max()
                .orElseGet(() ->
                        wanted.stream().mapToInt(ColumnNames::numberOf).max().orElse(1));
        TableRow nameless = new TableRow(syntax, Collections.nCopies(width, ""), end, end);
        return search.needsMore() ? null : under(nameless, end);
    }

    private Inference under(TableRow row, int end) {
        TableRow names = row.withoutMarker();
        Syntax syntax = names.syntax();
        int shift = hasRowNames(names, end) ? 1 : 0;
        boolean crlf = head.hasCrLfAt(Math.max(Math.min(end, head.length()) - 1, 0));
        ValueNotation notation = ValueNotation.of(table.notation());
        Format.Table settled = new Format.Table(
                syntax.quoting(),
                syntax.quoting() ? Byte.valueOf(syntax.separator()) : table.separator(),
                table.escape(),
                table.conventions());
        Schema schema = new Schema(
                order.withFormat(settled),
                new Dialect.Table(
                        syntax,
                        names.width() + shift,
                        !syntax.quoting() && table.separator() != null,
                        crlf,
                        names.isBlank() || head.isBlank() ? -1 : names.start(),
                        shift > 0),
                wanted.stream()
                        .map(name -> new Column(position(name, names, shift), notation))
                        .toList(),
                head.header(end, syntax.terminator()));
        return new Inference(schema, Math.min(end, head.length()), names.cells(), Math.min(names.end(), head.length()));
    }

    /** R writes no name above its row names. Unquoted commas in every row look the same, but leave the first cells bare. */
    private boolean hasRowNames(TableRow names, int end) {
        if (names.isBlank() || names.end() > head.length()) {
            return false;
        }
        List<TableRow> data = rows.between(end, head.length(), names.syntax(), TableRows.NEARBY).stream()
                .filter(row -> !row.isBlank())
                .toList();
        return names.width() > 1
                && data.stream().anyMatch(row -> row.extent() > names.width())
                && data.stream()
                        .allMatch(row -> row.width() == names.width() + 1
                                && (names.syntax().separator() <= ' ' || head.data()[row.start()] == CsvFraming.QUOTE))
                && data.stream().map(row -> row.cells().get(0)).distinct().count() == data.size();
    }

    private static int position(String name, TableRow names, int shift) {
        List<Integer> found = ColumnNames.find(name, names.cells());
        if (found.size() > 1) {
            throw new MalformedException(
                    "'" + name + "' names " + found.size() + " columns; give the number of one, such as --by "
                            + (found.get(0) + shift + 1),
                    names.start());
        }
        if (found.isEmpty() && ColumnNames.numberOf(name) > names.width() + shift) {
            throw new MalformedException(
                    "there is no column " + name + "; the table has " + (names.width() + shift), names.start());
        }
        return found.isEmpty() ? ColumnNames.numberOf(name) - 1 : found.get(0) + shift;
    }

    private MalformedException noHeader() {
        TableRow suspect = search.suspect();
        TableRow shaped = search.byShape();
        if (suspect != null) {
            String advice = "; line " + lineOf(suspect)
                    + " holds the name but does not seem to start the table, so if it does, give --header-lines "
                    + lineOf(suspect);
            return unknown(shaped == null ? suspect : shaped, advice);
        }
        List<Integer> starts = IntStream.iterate(head.textStart(), start -> start < head.length(), rows::nextLine)
                .limit(HeaderSearch.MOST_TITLE_ROWS)
                .boxed()
                .toList();
        TableRow nearest = mostNames(starts);
        return unknown(nearest.matches(words) > 0 || shaped == null ? nearest : shaped, "");
    }

    private TableRow mostNames(List<Integer> starts) {
        return starts.stream()
                .flatMap(start ->
                        rows.syntaxes().stream().map(syntax -> rows.at(Math.min(start, head.length()), syntax)))
                .max(Comparator.comparingLong((TableRow row) -> row.matches(words))
                        .thenComparingInt(TableRow::width))
                .orElseThrow();
    }

    private MalformedException unknown(TableRow row, String advice) {
        String missing = wanted.stream()
                .filter(name -> ColumnNames.find(name, row.cells()).isEmpty())
                .min(Comparator.comparingInt(ColumnNames::numberOf))
                .orElse(wanted.get(0));
        String encoding =
                rows.isDecoded(row) ? "" : "; if those are garbled, name the file's character set with --encoding";
        return new MalformedException(ColumnNames.unknown(missing, row.cells()) + encoding + advice, row.start());
    }
}
