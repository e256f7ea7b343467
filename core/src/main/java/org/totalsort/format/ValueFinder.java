package org.totalsort.format;

import java.util.BitSet;
import org.totalsort.bytes.Items;

/** Finds the value of each key in a record. A finder belongs to one thread. */
public interface ValueFinder {
    /** Sets one value for each key, from the record at {@code from..to}. */
    void find(byte[] data, int from, int to, Value[] values);

    /**
     * Does what {@link Framing#scan} does. A finder may note where the values are as it goes, so each of the records must
     * then be given to {@link #find} in turn.
     */
    default int scan(Framing framing, byte[] data, int from, int to, int limit, Items records) {
        return framing.scan(data, from, to, limit, records);
    }

    /** The keys that some record has had so far, in a format where only the records tell which there are. */
    default BitSet seenKeys() {
        return new BitSet();
    }
}
