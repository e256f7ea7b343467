package org.totalsort.key;

import org.totalsort.bytes.Buffer;

/**
 * Unsigned bytes, except that a run of digits compares as a number. Values that differ only in leading zeros compare as
 * text, so that distinct values are never equal.
 */
final class NaturalEncoder implements KeyEncoder {
    private final TextEncoder text = new TextEncoder();

    @Override
    public void encode(byte[] data, int from, int to, Buffer out) {
        boolean padded = false;
        for (int at = from; at < to; ) {
            if (Ascii.isDigit(data[at])) {
                int end = Ascii.skipDigits(data, at, to);
                padded |= data[at] == '0' && end - at > 1;
                out.write('9');
                Decimals.writeWhole(data, at, end, out);
                at = end;
            } else {
                // The digits' own codes are free, so the bytes below them move up and leave 0 to end the value.
                int value = data[at++] & 0xff;
                out.write(value < '0' ? value + 1 : value);
            }
        }
        out.write(0);
        if (padded) {
            text.encode(data, from, to, out);
        } else {
            out.write(0xff);
        }
    }
}
