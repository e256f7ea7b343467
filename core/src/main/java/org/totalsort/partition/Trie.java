package org.totalsort.partition;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.totalsort.bytes.Words;

/**
 * Finds where a key lies among sorted split points. Immutable.
 *
 * <p>{@code n} points make {@code 2n + 1} buckets: bucket {@code 2i + 1} holds the keys equal to point {@code i}, and
 * the even buckets hold the keys in between.
 *
 * <p>A node first matches the prefix that all its points share, and then branches on one {@linkplain Words#keyWord key
 * word}. It guesses the word's edge from a table, by where the word lies between its least and greatest edge, and
 * finishes with a binary search that has a fixed length and does not branch on the comparison.
 */
public final class Trie {
    // The fields of a node.
    private static final int PREFIX_START = 0;
    private static final int PREFIX_LENGTH = 1;
    private static final int LOWEST_BUCKET = 2;
    private static final int HIGHEST_BUCKET = 3;
    private static final int FIRST_EDGE = 4;
    private static final int FIRST_SLOT = 5;
    private static final int LAST_SLOT = 6;
    private static final int SLOT_SHIFT = 7;
    private static final int SEARCH_WIDTH = 8;
    private static final int NODE_FIELDS = 9;

    /** Greater than any key word. A node's edges end in enough of these that no search runs past them. */
    private static final long SENTINEL = 1L << 61;

    private final byte[] pointBytes;
    private final int pointCount;
    private final int[] nodes;
    private final int[] slots;
    private final long[] edgeWords;

    /** For each edge, the bucket of the words just below it, then its own bucket or the complement of its node. */
    private final int[] targets;

    /** The points are ranges of the padded {@code data}, strictly rising as unsigned bytes. */
    public Trie(byte[] data, int[] starts, int[] ends, int count) {
        Builder builder = new Builder(data, starts, ends, count);
        pointBytes = data;
        pointCount = count;
        nodes = builder.nodes.build().toArray();
        slots = builder.slots.build().toArray();
        edgeWords = builder.edgeWords.build().toArray();
        targets = builder.targets.build().toArray();
    }

    public int bucketCount() {
        return 2 * pointCount + 1;
    }

    /** The bucket of the key at {@code from..to} of the padded {@code data}. */
    public int bucketOf(byte[] data, int from, int to) {
        int at = from;
        int node = 0;
        while (true) {
            int prefixLength = nodes[node + PREFIX_LENGTH];
            if (prefixLength > 0) {
                int prefix = nodes[node + PREFIX_START];
                int same = Words.commonPrefix(data, at, pointBytes, prefix, Math.min(prefixLength, to - at));
                if (same < prefixLength) {
                    boolean below = at + same == to || (data[at + same] & 0xff) < (pointBytes[prefix + same] & 0xff);
                    return nodes[node + (below ? LOWEST_BUCKET : HIGHEST_BUCKET)];
                }
                at += prefixLength;
            }
            long word = Words.keyWord(data, at, to);
            int edge = firstEdgeNotBelow(node, word);
            int equal = (int) (((edgeWords[edge] ^ word) - 1) >>> 63);
            int target = targets[2 * edge + equal];
            if (target >= 0) {
                return target;
            }
            node = ~target;
            at += Words.KEY_WORD_BYTES;
        }
    }

    private int firstEdgeNotBelow(int node, long word) {
        long slot = (word - edgeWords[nodes[node + FIRST_EDGE]]) >> nodes[node + SLOT_SHIFT];
        slot &= ~(slot >> 63);
        long excess = slot - nodes[node + LAST_SLOT];
        slot -= excess & ~(excess >> 63);
        int edge = slots[nodes[node + FIRST_SLOT] + (int) slot];
        for (int step = nodes[node + SEARCH_WIDTH] >>> 1; step > 0; step >>>= 1) {
            edge += step & (int) ((edgeWords[edge + step - 1] - word) >> 63);
        }
        return edge;
    }

    /** Lays nodes out breadth first, so that the depth of the trie never reaches the call stack. */
    private static final class Builder {
        /** The points {@code from..to}, which share their first {@code depth} bytes. */
        private record Range(int from, int to, int depth) {}

        /** With about four slots an edge, evenly spread keys need a search of two steps. */
        private static final int SPARE_SLOT_BITS = 2;

        private final byte[] data;
        private final int[] starts;
        private final int[] ends;
        private final IntStream.Builder nodes = IntStream.builder();
        private final IntStream.Builder slots = IntStream.builder();
        private final IntStream.Builder targets = IntStream.builder();
        private final LongStream.Builder edgeWords = LongStream.builder();
        private final List<Range> ranges = new ArrayList<>();
        private int edgeCount;
        private int slotCount;

        Builder(byte[] data, int[] starts, int[] ends, int count) {
            this.data = data;
            this.starts = starts;
            this.ends = ends;
            ranges.add(new Range(0, count, 0));
            for (int node = 0; node < ranges.size(); node++) {
                addNode(ranges.get(node));
            }
        }

        private void addNode(Range range) {
            int[] node = new int[NODE_FIELDS];
            node[LOWEST_BUCKET] = 2 * range.from;
            node[HIGHEST_BUCKET] = 2 * range.to;
            node[FIRST_EDGE] = edgeCount;
            if (range.from < range.to) {
                int first = starts[range.from] + range.depth;
                int last = starts[range.to - 1] + range.depth;
                int shorter = Math.min(ends[range.from] - first, ends[range.to - 1] - last);
                node[PREFIX_START] = first;
                node[PREFIX_LENGTH] = Words.commonPrefix(data, first, data, last, shorter);
            }
            long[] words = addEdges(range, range.depth + node[PREFIX_LENGTH]);
            addSlots(node, words);
            for (int i = 0; i < node[SEARCH_WIDTH]; i++) {
                addEdge(SENTINEL, 2 * range.to, 2 * range.to);
            }
            for (int field : node) {
                nodes.add(field);
            }
        }

        private long[] addEdges(Range range, int depth) {
            long[] words = new long[range.to - range.from];
            int count = 0;
            for (int point = range.from; point < range.to; ) {
                long word = wordOf(point, depth);
                int runEnd = point + 1;
                while (runEnd < range.to && wordOf(runEnd, depth) == word) {
                    runEnd++;
                }
                if (Words.continues(word)) {
                    addEdge(word, 2 * point, ~(ranges.size() * NODE_FIELDS));
                    ranges.add(new Range(point, runEnd, depth + Words.KEY_WORD_BYTES));
                } else {
                    addEdge(word, 2 * point, 2 * point + 1);
                }
                words[count++] = word;
                point = runEnd;
            }
            return Arrays.copyOf(words, count);
        }

        private long wordOf(int point, int depth) {
            return Words.keyWord(data, starts[point] + depth, ends[point]);
        }

        private void addEdge(long word, int below, int equal) {
            edgeWords.add(word);
            targets.add(below).add(equal);
            edgeCount++;
        }

        private void addSlots(int[] node, long[] words) {
            long spread = words.length == 0 ? 0 : words[words.length - 1] - words[0];
            int slotBits = 32 - Integer.numberOfLeadingZeros(words.length) + SPARE_SLOT_BITS;
            int shift = Math.max(64 - Long.numberOfLeadingZeros(spread) - slotBits, 0);
            node[FIRST_SLOT] = slotCount;
            node[LAST_SLOT] = (int) (spread >>> shift);
            node[SLOT_SHIFT] = shift;
            int fullest = 0;
            int edge = 0;
            for (int slot = 0; slot <= node[LAST_SLOT]; slot++, slotCount++) {
                int slotStart = edge;
                slots.add(node[FIRST_EDGE] + edge);
                while (edge < words.length && (words[edge] - words[0]) >>> shift == slot) {
                    edge++;
                }
                fullest = Math.max(fullest, edge - slotStart);
            }
            // The answer is one of a slot's edges or the edge after them.
            node[SEARCH_WIDTH] = Math.max(Integer.highestOneBit(fullest) * 2, 1);
        }
    }
}
