package org.totalsort.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.totalsort.model.Key;
import org.totalsort.model.Limits;
import org.totalsort.model.Order;
import org.totalsort.model.Selector;

/** Matches the paths that keys give to those that the first records of JSON Lines have. */
final class JsonPaths {
    private static final int MOST_PATHS = 1000;

    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNumberLength(Limits.RECORD_BYTES)
                    .maxNameLength(Limits.RECORD_BYTES)
                    .build())
            .build();

    private JsonPaths() {}

    /** A path that the first records lack may still come later, so it is kept as it was given. */
    static Inference spell(Inference found, Head head) {
        Set<String> paths = new LinkedHashSet<>();
        found.forEachRecord(head, (from, to) -> addPaths(head.data(), from, to, paths));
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

    /** Adds the dotted path of every plain value in a record. */
    private static void addPaths(byte[] data, int from, int to, Set<String> paths) {
        try (JsonParser parser = JSON.createParser(data, from, to - from)) {
            while (paths.size() < MOST_PATHS && parser.nextToken() != null) {
                JsonStreamContext context = parser.getParsingContext();
                if (parser.currentToken().isScalarValue() && !context.inRoot()) {
                    paths.add(pathOf(context));
                }
            }
        } catch (IOException e) {
            throw new MalformedException("the line is not JSON", from);
        }
    }

    private static String pathOf(JsonStreamContext leaf) {
        Deque<String> steps = new ArrayDeque<>();
        for (JsonStreamContext context = leaf; !context.inRoot(); context = context.getParent()) {
            steps.addFirst(context.inArray() ? Integer.toString(context.getCurrentIndex()) : context.getCurrentName());
        }
        return String.join(".", steps);
    }
}
