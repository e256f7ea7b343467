package org.totalsort.format;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Notation;
import org.totalsort.model.Order;
import org.totalsort.model.Selector;
import org.totalsort.model.SortException;

/** JSON Lines. Its only header is a byte order mark. */
final class JsonDialect implements Dialect {
    private final int headerLength;
    private final Set<String> knownPaths = new LinkedHashSet<>();
    private final List<String> paths;
    private final Set<String> seenPaths = ConcurrentHashMap.newKeySet();
    private final Notation notation;
    private final Order order;

    JsonDialect(Order order, Format.JsonLines json, Head head) {
        headerLength = head.textStart();
        DecimalMarks.forEachRecord(this, head, (from, to) -> JsonFinder.listPaths(head.data(), from, to, knownPaths));
        paths = ColumnNames.of(order.keys()).stream().map(this::asSpelled).toList();
        notation = DecimalMarks.settle(json.notation(), order.keys(), this, head, true);
        List<Key> keys = new ArrayList<>();
        for (Key key : order.keys()) {
            keys.add(new Key(
                    new Selector.Column(paths.get(keys.size())), key.comparison(), key.filters(), key.descending()));
        }
        this.order = new Order(new Format.JsonLines(notation), keys, order.ties(), order.reverse());
    }

    /** A path that the first records lack may still come later, so it is kept as it was given. */
    private String asSpelled(String path) {
        List<String> known = List.copyOf(knownPaths);
        List<Integer> found = ColumnNames.find(path, known);
        return found.size() == 1 ? known.get(found.get(0)) : path;
    }

    Set<String> seenPaths() {
        return Set.copyOf(seenPaths);
    }

    void requireSeen(Set<String> seen) {
        for (String path : paths) {
            if (!seen.contains(path) && !knownPaths.isEmpty()) {
                throw new SortException(SortException.Kind.INPUT, ColumnNames.unknown(path, knownPaths));
            }
        }
    }

    @Override
    public Order order() {
        return order;
    }

    @Override
    public Framing framing() {
        return new LineFraming('\n');
    }

    @Override
    public int headerLength() {
        return headerLength;
    }

    @Override
    public ValueFinder newFinder() {
        return new JsonFinder(paths, seenPaths);
    }

    @Override
    public Notation notation() {
        return notation;
    }
}
