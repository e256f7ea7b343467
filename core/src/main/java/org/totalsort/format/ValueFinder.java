package org.totalsort.format;

import java.util.BitSet;

/** Finds the value of each key in a record. A finder belongs to one thread. */
public interface ValueFinder {
    /** Sets one value for each key, from the record at {@code from..to}. */
    void find(byte[] data, int from, int to, Value[] values);

    /** The keys that some record has had so far, in a format where only the records tell which there are. */
    default BitSet seenKeys() {
        return new BitSet();
    }
}
