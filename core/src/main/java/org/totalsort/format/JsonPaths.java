package org.totalsort.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.totalsort.codec.Charsets;
import org.totalsort.key.Ascii;
import org.totalsort.model.Key;
import org.totalsort.model.Limits;
import org.totalsort.model.Order;
import org.totalsort.model.Selector;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Matches the paths that keys give to those that the first records of JSON Lines have. */
final class JsonPaths {
    private static final int MOST_PATHS = 1000;
    private static final int MOST_RECORDS = 2000;
    private static final int FIRST_BYTES = 256;

    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Limits.JSON_DEPTH)
                    .maxNumberLength(Limits.RECORD_BYTES)
                    .maxNameLength(Limits.RECORD_BYTES)
                    .build())
            .build();

    private JsonPaths() {}

    /** A path that the first records lack may still come later, so it is kept as it was given. */
    static Inference spell(Inference found, Head head) {
        refuseArray(found, head);
        Set<String> paths = new LinkedHashSet<>();
        Charset charset = Objects.requireNonNullElse(
                Charsets.ofRecords(found.schema().order().format()), UTF_8);
        List<String> wanted = ColumnNames.of(found.schema().order().keys());
        found.forEachRecord(head, MOST_RECORDS, (from, to) -> {
            // No later path could be a better match than an exact one.
            if (!paths.containsAll(wanted)) {
                addPaths(new String(head.data(), from, to - from, charset), paths);
            }
        });
        List<String> known = List.copyOf(paths);
        Schema schema = found.schema();
        Order order = schema.order();
        List<Key> keys = new ArrayList<>();
        for (Key key : order.keys()) {
            List<Integer> matches = ColumnNames.find(((Selector.Column) key.selector()).name(), known);
            Selector path = matches.size() == 1 ? new Selector.Column(known.get(matches.get(0))) : key.selector();
            keys.add(key.at(path));
        }
        return new Inference(schema.withOrder(order.withKeys(keys)), found.headerLength(), known, found.namesEnd());
    }

    /** A line may be an array, but then its values are named by their index. */
    private static void refuseArray(Inference found, Head head) {
        int start = found.headerLength();
        String text = new String(head.data(), start, Math.min(head.length() - start, FIRST_BYTES), ISO_8859_1);
        boolean byIndex =
                ColumnNames.of(found.schema().keys()).stream().allMatch(path -> Ascii.isDigit(path.charAt(0)));
        if (text.matches(byIndex ? "(?s)\\s*\\[\\h*\\R.*" : "(?s)\\s*\\[\\s*[{\\[\\]].*")) {
            throw new MalformedException(
                    "the input is a JSON array, not JSON Lines; jq -c '.[]' puts each element on a line of its own",
                    start);
        }
        if (text.matches("(?s)\\s*\\{\\h*\\R.*")) {
            throw new MalformedException(
                    "the input is JSON that spans lines, not JSON Lines; jq -c . puts each value on a line of its own",
                    start);
        }
    }

    /** Adds the dotted path of every plain value in a record. */
    private static void addPaths(String record, Set<String> paths) {
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), record)) {
            while (paths.size() < MOST_PATHS && parser.nextToken() != null) {
                TokenStreamContext context = parser.streamReadContext();
                if (parser.currentToken().isScalarValue() && !context.inRoot()) {
                    paths.add(pathOf(context));
                }
            }
        } catch (JacksonException e) {
            // Reading the input reports it, with its line.
        }
    }

    private static String pathOf(TokenStreamContext leaf) {
        Deque<String> steps = new ArrayDeque<>();
        for (TokenStreamContext context = leaf; !context.inRoot(); context = context.getParent()) {
            steps.addFirst(context.inArray() ? Integer.toString(context.getCurrentIndex()) : context.currentName());
        }
        return String.join(".", steps);
    }
}
