package org.totalsort.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Pattern;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;
import org.totalsort.codec.Charsets;
import org.totalsort.model.Format;

/** How one input's records are written, as plain data. */
public sealed interface Dialect {
    /** A {@code tolerant} framing ends a malformed record where the next one is likely to start. */
    Framing framing(Format format, boolean tolerant);

    /** Whether lines end in CR LF, so that a last row without a line end is to get both. */
    boolean crlf();

    /** The byte between the values of several keys in a query or a list of split points. */
    byte valueSeparator();

    /** Finds the values of a schema's keys in records that are in UTF-8. */
    ValueFinder newFinder(Schema schema);

    /**
     * Lines or fixed-size records, of which the format says everything.
     *
     * @param lines where their fields are; a fixed-size record has fields as a line would
     * @param framing where they end
     */
    record Plain(Format.Lines lines, Framing framing) implements Dialect {
        static Plain of(Format format) {
            if (format instanceof Format.ByteArrays) {
                return of(Format.lines().endedByZero());
            }
            return format instanceof Format.Lines lines
                    ? new Plain(lines, framingOf(lines))
                    : new Plain(Format.lines().endedByZero(), new FixedFraming(((Format.Fixed) format).bytes()));
        }

        private static Framing framingOf(Format.Lines lines) {
            int terminator = lines.zeroTerminated() ? 0 : '\n';
            return lines.recordStart() == null
                    ? new LineFraming(terminator)
                    : new EntryFraming(
                            terminator,
                            Pattern.compile(lines.recordStart()),
                            Objects.requireNonNullElse(Charsets.ofRecords(lines), UTF_8));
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
        public Framing framing(Format format, boolean tolerant) {
            return framing;
        }

        @Override
        public ValueFinder newFinder(Schema schema) {
            ValueFinder fields = new FieldFinder(schema.keys(), lines);
            if (schema.order().format() instanceof Format.ByteArrays) {
                Buffer plain = new Buffer();
                return (data, from, to, values) -> {
                    plain.clear();
                    ZeroFree.decode(data, from, to, plain);
                    fields.find(plain.array(), 0, plain.length(), values);
                };
            }
            if (lines.recordStart() != null) {
                byte terminator = (byte) framing.terminator();
                return (data, from, to, values) ->
                        fields.find(data, from, Words.indexOf(data, from, to, terminator), values);
            }
            return lines.preset() == null ? fields : new FeatureFinder(lines.preset(), fields);
        }
    }

    /** Records of any bytes that come with their encoded keys, which cannot be made again. They are written back to back. */
    record Keyed() implements Dialect {
        @Override
        public Framing framing(Format format, boolean tolerant) {
            return new FixedFraming(1);
        }

        @Override
        public boolean crlf() {
            return false;
        }

        @Override
        public byte valueSeparator() {
            return '\t';
        }

        @Override
        public ValueFinder newFinder(Schema schema) {
            throw new IllegalStateException("these records do not hold their keys");
        }
    }

    /**
     * CSV or TSV.
     *
     * @param syntax how rows are written
     * @param width the number of columns
     * @param quotesAreData whether the user has said that no quote encloses a cell
     * @param crlf whether lines end in CR LF
     * @param namesAt where the row of names starts in the header, or -1
     * @param rowNames whether that row lacks a cell for the first column
     */
    record Table(Syntax syntax, int width, boolean quotesAreData, boolean crlf, int namesAt, boolean rowNames)
            implements Dialect {
        /** What stands between two cells. */
        public byte[] gap() {
            return syntax.padded() ? new byte[] {syntax.separator(), ' '} : new byte[] {syntax.separator()};
        }

        @Override
        public Framing framing(Format format, boolean tolerant) {
            return syntax.framing(Charsets.ofRecords(format), tolerant);
        }

        @Override
        public byte valueSeparator() {
            return syntax.separator();
        }

        @Override
        public ValueFinder newFinder(Schema schema) {
            Syntax cells = width == 1 ? syntax.withoutSeparator() : syntax;
            int[] positions =
                    schema.columns().stream().mapToInt(Column::position).toArray();
            Format format = schema.order().format();
            // An extra separator cannot move the first cell.
            boolean mayMove = Arrays.stream(positions).anyMatch(position -> position > 0);
            int mostCells = mayMove && format.conventions().header().named() && !schema.isCoarse()
                    ? width
                    : CellFinder.ANY_WIDTH;
            ValueFinder finder = new CellFinder(cells, positions, mostCells, schema.tolerant() && cells.quoting());
            if (cells.quoting() ? !cells.padded() : quotesAreData) {
                boolean usual = cells.quoting()
                        && width > 1
                        && cells.separator() >= 0
                        && cells.escape() == null
                        && Charsets.ofRecords(format) == null;
                return usual ? new CsvIndex(cells, positions, mostCells, finder) : finder;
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
        public Framing framing(Format format, boolean tolerant) {
            return new LineFraming('\n');
        }

        @Override
        public byte valueSeparator() {
            return '\t';
        }

        @Override
        public ValueFinder newFinder(Schema schema) {
            return new JsonFinder(ColumnNames.of(schema.keys()), schema.isCoarse());
        }
    }
}
