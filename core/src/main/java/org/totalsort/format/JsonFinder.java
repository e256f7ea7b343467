package org.totalsort.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.Limits;

/**
 * Finds keys by dotted path in a JSON value, and checks that the record is JSON. A step of a path is a name, which may
 * itself hold dots, or an index. Of repeated names, the last counts.
 */
final class JsonFinder implements ValueFinder {
    private static final JsonFactory JSON = JsonFactory.builder()
            // Python writes NaN and Infinity, and a record is not to be refused for a value that is no key.
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Limits.JSON_DEPTH)
                    .maxNumberLength(Limits.RECORD_BYTES)
                    .maxStringLength(Limits.RECORD_BYTES)
                    .maxNameLength(Limits.RECORD_BYTES)
                    .build())
            .build();

    private static final int MOST_LISTED_PATHS = 1000;

    /** The place that some start of a path leads to. */
    private static final class Node {
        final Map<String, Node> children = new HashMap<>();
        int[] keys = new int[0];
        String path = "";
        boolean seen;
    }

    private final Node root = new Node();
    private final JsonRecords records = new JsonRecords(JSON);
    private final BitSet seenKeys = new BitSet();

    JsonFinder(List<String> paths) {
        Map<String, Node> nodes = new HashMap<>();
        for (int key = 0; key < paths.size(); key++) {
            List<String> steps = Arrays.asList(paths.get(key).split("\\.", -1));
            List<Node> trail = new ArrayList<>(List.of(root));
            for (int end = 1; end <= steps.size(); end++) {
                Node node = nodes.computeIfAbsent(String.join(".", steps.subList(0, end)), path -> new Node());
                for (int start = 0; start < end; start++) {
                    trail.get(start).children.put(String.join(".", steps.subList(start, end)), node);
                }
                trail.add(node);
            }
            Node leaf = trail.get(steps.size());
            leaf.path = paths.get(key);
            leaf.keys = IntStream.concat(Arrays.stream(leaf.keys), IntStream.of(key))
                    .toArray();
        }
    }

    @Override
    public void find(byte[] data, int from, int to, Value[] values) {
        for (Value value : values) {
            value.setEmpty();
        }
        if (JsonRecords.isSpace(data, from, to)) {
            return;
        }
        try {
            JsonParser parser = records.start(data, from, to);
            parser.nextToken();
            visit(parser, root, values, from);
            if (!records.finish(parser)) {
                throw new MalformedException("the line holds more than one JSON value", from);
            }
        } catch (IOException e) {
            throw malformed(e, from);
        }
    }

    @Override
    public BitSet seenKeys() {
        return seenKeys;
    }

    private static MalformedException malformed(IOException cause, int position) {
        if (cause instanceof StreamConstraintsException) {
            return new MalformedException("JSON is nested deeper than the limit of " + Limits.JSON_DEPTH, position);
        }
        String reason = cause instanceof JsonProcessingException json ? json.getOriginalMessage() : cause.toString();
        return new MalformedException(
                "the line is not one JSON value: "
                        + reason.split(" \\(start marker|: enable `| \\(not recognized as one", -1)[0],
                position);
    }

    private void visitIfWanted(JsonParser parser, @Nullable Node node, Value[] values, int position)
            throws IOException {
        if (node != null) {
            visit(parser, node, values, position);
        } else if (parser.currentToken().isStructStart()) {
            parser.skipChildren();
        }
    }

    private void visit(JsonParser parser, Node node, Value[] values, int position) throws IOException {
        if (node.keys.length > 0) {
            read(parser, node, values, position);
        }
        if (parser.currentToken() == JsonToken.START_OBJECT) {
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                visitIfWanted(parser, node.children.get(name), values, position);
            }
        } else if (parser.currentToken() == JsonToken.START_ARRAY) {
            for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
                visitIfWanted(parser, node.children.get(Integer.toString(index)), values, position);
            }
        }
    }

    private void read(JsonParser parser, Node node, Value[] values, int position) throws IOException {
        JsonToken token = parser.currentToken();
        if (token.isStructStart()) {
            throw new MalformedException(
                    "column '" + node.path + "' holds an object or array; name a value inside it with --by " + node.path
                            + ".NAME",
                    position);
        }
        if (!node.seen) {
            node.seen = true;
            Arrays.stream(node.keys).forEach(seenKeys::set);
        }
        for (int key : node.keys) {
            if (token == JsonToken.VALUE_NULL) {
                values[key].setEmpty();
            } else {
                values[key].setText(parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength());
            }
            values[key].jsonNumber = token.isNumeric();
        }
    }

    /** Adds the dotted path of every plain value in a record. */
    static void listPaths(byte[] data, int from, int to, Set<String> paths) {
        try (JsonParser parser = JSON.createParser(data, from, to - from)) {
            while (paths.size() < MOST_LISTED_PATHS && parser.nextToken() != null) {
                JsonStreamContext context = parser.getParsingContext();
                if (parser.currentToken().isScalarValue() && !context.inRoot()) {
                    paths.add(pathOf(context));
                }
            }
        } catch (IOException e) {
            throw malformed(e, from);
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
