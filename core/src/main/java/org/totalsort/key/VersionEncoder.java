package org.totalsort.key;

import org.totalsort.bytes.Buffer;

/**
 * GNU sort's {@code -V}, as the "Version sort ordering" chapter of its manual describes it.
 *
 * <p>The empty value, {@code .}, {@code ..} and other names that start with a dot come first. A value is then a series
 * of text runs and numbers. In a text run, a tilde precedes the run's end, which precedes letters, which precede all
 * else. Values are compared without their file extensions, and then with them.
 */
final class VersionEncoder implements KeyEncoder {
    private static final int END_OF_TEXT = 2;
    private static final byte[] RANKS = ranks();

    private static byte[] ranks() {
        byte[] ranks = new byte[256];
        ranks['~'] = END_OF_TEXT - 1;
        int rank = END_OF_TEXT;
        for (int value = 0; value < ranks.length; value++) {
            if (Ascii.isLetter(value)) {
                ranks[value] = (byte) ++rank;
            }
        }
        for (int value = 0; value < ranks.length; value++) {
            if (ranks[value] == 0 && !Ascii.isDigit(value)) {
                ranks[value] = (byte) ++rank;
            }
        }
        return ranks;
    }

    @Override
    public void encode(byte[] data, int from, int to, Buffer out) {
        int length = to - from;
        boolean hidden = length > 0 && data[from] == '.';
        if (length == 0 || (hidden && length <= 2 && data[to - 1] == '.')) {
            out.write(length);
            return;
        }
        out.write(hidden ? 3 : 4);
        int stemEnd = startOfExtensions(data, from, to);
        int lastRun = encodeRuns(data, from, stemEnd, out);
        // Stems that tie have the same runs, and an extension can change only the last of them.
        encodeRuns(data, lastRun, to, out);
    }

    /** An extension is a dot, a letter or tilde, and then any letters, digits and tildes. */
    private static int startOfExtensions(byte[] data, int from, int to) {
        int start = to;
        for (int at = to - 1; at >= from; at--) {
            int value = data[at];
            if (value == '.' && at + 1 < start && !Ascii.isDigit(data[at + 1])) {
                start = at;
            } else if (!Ascii.isLetter(value) && !Ascii.isDigit(value) && value != '~') {
                break;
            }
        }
        return start;
    }

    /** Returns where the last pair of a text run and a number starts. */
    private static int encodeRuns(byte[] data, int from, int to, Buffer out) {
        int at = from;
        int runStart;
        do {
            runStart = at;
            byte[] target = out.reserve(to - at + 1);
            int length = out.length();
            while (at < to && !Ascii.isDigit(data[at])) {
                target[length++] = RANKS[data[at++] & 0xff];
            }
            target[length++] = END_OF_TEXT;
            out.setLength(length);
            int digitsEnd = Ascii.skipDigits(data, at, to);
            Decimals.writeWhole(data, at, digitsEnd, out);
            at = digitsEnd;
        } while (at < to);
        out.write(END_OF_TEXT);
        return runStart;
    }
}
