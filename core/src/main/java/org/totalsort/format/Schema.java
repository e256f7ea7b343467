package org.totalsort.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.charset.Charset;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Layout;
import org.totalsort.codec.Charsets;
import org.totalsort.key.ValueNotation;
import org.totalsort.model.Comparison;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Order;
import org.totalsort.model.Selector;

/**
 * An order bound to actual input. It is plain data, which {@link Inference} makes once, and which tasks and stored files
 * carry as it is.
 *
 * @param order the order, with whatever the input has settled filled in; its keys have the columns' types
 * @param dialect how the records are written
 * @param columns one for each key, where any key is typed
 * @param header what the output starts with
 * @param tolerant whether a record that cannot be read is passed over, for the job to set aside
 */
public record Schema(Order order, Dialect dialect, List<Column> columns, byte[] header, boolean tolerant) {
    /** The layout of records that have only been found, not yet keyed. */
    public static final Layout PLAIN_RECORDS = new Layout(false, Layout.NO_LIMIT, true, false);

    public Schema(Order order, Dialect dialect, List<Column> columns, byte[] header) {
        this(order, dialect, columns, header, false);
    }

    /** Lines or fixed-size records under a known header. */
    public static Schema ofPlain(Order order, List<Column> columns, byte[] header) {
        return new Schema(order, Dialect.Plain.of(order.format()), columns, header);
    }

    /** For items whose keys their maker has encoded. Equal ones keep their order, or only the first is kept. */
    public static Schema ofKeyed(boolean unique) {
        Order order = Order.of(Format.byteArrays(), Key.line());
        return new Schema(unique ? order.unique() : order.stable(), new Dialect.Keyed(), List.of(), new byte[0]);
    }

    /** Whether items have encoded keys that can be made again from their records, and so need not be stored. */
    public boolean remakesKeys() {
        return !(dialect instanceof Dialect.Keyed) && layout().encoded();
    }

    public Framing framing() {
        return dialect.framing(order.format(), tolerant);
    }

    /** The order's keys. A whole line needs one too, where its own bytes do not give its place. */
    public List<Key> keys() {
        boolean byBytes = order.locale() == null && Charsets.ofRecords(order.format()) == null;
        return byBytes || !order.keys().isEmpty()
                ? order.keys()
                : List.of(order.reverse() ? Key.line().reversed() : Key.line());
    }

    public Layout layout() {
        boolean byRecord = order.ties() == Order.Ties.BY_RECORD;
        if (keys().isEmpty()) {
            return new Layout(false, Layout.NO_LIMIT, true, order.reverse());
        }
        Key first = keys().get(0);
        if (order.keys().size() == 1
                && order.locale() == null
                && order.groupKeys() == 0
                && !(order.format() instanceof Format.ByteArrays)
                && first.selector() instanceof Selector.Bytes bytes
                && bytes.offset() == 0
                && first.comparison() == Comparison.TEXT
                && first.filters().isEmpty()
                && (!byRecord || first.descending() == order.reverse())) {
            return new Layout(false, bytes.length(), byRecord, first.descending());
        }
        return new Layout(true, Layout.NO_LIMIT, byRecord, byRecord && order.reverse(), order.groupKeys() > 0);
    }

    /** Whether any keys are typed, whose values may be missing or rejected. */
    public boolean hasColumns() {
        return !columns.isEmpty();
    }

    public boolean dropsDuplicates() {
        return order.ties() == Order.Ties.UNIQUE;
    }

    /** See {@link ValueNotation#coarse}. */
    boolean isCoarse() {
        return hasColumns() && columns.get(0).notation().coarse();
    }

    public Schema withHeader(byte[] other) {
        return new Schema(order, dialect, columns, other, tolerant);
    }

    /** This schema with the header of records that follow their count, which in a table is a first column. */
    public Schema counted() {
        if (!(dialect instanceof Dialect.Table table) || table.namesAt() < 0) {
            return this;
        }
        Items rows = new Items(PLAIN_RECORDS);
        tolerating().framing().scan(Buffer.of(header).array(), table.namesAt(), header.length, Integer.MAX_VALUE, rows);
        Buffer counted = new Buffer();
        counted.write(header, 0, table.namesAt());
        for (int row = 0; row < rows.count(); row++) {
            counted.write((row == 0 ? "count" : "").getBytes(US_ASCII));
            counted.write(table.gap());
            counted.write(table.rowNames() ? table.gap() : new byte[0]);
            counted.write(header, rows.starts()[row], rows.recordLength(row) + 1);
        }
        return withHeader(counted.toByteArray());
    }

    public Schema withOrder(Order other) {
        return new Schema(other, dialect, columns, header, tolerant);
    }

    /** This schema with each column's notation changed by a function of its number and its notation. */
    public Schema withNotations(BiFunction<Integer, ValueNotation, ValueNotation> change) {
        List<Column> changed = IntStream.range(0, columns.size())
                .mapToObj(key -> new Column(
                        columns.get(key).position(),
                        change.apply(key, columns.get(key).notation())))
                .toList();
        return new Schema(order, dialect, changed, header, tolerant);
    }

    /** Reads records as this schema does, and gives them the keys that one with {@linkplain KeyOrders#areAlike alike} keys would. */
    public Schema keyedAs(Schema target) {
        List<Key> keys = IntStream.range(0, order.keys().size())
                .mapToObj(key ->
                        target.order.keys().get(key).at(order.keys().get(key).selector()))
                .toList();
        return withOrder(target.order.withFormat(order.format()).withKeys(keys))
                .withNotations((key, notation) ->
                        notation.asCoarseAs(target.columns.get(key).notation()));
    }

    public Schema tolerating() {
        return new Schema(order, dialect, columns, header, true);
    }

    ValueFinder newFinder() {
        Charset charset = Charsets.ofRecords(order.format());
        return charset == null ? dialect.newFinder(this) : new DecodingFinder(charset, dialect.newFinder(this));
    }

    public RecordKeys newKeys() {
        return newKeys(layout());
    }

    /** Makes items for a schema whose keys are {@linkplain KeyOrders#areAlike alike}. */
    public RecordKeys newKeys(Layout target) {
        return new RecordKeys(this, target);
    }

    /** Reads values that users give, for items of {@code target}. See {@link GivenKeys} for {@code blank}. */
    public GivenKeys newGivenKeys(Layout target, @Nullable Byte blank) {
        return new GivenKeys(this, target, blank);
    }
}
