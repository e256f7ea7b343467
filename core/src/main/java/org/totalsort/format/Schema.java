package org.totalsort.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Layout;
import org.totalsort.bytes.Words;
import org.totalsort.model.Comparison;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Order;
import org.totalsort.model.Selector;

/** An order bound to actual input: its header, its framing, and the layout of its items. Thread-safe. */
public final class Schema {
    /** The layout of records that have only been found, not yet keyed. */
    public static final Layout PLAIN_RECORDS = new Layout(false, Layout.NO_LIMIT, true, false);

    private final Dialect dialect;
    private final Framing framing;
    private final Layout layout;
    private final byte[] header;
    private final int headerLength;
    private final boolean crlf;

    private Schema(Dialect dialect, Head head) {
        this.dialect = dialect;
        framing = dialect.framing();
        layout = layoutOf(dialect.order());
        headerLength = Math.min(dialect.headerLength(), head.length());
        int lineEnd = Words.indexOf(head.data(), Math.max(headerLength - 1, 0), head.length(), (byte) '\n');
        crlf = hasColumns() && lineEnd > 0 && lineEnd < head.length() && head.data()[lineEnd - 1] == '\r';
        Buffer terminated = new Buffer();
        terminated.write(head.data(), 0, headerLength);
        if (headerLength > head.textStart() && head.data()[headerLength - 1] != framing.terminator()) {
            terminated.write(framing.terminator());
        }
        header = terminated.toByteArray();
    }

    private Schema(Schema original, boolean crlf) {
        dialect = original.dialect;
        framing = original.framing;
        layout = original.layout;
        header = original.header;
        headerLength = original.headerLength;
        this.crlf = crlf;
    }

    /** Whether {@link #of} needs to see any input. */
    public static boolean needsHead(Format format) {
        return format instanceof Format.Lines lines
                ? lines.headerLines() > 0 || lines.headerPrefix() != null
                : !(format instanceof Format.Fixed);
    }

    /**
     * Returns null if the head ends too soon to tell.
     *
     * @throws MalformedException if the head has no header with the order's columns
     */
    public static @Nullable Schema of(Order order, Head head) {
        Dialect dialect = Dialect.of(order, head);
        return dialect == null ? null : new Schema(dialect, head);
    }

    /** Rebuilds a schema from its {@link #order} and {@link #header}. */
    public static Schema of(Order order, byte[] header) {
        return requireNonNull(of(order, Head.ofWhole(header)));
    }

    private static Layout layoutOf(Order order) {
        boolean byRecord = order.ties() == Order.Ties.BY_RECORD;
        if (order.keys().isEmpty()) {
            return new Layout(false, Layout.NO_LIMIT, true, order.reverse());
        }
        Key first = order.keys().get(0);
        if (order.keys().size() == 1
                && first.selector() instanceof Selector.Bytes bytes
                && bytes.offset() == 0
                && first.comparison() == Comparison.TEXT
                && first.filters().isEmpty()
                && (!byRecord || first.descending() == order.reverse())) {
            return new Layout(false, bytes.length(), byRecord, first.descending());
        }
        return new Layout(true, Layout.NO_LIMIT, byRecord, byRecord && order.reverse());
    }

    /** The order, with whatever the input has settled filled in. */
    public Order order() {
        return dialect.order();
    }

    public Framing framing() {
        return framing;
    }

    public Layout layout() {
        return layout;
    }

    /** What the output starts with. */
    public byte[] header() {
        return header.clone();
    }

    /** How many bytes of the head are header. */
    public int headerLength() {
        return headerLength;
    }

    /** Whether the lines of the head end in CR LF, so that a last row without a line end is to get both. */
    public boolean endsRowsInCrLf() {
        return crlf;
    }

    /** For a rebuilt schema whose header alone does not show the line ends. */
    public Schema endingRowsInCrLf(boolean value) {
        return new Schema(this, value);
    }

    /** The column of each key, where keys are columns. */
    public List<String> columnNames() {
        return hasColumns() ? ColumnNames.of(order().keys()) : List.of();
    }

    /** Whether keys are named columns, whose values may be missing or rejected. */
    public boolean hasColumns() {
        return !(dialect instanceof LineDialect);
    }

    public boolean dropsDuplicates() {
        return order().ties() == Order.Ties.UNIQUE;
    }

    /** Whether two headers say the same, whatever their byte order marks, line ends and quotes. */
    public boolean hasSameHeader(Schema other) {
        return (!hasColumns() && Arrays.equals(header, other.header))
                || (comparable().equals(other.comparable()) && framing.equals(other.framing));
    }

    private List<String> comparable() {
        int start = Head.ofWhole(header).textStart();
        List<String> lines = new ArrayList<>(
                List.of(new String(header, start, header.length - start, ISO_8859_1).split("\r?\n", -1)));
        if (dialect instanceof TableDialect table && lines.size() > 1) {
            lines.remove(lines.size() - 2);
            lines.addAll(table.names());
        }
        return lines;
    }

    /** The JSON paths that records have had so far. */
    public Set<String> seenColumns() {
        return dialect instanceof JsonDialect json ? json.seenPaths() : Set.of();
    }

    /** JSON has no header, so only after the last record is a misspelt path known to be one. */
    public void requireColumns(Set<String> seen) {
        if (dialect instanceof JsonDialect json) {
            json.requireSeen(seen);
        }
    }

    public RecordKeys newKeys() {
        return newKeys(layout);
    }

    /** Makes items for a schema whose keys are {@linkplain KeyOrders#areAlike alike}. */
    public RecordKeys newKeys(Layout target) {
        return new RecordKeys(dialect, target);
    }

    /** Reads values that users give, for items of {@code target}. See {@link GivenKeys} for {@code blank}. */
    public GivenKeys newGivenKeys(Layout target, @Nullable Byte blank) {
        return new GivenKeys(dialect, target, blank);
    }
}
