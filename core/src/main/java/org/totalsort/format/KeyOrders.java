package org.totalsort.format;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.totalsort.model.Comparison;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Order;
import org.totalsort.model.Selector;

/** Compares orders by what they do to keys. */
public final class KeyOrders {
    private KeyOrders() {}

    /** Whether both put keys in the same order, whatever they do with ties, padding and headers. */
    public static boolean areAlike(Order one, Order other) {
        return describe(one).equals(describe(other)) && Objects.equals(one.locale(), other.locale());
    }

    /** An order whose keys without a type have those of the same keys of an earlier sort. */
    public static Order typedAs(Order order, Order earlier) {
        List<Key> keys = new ArrayList<>(order.keys());
        for (int index = 0; index < Math.min(keys.size(), earlier.keys().size()); index++) {
            Key key = keys.get(index);
            Key model = earlier.keys().get(index);
            if (key.comparison() == Comparison.INFERRED) {
                boolean asItIs = model.comparison() == Comparison.TEXT
                        && !model.filters().contains(Key.Filter.TRIM);
                Key listed = model.comparison() == Comparison.LIST ? key.inOrderOf(model.listed()) : key;
                keys.set(index, asItIs ? key.as(Comparison.TEXT) : TypeEvidence.inferredAs(listed, model.comparison()));
            }
        }
        return order.withKeys(keys);
    }

    private static List<Object> describe(Order order) {
        List<Object> description = new ArrayList<>();
        for (Key key : order.keys()) {
            Set<Key.Filter> filters = new HashSet<>(key.filters());
            filters.remove(Key.Filter.KEEP_SPELLING);
            if (key.selector() instanceof Selector.Column column) {
                filters.remove(Key.Filter.TRIM);
                description.add(ColumnNames.loosen(column.name()));
            } else {
                description.add(key.selector());
            }
            description.addAll(List.of(key.comparison(), filters, key.descending(), key.listed()));
            if (key.selector() instanceof Selector.Fields && order.format() instanceof Format.Lines lines) {
                description.add(Optional.ofNullable(lines.separator()));
            }
        }
        return description.isEmpty() ? List.of(order.reverse()) : description;
    }
}
