package org.totalsort.format;

import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;
import org.totalsort.key.ObjectKeys;

/** Any bytes as a line that ends in zero and orders as they do: 0 and 1 become the pairs (1, 1) and (1, 2). */
public final class ZeroFree {
    private ZeroFree() {}

    /** Appends the line with its terminator. */
    public static void encode(byte[] record, Buffer out) {
        ObjectKeys.writeBytes(record, out);
    }

    /** Appends the bytes of a line, which is given without its terminator. */
    public static void decode(byte[] data, int from, int to, Buffer out) {
        for (int at = from, pair; at < to; at = pair + 2) {
            pair = Words.indexOf(data, at, to, (byte) 1);
            out.append(data, at, pair);
            if (pair < to) {
                out.write(data[pair + 1] - 1);
            }
        }
    }
}
