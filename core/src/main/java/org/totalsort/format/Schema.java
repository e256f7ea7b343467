package org.totalsort.format;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Layout;
import org.totalsort.model.Comparison;
import org.totalsort.model.Key;
import org.totalsort.model.Order;
import org.totalsort.model.Selector;

/**
 * An order bound to actual input. It is plain data, which {@link Inference} makes once, and which tasks and stored files
 * carry as it is.
 *
 * @param order the order, with whatever the input has settled filled in; its keys have the columns' types
 * @param dialect how the records are written
 * @param columns one for each key, where keys are columns
 * @param header what the output starts with
 */
public record Schema(Order order, Dialect dialect, List<Column> columns, byte[] header) {
    /** The layout of records that have only been found, not yet keyed. */
    public static final Layout PLAIN_RECORDS = new Layout(false, Layout.NO_LIMIT, true, false);

    /** Lines or fixed-size records under a known header. */
    public static Schema ofPlain(Order order, byte[] header) {
        return new Schema(order, Dialect.Plain.of(order.format()), List.of(), header);
    }

    public Framing framing() {
        return dialect.framing();
    }

    public Layout layout() {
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

    /** Whether keys are named columns, whose values may be missing or rejected. */
    public boolean hasColumns() {
        return !columns.isEmpty();
    }

    public boolean dropsDuplicates() {
        return order.ties() == Order.Ties.UNIQUE;
    }

    public Schema withoutHeader() {
        return new Schema(order, dialect, columns, new byte[0]);
    }

    ValueFinder newFinder() {
        return dialect.newFinder(order.keys(), columns);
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
