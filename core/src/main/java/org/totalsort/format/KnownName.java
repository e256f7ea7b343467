package org.totalsort.format;

import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Words;
import org.totalsort.format.JsonFinder.Node;

/**
 * A short name of a JSON member, with its quotes and colon, as an earlier line had it. Lines mostly have the same names in the
 * same order, and comparing one is much quicker than checking it and looking it up again.
 */
final class KnownName {
    private static final int MOST_BYTES = 2 * Long.BYTES;

    private @Nullable Node parent;
    private @Nullable Node child;
    private int length = Integer.MAX_VALUE;
    private long first;
    private long second;
    private long firstMask;
    private long secondMask;

    /** Whether the text at {@code from..to} starts with this name, and is in the same place. */
    boolean starts(byte[] data, int from, int to, @Nullable Node place) {
        long difference =
                ((Words.load(data, from) ^ first) & firstMask) | ((Words.load(data, from + 8) ^ second) & secondMask);
        return difference == 0 && length <= to - from && parent == place;
    }

    int length() {
        return length;
    }

    @Nullable
    Node child() {
        return child;
    }

    /** Becomes the name at {@code from..to}, unless that is too long. */
    void learn(byte[] data, int from, int to, @Nullable Node place, @Nullable Node named) {
        if (to - from > MOST_BYTES) {
            return;
        }
        parent = place;
        child = named;
        length = to - from;
        first = Words.load(data, from);
        second = Words.load(data, from + 8);
        firstMask = maskOf(length);
        secondMask = maskOf(length - 8);
    }

    private static long maskOf(int bytes) {
        return bytes <= 0 ? 0 : -1L >>> (Long.SIZE - 8 * Math.min(bytes, 8));
    }
}
