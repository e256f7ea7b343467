package org.totalsort.format;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.totalsort.model.Key;
import org.totalsort.model.Order;
import org.totalsort.model.Selector;

/** Matches the paths that keys give to those that the first records of JSON Lines have. */
final class JsonPaths {
    private JsonPaths() {}

    /** A path that the first records lack may still come later, so it is kept as it was given. */
    static Inference spell(Inference found, Head head) {
        Set<String> paths = new LinkedHashSet<>();
        found.forEachRecord(head, (from, to) -> JsonFinder.listPaths(head.data(), from, to, paths));
        List<String> known = List.copyOf(paths);
        Schema schema = found.schema();
        Order order = schema.order();
        List<Key> keys = new ArrayList<>();
        for (Key key : order.keys()) {
            List<Integer> matches = ColumnNames.find(((Selector.Column) key.selector()).name(), known);
            Selector path = matches.size() == 1 ? new Selector.Column(known.get(matches.get(0))) : key.selector();
            keys.add(new Key(path, key.comparison(), key.filters(), key.descending()));
        }
        Order spelled = new Order(order.format(), keys, order.ties(), order.reverse());
        return new Inference(
                new Schema(spelled, schema.dialect(), schema.columns(), schema.header()), found.headerLength(), known);
    }
}
