package org.totalsort.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Words;
import org.totalsort.key.ValueNotation;
import org.totalsort.model.Format;
import org.totalsort.model.Order;
import org.totalsort.model.RawText;
import org.totalsort.model.SortException;

/**
 * What the head of an input shows. Only this class, and those that it calls, ever guess.
 *
 * @param schema the result
 * @param headerLength how many bytes of the head are header
 * @param names the columns that the head has: a table's names, or the paths in the first JSON records
 */
public record Inference(Schema schema, int headerLength, List<String> names) {
    private static final int MOST_ROWS = 2000;

    /** Whether a format has anything to be inferred. */
    public static boolean needsHead(Format format) {
        return format instanceof Format.Lines lines
                ? lines.headerLines() > 0 || lines.headerPrefix() != null
                : !(format instanceof Format.Fixed);
    }

    /**
     * Finds the header and settles the notation. Returns null if the head ends too soon to tell.
     *
     * @throws MalformedException if the head has no header with the order's columns
     */
    public static @Nullable Inference of(Order order, Head head) {
        Inference found = ofHeader(order, head);
        if (found == null || !found.schema.hasColumns()) {
            return found;
        }
        Inference named = found.schema.dialect() instanceof Dialect.JsonLines ? JsonPaths.spell(found, head) : found;
        return new Inference(DecimalMarks.settle(named, head), named.headerLength, named.names);
    }

    /** For an input that has no more than these bytes. */
    public static Inference ofWhole(Order order, byte[] content) {
        return requireNonNull(of(order, Head.ofWhole(content)));
    }

    /** Like {@link #of}, but only finds the header, as for an input that is to share the schema of an earlier one. */
    public static @Nullable Inference ofHeader(Order order, Head head) {
        if (order.format() instanceof Format.Table table) {
            return TableHeader.find(order, table, head);
        }
        if (order.format() instanceof Format.JsonLines json) {
            Column column = new Column(Column.BY_PATH, ValueNotation.of(json.notation()));
            Dialect dialect = new Dialect.JsonLines(head.hasCrLfAt(head.textStart()));
            return under(
                    order,
                    dialect,
                    Collections.nCopies(order.keys().size(), column),
                    head,
                    head.textStart(),
                    List.of());
        }
        return ofPlain(order, head);
    }

    private static @Nullable Inference ofPlain(Order order, Head head) {
        Dialect.Plain dialect = Dialect.Plain.of(order.format());
        byte[] prefix = RawText.encode(Objects.toString(dialect.lines().headerPrefix(), ""));
        byte terminator = (byte) dialect.framing().terminator();
        int end = head.marked() ? head.textStart() : 0;
        for (int line = 0; end < head.length(); line++) {
            boolean prefixed = prefix.length > 0 && head.startsWith(line == 0 ? head.textStart() : end, prefix);
            if (line >= dialect.lines().headerLines() && !prefixed) {
                break;
            }
            end = Math.min(Words.indexOf(head.data(), end, head.length(), terminator) + 1, head.length());
        }
        boolean certain = head.complete() || end + prefix.length < head.length();
        return certain ? under(order, dialect, List.of(), head, end, List.of()) : null;
    }

    /** Takes the head up to {@code headerEnd} as the header, and gives it the terminator that it may lack. */
    static Inference under(
            Order order, Dialect dialect, List<Column> columns, Head head, int headerEnd, List<String> names) {
        int length = Math.min(headerEnd, head.length());
        Buffer header = new Buffer();
        header.write(head.data(), 0, length);
        if (length > head.textStart()
                && head.data()[length - 1] != dialect.framing().terminator()) {
            header.write(dialect.framing().terminator());
        }
        return new Inference(new Schema(order, dialect, columns, header.toByteArray()), length, names);
    }

    /** Whether two headers say the same, whatever their byte order marks, line ends and quotes. */
    public boolean hasSameHeader(Inference other) {
        return schema.framing().equals(other.schema.framing())
                && (Arrays.equals(schema.header(), other.schema.header())
                        || comparable().equals(other.comparable()));
    }

    private List<String> comparable() {
        byte[] header = schema.header();
        int start = Head.ofWhole(header).textStart();
        List<String> lines = new ArrayList<>(
                List.of(new String(header, start, header.length - start, ISO_8859_1).split("\r?\n", -1)));
        if (schema.dialect() instanceof Dialect.Table && lines.size() > 1) {
            lines.remove(lines.size() - 2);
            names.forEach(name -> lines.add(name.strip()));
        }
        return lines;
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

    /** Visits the first whole records of the head, up to any that is malformed. */
    void forEachRecord(Head head, BiConsumer<Integer, Integer> visitor) {
        Framing framing = schema.framing();
        int from = headerLength;
        int to = head.complete() ? head.length() : framing.lastStart(head.data(), from, head.length());
        Items record = new Items(Schema.PLAIN_RECORDS);
        try {
            for (int rows = 0; rows < MOST_ROWS && from < to; rows++) {
                record.clear();
                from = framing.scan(head.data(), from, to, 1, record);
                visitor.accept(record.starts()[0], record.ends()[0]);
            }
        } catch (MalformedException e) {
            // Reading the input reports it, with its line.
        }
    }
}
