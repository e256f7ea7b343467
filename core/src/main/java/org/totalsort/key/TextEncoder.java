package org.totalsort.key;

import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;

/** Unsigned bytes. The value ends in 0, so its own 0s and 1s become the pairs (1, 1) and (1, 2). */
final class TextEncoder implements KeyEncoder {
    @Override
    public void encode(byte[] data, int from, int to, Buffer out) {
        int at = from;
        int low = nextLowByte(data, at, to);
        while (low < to) {
            out.append(data, at, low);
            out.write(1);
            out.write(data[low] + 1);
            at = low + 1;
            low = nextLowByte(data, at, to);
        }
        out.append(data, at, to);
        out.write(0);
    }

    private static int nextLowByte(byte[] data, int from, int to) {
        return Words.indexOfEither(data, from, to, (byte) 0, (byte) 1);
    }
}
