package org.totalsort.key;

import org.totalsort.bytes.Buffer;

/** GNU sort's {@code -n}, and {@code -h}, which ranks by the number's suffix first. */
final class NumericEncoder implements KeyEncoder {
    private static final String SUFFIXES = "KMGTPEZYRQ";

    private final boolean human;

    NumericEncoder(boolean human) {
        this.human = human;
    }

    @Override
    public void encode(byte[] data, int from, int to, Buffer out) {
        int start = Ascii.skipBlanks(data, from, to);
        boolean negative = start < to && data[start] == '-';
        start += negative ? 1 : 0;
        int point = Ascii.skipDigits(data, start, to);
        int end = Decimals.endOfFraction(data, point, to);
        if (human) {
            boolean suffixCounts = end < to && Decimals.firstSignificant(data, start, point, end) < end;
            int rank = suffixCounts ? SUFFIXES.indexOf(data[end] == 'k' ? 'K' : data[end]) + 1 : 0;
            out.write(0x80 + (negative ? -rank : rank));
        }
        Decimals.write(data, start, point, end, 0, negative, out);
    }
}
