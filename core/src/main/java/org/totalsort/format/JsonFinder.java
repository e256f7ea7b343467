package org.totalsort.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;
import org.totalsort.model.Limits;

/**
 * Finds keys by dotted path in a JSON value, in the one pass that checks that the record is JSON. A step of a path is a
 * name, which may itself hold dots, or an index. Of repeated names, the last counts.
 */
final class JsonFinder implements ValueFinder {
    /** The place that some start of a path leads to. */
    static final class Node {
        final Map<String, Node> children = new HashMap<>();

        /** The same children, by padded names that can be compared a word at a time. */
        Buffer[] names = new Buffer[0];

        Node[] named = new Node[0];
        int[] keys = new int[0];
        String path = "";
        boolean seen;

        void addChild(String name, Node child) {
            if (children.put(name, child) == null) {
                names = Arrays.copyOf(names, names.length + 1);
                named = Arrays.copyOf(named, names.length);
                names[names.length - 1] = Buffer.of(name.getBytes(UTF_8));
                named[names.length - 1] = child;
            }
        }

        @Nullable
        Node child(Value name) {
            int length = name.to - name.from;
            for (int i = 0; i < names.length; i++) {
                if (names[i].length() == length
                        && Words.commonPrefix(names[i].array(), 0, name.data, name.from, length) == length) {
                    return named[i];
                }
            }
            return null;
        }
    }

    private static final int KNOWN_NAMES = 128;

    /** By how many members come before them in their line. */
    private final KnownName[] knownNames = new KnownName[KNOWN_NAMES];

    private final Node root = new Node();
    private final JsonScanner json;
    private final Value name = new Value();
    private final BitSet seenKeys = new BitSet();
    private byte[] data = new byte[0];
    private Value[] values = new Value[0];
    private int lineEnd;
    private int members;

    JsonFinder(List<String> paths, boolean coarse) {
        json = new JsonScanner(coarse);
        Arrays.setAll(knownNames, member -> new KnownName());
        Map<String, Node> nodes = new HashMap<>();
        for (int key = 0; key < paths.size(); key++) {
            List<String> steps = Arrays.asList(paths.get(key).split("\\.", -1));
            List<Node> trail = new ArrayList<>(List.of(root));
            for (int end = 1; end <= steps.size(); end++) {
                Node node = nodes.computeIfAbsent(String.join(".", steps.subList(0, end)), path -> new Node());
                for (int start = 0; start < end; start++) {
                    trail.get(start).addChild(String.join(".", steps.subList(start, end)), node);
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
    public void find(byte[] record, int from, int to, Value[] found) {
        data = record;
        lineEnd = to;
        members = 0;
        values = found;
        for (Value value : found) {
            value.setEmpty();
        }
        json.reset(record, from, to);
        int start = json.skipSpace(from);
        int end = start == to ? to : json.skipSpace(visit(start, root, 1));
        if (end < to) {
            throw json.malformed("the line holds more than one JSON value");
        }
    }

    @Override
    public BitSet seenKeys() {
        return seenKeys;
    }

    /** Steps over a value, and takes what {@code node} wants of it. */
    private int visit(int at, @Nullable Node node, int depth) {
        int first = json.peek(at);
        if (first == '{' || first == '[') {
            return visitNested(at, node, depth);
        }
        int end = json.skipScalar(at);
        if (node != null && node.keys.length > 0) {
            read(at, end, node);
        }
        return end;
    }

    private int visitNested(int opening, @Nullable Node node, int depth) {
        if (depth > Limits.JSON_DEPTH) {
            throw json.malformed("JSON is nested deeper than the limit of " + Limits.JSON_DEPTH);
        }
        if (node != null && node.keys.length > 0) {
            throw json.malformed("column '" + node.path
                    + "' holds an object or array; name a value inside it with --by " + node.path + ".NAME");
        }
        boolean object = data[opening] == '{';
        int closing = object ? '}' : ']';
        int at = json.skipSpace(opening + 1);
        if (json.peek(at) == closing) {
            return at + 1;
        }
        for (int index = 0; ; index++) {
            Node child = null;
            if (object) {
                KnownName known = knownNames[members++ & (KNOWN_NAMES - 1)];
                if (known.starts(data, at, lineEnd, node)) {
                    child = known.child();
                    at = json.skipSpace(at + known.length());
                } else {
                    int start = at;
                    int nameEnd = json.skipString(start);
                    child = node == null ? null : node.child(nameAt(start, nameEnd));
                    at = json.skip(':', nameEnd);
                    known.learn(data, start, at, node, child);
                }
            } else if (node != null) {
                child = node.children.get(Integer.toString(index));
            }
            at = json.skipSpace(visit(at, child, depth + 1));
            if (json.peek(at) == closing) {
                return at + 1;
            }
            at = json.skip(',', at);
        }
    }

    private Value nameAt(int from, int to) {
        json.readString(from, to, name);
        return name;
    }

    private void read(int from, int to, Node node) {
        if (!node.seen) {
            node.seen = true;
            Arrays.stream(node.keys).forEach(seenKeys::set);
        }
        byte first = data[from];
        for (int key : node.keys) {
            if (first == '"') {
                json.readString(from, to, values[key]);
            } else {
                values[key].set(data, from, first == 'n' ? from : to);
            }
            values[key].quoted = first == '"';
            values[key].jsonNumber = first != '"' && first != 't' && first != 'f' && first != 'n';
        }
    }
}
