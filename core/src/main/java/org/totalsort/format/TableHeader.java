package org.totalsort.format;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Words;
import org.totalsort.key.ValueNotation;
import org.totalsort.model.Format;
import org.totalsort.model.Order;

/**
 * Finds the header of CSV and TSV. It is the first row that, under one of the usual separators, holds every named column. Rows above
 * it, such as a title, stay with it.
 */
final class TableHeader {
    /** How far down a header is looked for. A data row far below that names every column is not one. */
    private static final int MOST_TITLE_ROWS = 100;

    /** How far below a title that is also a column's name the real header may stand. */
    private static final int MOST_ROWS_BELOW_TITLE = 4;

    private record Row(Syntax syntax, List<String> names, int end) {
        long matches(List<String> wanted) {
            return wanted.stream()
                    .filter(name -> !ColumnNames.find(name, names).isEmpty())
                    .count();
        }

        long filledCells() {
            return names.stream().filter(name -> !name.isBlank()).count();
        }
    }

    private TableHeader() {}

    private static Inference under(Order order, Format.Table table, Row header, Head head) {
        Syntax syntax = header.syntax;
        boolean crlf = head.hasCrLfAt(Math.max(Math.min(header.end, head.length()) - 1, 0));
        return Inference.under(
                order.withFormat(new Format.Table(
                        syntax.quoting(),
                        syntax.quoting() ? Byte.valueOf(syntax.separator()) : table.separator(),
                        table.notation())),
                new Dialect.Table(syntax, header.names.size(), !syntax.quoting() && table.separator() != null, crlf),
                ColumnNames.of(order.keys()).stream()
                        .map(name -> new Column(onlyColumn(name, header), ValueNotation.of(table.notation())))
                        .toList(),
                head,
                header.end,
                header.names);
    }

    /** Returns null if the head ends too soon to tell. */
    static @Nullable Inference find(Order order, Format.Table table, Head head) {
        List<String> wanted = ColumnNames.of(order.keys());
        byte terminator = terminator(head);
        List<Syntax> syntaxes = syntaxes(table, terminator);
        if (head.complete() && head.isBlank()) {
            return under(
                    order,
                    table,
                    new Row(syntaxes.get(0), wanted.stream().distinct().toList(), head.length()),
                    head);
        }
        Row likeliest = new Row(syntaxes.get(0), List.of(), 0);
        int start = head.textStart();
        for (int rows = 0; rows <= MOST_TITLE_ROWS && (start < head.length() || !head.complete()); rows++) {
            for (Syntax syntax : syntaxes) {
                Row row = rowAt(head, start, syntax);
                if (row.end > head.length() && !head.complete()) {
                    return null;
                }
                if (row.matches(wanted) == wanted.size()) {
                    return under(
                            order, table, row.filledCells() == 1 ? widerBelow(row, head, syntaxes, wanted) : row, head);
                }
                long gain = row.matches(wanted) - likeliest.matches(wanted);
                likeliest = gain > 0 || (gain == 0 && row.names.size() > likeliest.names.size()) ? row : likeliest;
            }
            start = Words.indexOf(head.data(), start, head.length(), terminator) + 1;
        }
        List<String> known = likeliest.names;
        String missing = wanted.stream()
                .filter(name -> ColumnNames.find(name, known).isEmpty())
                .findFirst()
                .orElseThrow();
        throw new MalformedException(ColumnNames.unknown(missing, known), Math.max(likeliest.end - 1, 0));
    }

    /** A row of one cell that names the column is only a title if a wider row that names it follows. */
    private static Row widerBelow(Row lone, Head head, List<Syntax> syntaxes, List<String> wanted) {
        int start = lone.end;
        for (int rows = 0; rows < MOST_ROWS_BELOW_TITLE && start < head.length(); rows++) {
            for (Syntax syntax : syntaxes) {
                Row row = rowAt(head, start, syntax);
                if (row.filledCells() > 1
                        && row.matches(wanted) == wanted.size()
                        && (row.end <= head.length() || head.complete())) {
                    return row;
                }
            }
            start = Words.indexOf(head.data(), start, head.length(), lone.syntax.terminator()) + 1;
        }
        return lone;
    }

    /** Old Mac spreadsheets end rows in a lone CR, though a cell may still hold a line feed. */
    private static byte terminator(Head head) {
        int end = Words.indexOfEither(head.data(), 0, head.length(), (byte) '\n', (byte) '\r');
        while (end + 1 < head.length() && head.data()[end + 1] == '\r' && head.data()[end] == '\r') {
            end++;
        }
        boolean lone = end < head.length()
                && head.data()[end] == '\r'
                && (end + 1 == head.length() || head.data()[end + 1] != '\n');
        return (byte) (lone ? '\r' : '\n');
    }

    private static List<Syntax> syntaxes(Format.Table table, byte terminator) {
        Byte given = table.separator();
        List<Syntax> syntaxes = new ArrayList<>();
        if (!table.csv()) {
            syntaxes.add(new Syntax(false, false, given == null ? (byte) '\t' : given, terminator));
        }
        for (byte separator : given == null ? new byte[] {',', ';', '\t', '|'} : new byte[] {given}) {
            syntaxes.add(new Syntax(true, false, separator, terminator));
        }
        return syntaxes;
    }

    /** The row's end lies past its terminator, and so past the head if it has none. */
    private static Row rowAt(Head head, int start, Syntax syntax) {
        Items rows = new Items(Schema.PLAIN_RECORDS);
        try {
            syntax.framing().scan(head.data(), start, head.length(), 1, rows);
        } catch (MalformedException strayQuote) {
            return new Row(syntax, List.of(), start);
        }
        int end = rows.count() == 0 ? head.length() : rows.ends()[0];
        List<String> names = new Cells(syntax).readAll(head.data(), start, end);
        boolean padded =
                !syntax.padded() && names.size() > 1 && names.stream().skip(1).allMatch(name -> name.startsWith(" "));
        return padded ? rowAt(head, start, syntax.withPadding()) : new Row(syntax, names, end + 1);
    }

    private static int onlyColumn(String name, Row header) {
        List<Integer> found = ColumnNames.find(name, header.names);
        if (found.size() > 1) {
            throw new MalformedException(
                    "'" + name + "' names " + found.size() + " columns; rename all but one", header.end - 1);
        }
        return found.get(0);
    }
}
