package org.totalsort.partition;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.totalsort.bytes.Words;

/** Lays out a {@link Trie} breadth first, so that its depth never reaches the call stack. */
final class TrieBuilder {
    /** With this many more slots than edges, evenly spread keys need a search of one or two steps. */
    private static final int SPARE_SLOT_BITS = 3;

    private static final int MOST_SLOT_BITS = 17;

    /** The points {@code from..to}, which share their first {@code depth} bytes. */
    private record Range(int from, int to, int depth) {}

    private final byte[] data;
    private final int[] starts;
    private final int[] ends;
    private final List<Range> ranges = new ArrayList<>();
    private final List<Trie.Node> nodes = new ArrayList<>();
    private int[] slots = new int[16];
    private int slotCount;
    private long[] edgeWords = new long[16];
    private int[] targets = new int[32];

    /** A search starts from the edge before its node's first, so edge 0 is left unused. */
    private int edgeCount = 1;

    TrieBuilder(byte[] data, int[] starts, int[] ends, int count) {
        this.data = data;
        this.starts = starts;
        this.ends = ends;
        ranges.add(new Range(0, count, 0));
        while (nodes.size() < ranges.size()) {
            nodes.add(nodeOf(ranges.get(nodes.size())));
        }
    }

    Trie.Node[] nodes() {
        return nodes.toArray(new Trie.Node[0]);
    }

    int[] slots() {
        return slots;
    }

    long[] edgeWords() {
        return edgeWords;
    }

    int[] targets() {
        return targets;
    }

    private Trie.Node nodeOf(Range range) {
        int prefixStart = 0;
        int prefixLength = 0;
        if (range.from < range.to) {
            prefixStart = starts[range.from] + range.depth;
            int last = starts[range.to - 1] + range.depth;
            prefixLength = Words.commonPrefix(
                    data, prefixStart, data, last, Math.min(ends[range.from] - prefixStart, ends[range.to - 1] - last));
        }
        int firstEdge = edgeCount;
        addEdges(range, range.depth + prefixLength);
        int edges = edgeCount - firstEdge;
        long least = edges == 0 ? 0 : edgeWords[firstEdge];
        long spread = edges == 0 ? 0 : edgeWords[edgeCount - 1] - least;
        int slotBits = Math.min(32 - Integer.numberOfLeadingZeros(edges) + SPARE_SLOT_BITS, MOST_SLOT_BITS);
        int shift = Math.max(64 - Long.numberOfLeadingZeros(spread) - slotBits, 0);
        int firstSlot = slotCount;
        // The answer is one of a slot's edges, or the edge after them.
        int width =
                Math.max(2 * Integer.highestOneBit(addSlots(firstEdge, least, shift, (int) (spread >>> shift) + 1)), 1);
        for (int i = 0; i < width; i++) {
            addEdge(Trie.SENTINEL, 2 * range.to, 2 * range.to);
        }
        return new Trie.Node(prefixStart, prefixLength, least, firstSlot, slotCount - firstSlot - 1, shift, width);
    }

    private void addEdges(Range range, int depth) {
        for (int point = range.from, next = point; point < range.to; point = next) {
            long word = wordOf(point, depth);
            do {
                next++;
            } while (next < range.to && wordOf(next, depth) == word);
            if (Words.continues(word)) {
                addEdge(word, 2 * point, ~ranges.size());
                ranges.add(new Range(point, next, depth + Words.KEY_WORD_BYTES));
            } else {
                addEdge(word, 2 * point, 2 * point + 1);
            }
        }
    }

    private long wordOf(int point, int depth) {
        return Words.keyWord(data, starts[point] + depth, ends[point]);
    }

    private void addEdge(long word, int below, int equal) {
        if (edgeCount == edgeWords.length) {
            edgeWords = Arrays.copyOf(edgeWords, 2 * edgeCount);
            targets = Arrays.copyOf(targets, 4 * edgeCount);
        }
        edgeWords[edgeCount] = word;
        targets[2 * edgeCount] = below;
        targets[2 * edgeCount++ + 1] = equal;
    }

    /** Returns the most edges that fall into one slot. */
    private int addSlots(int firstEdge, long least, int shift, int count) {
        if (slotCount + count > slots.length) {
            slots = Arrays.copyOf(slots, Math.max(slotCount + count, 2 * slots.length));
        }
        int fullest = 0;
        int filled = 0;
        slots[slotCount] = firstEdge - 1;
        for (int edge = firstEdge; edge < edgeCount; edge++) {
            int slot = (int) ((edgeWords[edge] - least) >>> shift);
            Arrays.fill(slots, slotCount + filled, slotCount + slot + 1, edge - 1);
            filled = slot + 1;
            fullest = Math.max(fullest, edge - slots[slotCount + slot]);
        }
        slotCount += count;
        return fullest;
    }
}
