package org.totalsort.format;

/** Finds the value of each key in a record. A finder belongs to one thread. */
interface ValueFinder {
    /** Sets one value for each key, from the record at {@code from..to}. */
    void find(byte[] data, int from, int to, Value[] values);
}
