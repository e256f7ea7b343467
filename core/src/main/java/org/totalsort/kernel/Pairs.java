package org.totalsort.kernel;

/** Words, each with an int that travels with it. */
record Pairs(long[] words, int[] values) {
    Pairs(int capacity) {
        this(new long[capacity], new int[capacity]);
    }

    void copyTo(Pairs target, int from, int to) {
        System.arraycopy(words, from, target.words, from, to - from);
        System.arraycopy(values, from, target.values, from, to - from);
    }
}
