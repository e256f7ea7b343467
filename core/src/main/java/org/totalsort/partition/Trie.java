package org.totalsort.partition;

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
    /** Greater than any key word. A node's edges end in enough of these that no search runs past them. */
    static final long SENTINEL = 1L << 61;

    /** Keys that descend together. Their state stays in the first-level cache. */
    private static final int GROUP = 256;

    /**
     * One node.
     *
     * @param prefixStart where the shared prefix is among the points' bytes
     * @param leastWord the word of its first edge
     * @param firstSlot where its table starts; a slot holds the edge before those that fall into it
     * @param slotShift how far a word's distance from the least is shifted to give its slot
     * @param searchWidth a power of two greater than the number of edges in any slot
     */
    record Node(
            int prefixStart,
            int prefixLength,
            long leastWord,
            int firstSlot,
            int lastSlot,
            int slotShift,
            int searchWidth) {}

    private final byte[] pointBytes;
    private final int pointCount;
    private final Node[] nodes;
    private final int[] slots;
    private final long[] edgeWords;

    /** For each edge, the bucket of the words just below it, then its own bucket or the complement of its node. */
    private final int[] targets;

    /** The points are ranges of {@code data}, strictly rising as unsigned bytes. */
    public Trie(byte[] data, int[] starts, int[] ends, int count) {
        TrieBuilder builder = new TrieBuilder(data, starts, ends, count);
        pointBytes = data;
        pointCount = count;
        nodes = builder.nodes();
        slots = builder.slots();
        edgeWords = builder.edgeWords();
        targets = builder.targets();
    }

    public int bucketCount() {
        return 2 * pointCount + 1;
    }

    /** The bucket of the key at {@code from..to}. */
    public int bucketOf(byte[] data, int from, int to) {
        Node node = nodes[0];
        for (int at = from; ; ) {
            long word = wordOf(node, data, at, to);
            int below = guess(node, word);
            for (int step = node.searchWidth >>> 1; step > 0; step >>>= 1) {
                below = narrow(below, step, word);
            }
            int target = targetOf(below, word);
            if (target >= 0) {
                return target;
            }
            at += node.prefixLength + Words.KEY_WORD_BYTES;
            node = nodes[~target];
        }
    }

    /**
     * Finds the buckets of the keys {@code from..to}, about twice as fast as one by one: each step is taken for a whole
     * group before the next, so the processor need not wait for one key's loads.
     */
    public void bucketsOf(byte[] data, int[] starts, int[] ends, int from, int to, int[] buckets) {
        Descent descent = new Descent(data, ends, buckets);
        for (int first = from; first < to; first += GROUP) {
            int left = descent.enter(starts, first, Math.min(GROUP, to - first));
            while (left > 0) {
                for (int step = descent.load(left) >>> 1; step > 0; step >>>= 1) {
                    descent.narrowAll(left, step);
                }
                left = descent.follow(left);
            }
        }
    }

    /** A key that lacks the node's prefix gets a word that lies below or above all its edges. */
    private long wordOf(Node node, byte[] data, int at, int to) {
        if (node.prefixLength > 0) {
            int same = Words.commonPrefix(data, at, pointBytes, node.prefixStart, Math.min(node.prefixLength, to - at));
            if (same < node.prefixLength) {
                boolean below =
                        at + same == to || (data[at + same] & 0xff) < (pointBytes[node.prefixStart + same] & 0xff);
                return below ? -1 : SENTINEL - 1;
            }
        }
        return Words.keyWord(data, at + node.prefixLength, to);
    }

    private int guess(Node node, long word) {
        long slot = (word - node.leastWord) >> node.slotShift;
        slot &= ~(slot >> 63);
        long excess = slot - node.lastSlot;
        return slots[node.firstSlot + (int) (slot - (excess & ~(excess >> 63)))];
    }

    private int narrow(int below, int step, long word) {
        return below + (step & (int) ((edgeWords[below + step] - word) >> 63));
    }

    private int targetOf(int below, long word) {
        long difference = edgeWords[below + 1] - word;
        return targets[2 * (below + 1) + (int) ((difference - 1) >>> 63)];
    }

    /** The keys of one group that have not reached a bucket yet. */
    private final class Descent {
        private final byte[] data;
        private final int[] ends;
        private final int[] buckets;
        private final int[] keys = new int[GROUP];
        private final int[] positions = new int[GROUP];
        private final int[] nodeIndexes = new int[GROUP];
        private final int[] stepMasks = new int[GROUP];
        private final int[] belows = new int[GROUP];
        private final long[] words = new long[GROUP];

        Descent(byte[] data, int[] ends, int[] buckets) {
            this.data = data;
            this.ends = ends;
            this.buckets = buckets;
        }

        int enter(int[] starts, int first, int count) {
            System.arraycopy(starts, first, positions, 0, count);
            for (int i = 0; i < count; i++) {
                keys[i] = first + i;
                nodeIndexes[i] = 0;
            }
            return count;
        }

        /** Returns the widest search that any of the keys needs. */
        int load(int count) {
            int widths = 0;
            for (int i = 0; i < count; i++) {
                Node node = nodes[nodeIndexes[i]];
                long word = wordOf(node, data, positions[i], ends[keys[i]]);
                words[i] = word;
                belows[i] = guess(node, word);
                stepMasks[i] = node.searchWidth - 1;
                positions[i] += node.prefixLength + Words.KEY_WORD_BYTES;
                widths |= node.searchWidth;
            }
            return Integer.highestOneBit(widths);
        }

        void narrowAll(int count, int step) {
            for (int i = 0; i < count; i++) {
                belows[i] = narrow(belows[i], step & stepMasks[i], words[i]);
            }
        }

        /** Moves the keys that go on to the front, and returns their number. */
        int follow(int count) {
            int left = 0;
            for (int i = 0; i < count; i++) {
                int target = targetOf(belows[i], words[i]);
                int key = keys[i];
                buckets[key] = target;
                keys[left] = key;
                positions[left] = positions[i];
                nodeIndexes[left] = ~target;
                left += target >>> 31;
            }
            return left;
        }
    }
}
