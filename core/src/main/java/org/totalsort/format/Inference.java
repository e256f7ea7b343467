package org.totalsort.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Items;
import org.totalsort.key.ValueNotation;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Order;
import org.totalsort.model.Printable;
import org.totalsort.model.RawText;
import org.totalsort.model.SortException;

/**
 * What the head of an input shows of its header and its dialect. Only this class and {@link TypeEvidence}, and those that
 * they call, ever guess.
 *
 * @param schema the result, whose keys may still be without a type
 * @param headerLength how many bytes of the head are header
 * @param names the columns that the head has: a table's names, or the paths in the first JSON records
 * @param namesEnd where a table's row of names ends, and otherwise 0
 */
public record Inference(Schema schema, int headerLength, List<String> names, int namesEnd) {
    /** Whether an order has anything to be inferred. */
    public static boolean needsHead(Order order) {
        return order.format().conventions().header().isExplicit()
                || hasEntries(order)
                || order.keys().stream().anyMatch(Key::isTyped);
    }

    /** Whether records are of several lines. */
    public static boolean hasEntries(Order order) {
        return order.format() instanceof Format.Lines lines && lines.recordStart() != null;
    }

    /**
     * Finds the header, and in JSON the paths. Returns null if the head ends too soon to tell.
     *
     * @throws MalformedException if the head has no header with the order's columns
     */
    public static @Nullable Inference of(Order order, Head head) {
        Inference found = ofHeader(order, head);
        return found != null && found.schema.dialect() instanceof Dialect.JsonLines
                ? JsonPaths.spell(found, head)
                : found;
    }

    /** The schema of an input that has no records. */
    public static Schema ofNothing(Order order) {
        return new TypeEvidence(requireNonNull(of(order, Head.ofWhole(new byte[0]))).schema).settle();
    }

    /** The schema under a header of format version 1, which always ends in a table's names. */
    public static Schema ofStoredHeader(Order order, byte[] header) {
        Head head = Head.ofWhole(header);
        return order.format() instanceof Format.Table table
                ? TableHeader.endingInNames(order, table, head).schema
                : requireNonNull(of(order, head)).schema;
    }

    /** Like {@link #of}, but only finds the header, as for an input that is to share the schema of an earlier one. */
    public static @Nullable Inference ofHeader(Order order, Head head) {
        Format format = order.format();
        if (format instanceof Format.Table table) {
            return TableHeader.find(order, table, head);
        }
        boolean json = format instanceof Format.JsonLines;
        Dialect dialect = json ? new Dialect.JsonLines(head.hasCrLfAt(head.textStart())) : Dialect.Plain.of(format);
        int terminator = dialect.framing(format, false).terminator();
        int end = head.endOf(
                format.conventions().header(), format, (byte) terminator, json || head.marked() || hasEntries(order));
        Column column =
                new Column(Column.BY_PATH, ValueNotation.of(format.conventions().notation()));
        List<Column> columns = Collections.nCopies(
                order.keys().stream().anyMatch(Key::isTyped) ? order.keys().size() : 0, column);
        if (end == Head.TOO_SHORT) {
            return null;
        }
        byte[] header = head.header(end, terminator);
        int firstRecord =
                dialect.framing(format, false) instanceof EntryFraming entries ? entries.firstStart(head, end) : end;
        return firstRecord == Head.TOO_SHORT
                ? null
                : new Inference(
                        new Schema(ContigLines.apply(order, header), dialect, columns, header),
                        firstRecord,
                        List.of(),
                        0);
    }

    /** The lines between the header and the first record of several lines, which belong to none. */
    public byte[] strayLines(Head head) {
        int start = Math.min(Math.max(schema.header().length, head.textStart()), headerLength);
        byte[] lines = head.header(headerLength, schema.framing().terminator());
        return start == headerLength ? new byte[0] : Arrays.copyOfRange(lines, start, lines.length);
    }

    /** Whether two headers say the same of their records, whatever their titles, line ends and quotes. */
    public boolean hasSameHeader(Inference other) {
        boolean sameColumns = !(schema.dialect() instanceof Dialect.Table table
                        && other.schema.dialect() instanceof Dialect.Table otherTable)
                || (schema.columns().equals(other.schema.columns())
                        && table.valueSeparator() == otherTable.valueSeparator()
                        && schema.framing().equals(other.schema.framing())
                        && namesOf(this).equals(namesOf(other)));
        return sameColumns && afterNames().equals(other.afterNames());
    }

    /** A line of this header that the other one lacks, as printable text. */
    public Optional<String> firstLineNotIn(Inference other) {
        Set<String> others = RawText.decode(other.schema.header()).lines().collect(Collectors.toSet());
        return RawText.decode(schema.header())
                .lines()
                .filter(line -> !others.contains(line))
                .findFirst()
                .map(line -> Printable.excerpt(RawText.encode(line)));
    }

    private static List<String> namesOf(Inference found) {
        List<String> names = found.names.stream().map(ColumnNames::loosen).toList();
        return names.stream().allMatch(String::isEmpty) ? List.of() : names;
    }

    /** A row below the names, such as one of units, bears on the values. */
    private String afterNames() {
        byte[] header = schema.header();
        int start = namesEnd == headerLength && namesEnd > 0
                ? header.length
                : Math.max(namesEnd, Head.ofWhole(header).textStart());
        return new String(header, start, header.length - start, ISO_8859_1).replace("\r\n", "\n");
    }

    /** JSON has no header, so only after the last record is a misspelt path known to be one. */
    public void requireColumns(BitSet seenKeys) {
        int unseen = seenKeys.nextClearBit(0);
        if (schema.dialect() instanceof Dialect.JsonLines
                && !names.isEmpty()
                && unseen < schema.columns().size()) {
            throw new SortException(
                    SortException.Kind.INPUT,
                    ColumnNames.unknown(ColumnNames.of(schema.order().keys()).get(unseen), names));
        }
    }

    /** Visits up to {@code count} whole records of the head. */
    void forEachRecord(Head head, int count, BiConsumer<Integer, Integer> visitor) {
        Framing framing = schema.tolerating().framing();
        int from = headerLength;
        Items records = new Items(Schema.PLAIN_RECORDS);
        framing.scan(
                head.data(),
                from,
                head.complete() ? head.length() : framing.lastStart(head.data(), from, head.length()),
                count,
                records);
        for (int record = 0; record < records.count(); record++) {
            try {
                visitor.accept(records.starts()[record], records.ends()[record]);
            } catch (MalformedException e) {
                // Reading the input reports it, with its line.
            }
        }
    }
}
