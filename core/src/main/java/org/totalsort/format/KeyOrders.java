package org.totalsort.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Order;
import org.totalsort.model.Selector;

/** Compares orders by what they do to keys. */
public final class KeyOrders {
    private KeyOrders() {}

    /** Whether both put keys in the same order, whatever they do with ties and headers. */
    public static boolean areAlike(Order one, Order other) {
        return describe(one).equals(describe(other));
    }

    private static List<Object> describe(Order order) {
        List<Object> description = new ArrayList<>();
        for (Key key : order.keys()) {
            description.add(
                    key.selector() instanceof Selector.Column column
                            ? ColumnNames.loosen(column.name())
                            : key.selector());
            description.addAll(List.of(key.comparison(), key.filters(), key.descending()));
            if (key.selector() instanceof Selector.Fields && order.format() instanceof Format.Lines lines) {
                description.add(Optional.ofNullable(lines.separator()));
            }
        }
        return description.isEmpty() ? List.of(order.reverse()) : description;
    }
}
