package org.totalsort.key;

import org.totalsort.bytes.Words;

/** Classes of bytes, as the C locale has them. */
public final class Ascii {
    private Ascii() {}

    public static boolean isDigit(int value) {
        return value >= '0' && value <= '9';
    }

    public static boolean isLetter(int value) {
        return (value | 0x20) >= 'a' && (value | 0x20) <= 'z';
    }

    /** A line feed is a blank too: it can occur only in lines that end in NUL. */
    public static boolean isBlank(int value) {
        return value == ' ' || value == '\t' || value == '\n';
    }

    public static int toUpper(int value) {
        return value >= 'a' && value <= 'z' ? value - 0x20 : value;
    }

    public static int skipBlanks(byte[] data, int at, int to) {
        while (at < to && isBlank(data[at])) {
            at++;
        }
        return at;
    }

    public static int skipDigits(byte[] data, int at, int to) {
        // Sixteen bytes at a time, so that the length of a number causes no branch.
        for (; at < to; at += 16) {
            int first = leadingDigits(Words.load(data, at));
            int count = first + (leadingDigits(Words.load(data, at + 8)) & -(first >>> 3));
            if (count < 16) {
                return Math.min(at + count, to);
            }
        }
        return to;
    }

    private static int leadingDigits(long bytes) {
        return Words.firstMatch(digits(bytes) ^ 0x8080808080808080L);
    }

    /** A word whose bytes have their high bit set where {@code bytes} has a digit. */
    static long digits(long bytes) {
        long word = bytes ^ 0x3030303030303030L;
        // A digit is now 0 to 9, and adding 0x76 sets the high bit of anything greater.
        return ~(word | ((word & 0x7f7f7f7f7f7f7f7fL) + 0x7676767676767676L)) & 0x8080808080808080L;
    }

    /** Whether the bytes at {@code at} spell {@code upper} in any letter case. */
    public static boolean startsWith(byte[] data, int at, int to, String upper) {
        if (to - at < upper.length()) {
            return false;
        }
        for (int i = 0; i < upper.length(); i++) {
            if (toUpper(data[at + i]) != upper.charAt(i)) {
                return false;
            }
        }
        return true;
    }
}
