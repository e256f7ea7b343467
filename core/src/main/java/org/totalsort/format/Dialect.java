package org.totalsort.format;

import java.util.List;
import java.util.Objects;
import org.totalsort.model.Format;
import org.totalsort.model.Key;

/** How one input's records are written, as plain data. */
public sealed interface Dialect {
    Framing framing();

    /** Whether lines end in CR LF, so that a last row without a line end is to get both. */
    boolean crlf();

    /** The byte between the values of several keys in a query or a list of split points. */
    byte valueSeparator();

    ValueFinder newFinder(List<Key> keys, List<Column> columns);

    /**
     * Lines or fixed-size records, of which the format says everything.
     *
     * @param lines where their fields are; a fixed-size record has fields as a line would
     * @param framing where they end
     */
    record Plain(Format.Lines lines, Framing framing) implements Dialect {
        static Plain of(Format format) {
            return format instanceof Format.Lines lines
                    ? new Plain(lines, new LineFraming(lines.zeroTerminated() ? 0 : '\n'))
                    : new Plain(Format.lines().endedByZero(), new FixedFraming(((Format.Fixed) format).bytes()));
        }

        @Override
        public boolean crlf() {
            return false;
        }

        @Override
        public byte valueSeparator() {
            return Objects.requireNonNullElse(lines.separator(), (byte) '\t');
        }

        @Override
        public ValueFinder newFinder(List<Key> keys, List<Column> columns) {
            return new FieldFinder(keys, lines);
        }
    }

    /**
     * CSV or TSV.
     *
     * @param syntax how rows are written
     * @param width the number of columns
     * @param quotesAreData whether the user has said that no quote encloses a cell
     * @param crlf whether lines end in CR LF
     */
    record Table(Syntax syntax, int width, boolean quotesAreData, boolean crlf) implements Dialect {
        @Override
        public Framing framing() {
            return syntax.framing();
        }

        @Override
        public byte valueSeparator() {
            return syntax.separator();
        }

        @Override
        public ValueFinder newFinder(List<Key> keys, List<Column> columns) {
            Syntax cells = width == 1 ? syntax.withoutSeparator() : syntax;
            int[] positions = columns.stream().mapToInt(Column::position).toArray();
            ValueFinder finder = new CellFinder(new Cells(cells), positions);
            if (cells.quoting() ? !cells.padded() : quotesAreData) {
                return cells.quoting() && width > 1 ? new CsvIndex(cells, positions, finder) : finder;
            }
            return new TornRowGuard(
                    finder,
                    new Cells(cells),
                    width,
                    cells.quoting()
                            ? "remove the space before the opening quote"
                            : "give --format csv if quotes enclose cells, or -t $'\\t' if they are data");
        }
    }

    /**
     * One JSON value a line.
     *
     * @param crlf whether lines end in CR LF
     */
    record JsonLines(boolean crlf) implements Dialect {
        @Override
        public Framing framing() {
            return new LineFraming('\n');
        }

        @Override
        public byte valueSeparator() {
            return '\t';
        }

        @Override
        public ValueFinder newFinder(List<Key> keys, List<Column> columns) {
            return new JsonFinder(ColumnNames.of(keys));
        }
    }
}
