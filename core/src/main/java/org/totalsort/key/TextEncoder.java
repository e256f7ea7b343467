package org.totalsort.key;

import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;

/** Unsigned bytes. The value ends in 0, so its own 0s and 1s become the pairs (1, 1) and (1, 2). */
final class TextEncoder implements KeyEncoder {
    @Override
    public void encode(byte[] data, int from, int to, Buffer out) {
        byte[] target = out.reserve(to - from + 1);
        int shift = out.length() - from;
        int at = from;
        long lowBytes;
        do {
            long word = Words.load(data, at);
            Words.store(target, at + shift, word);
            lowBytes = Words.matches(word & 0xfefefefefefefefeL, 0);
            at += 8;
        } while (lowBytes == 0 && at < to);
        if (at - 8 + Words.firstMatch(lowBytes) < to) {
            encodeEscaping(data, from, to, out);
            return;
        }
        target[to + shift] = 0;
        out.setLength(to + shift + 1);
    }

    private static void encodeEscaping(byte[] data, int from, int to, Buffer out) {
        byte[] target = out.reserve(Math.multiplyExact(to - from, 2) + 1);
        int length = out.length();
        for (int at = from; at < to; at++) {
            int escapes = ((data[at] & 0xff) - 2) >>> 31;
            target[length] = 1;
            target[length + escapes] = (byte) (data[at] + escapes);
            length += 1 + escapes;
        }
        target[length] = 0;
        out.setLength(length + 1);
    }
}
