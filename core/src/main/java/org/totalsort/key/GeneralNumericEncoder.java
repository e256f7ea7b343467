package org.totalsort.key;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;

/**
 * GNU sort's {@code -g}: whatever is no number, then NaNs, then the numbers that C's {@code strtold} reads, from minus
 * to plus infinity. Numbers are equal when they round to the same {@link ExtendedFloat}.
 */
final class GeneralNumericEncoder implements KeyEncoder {
    private static final int NOT_NUMERIC = 0;
    private static final int NAN = 1;
    private static final int MINUS_INFINITY = 2;
    private static final int FINITE = 3;
    private static final int INFINITY = 4;

    /** Far outside the range of any float, even after the longest record's digits have shifted it. */
    private static final long EXPONENT_LIMIT = 1L << 40;

    private static final Pattern NAN_PAYLOAD = Pattern.compile("\\((0[xX]\\p{XDigit}+|0[0-7]*|[1-9][0-9]*)\\)");
    private static final int LONGEST_PAYLOAD = 64;

    @Override
    public void encode(byte[] data, int from, int to, Buffer out) {
        int start = from;
        while (start < to && (data[start] == ' ' || (data[start] >= '\t' && data[start] <= '\r'))) {
            start++;
        }
        boolean negative = start < to && data[start] == '-';
        start += negative || (start < to && data[start] == '+') ? 1 : 0;
        if (Ascii.startsWith(data, start, to, "0X") && encodeHex(data, start + 2, to, negative, out)) {
            return;
        }
        int point = Ascii.skipDigits(data, start, to);
        int end = Decimals.endOfFraction(data, point, to);
        if (point == start && end <= point + 1) {
            encodeWord(data, start, to, negative, out);
            return;
        }
        long exponent = Decimals.exponent(data, end, Decimals.endOfExponent(data, end, to, 'E'), EXPONENT_LIMIT);
        int first = Decimals.firstSignificant(data, start, point, end);
        int digits = end - first - (first < point && point < end ? 1 : 0);
        long power = exponent + Decimals.power(first, point);
        if (first == end || ExtendedFloat.keepsApart(digits, data[first] - '0', power)) {
            out.write(FINITE);
            Decimals.write(data, start, point, end, exponent, negative, out);
        } else {
            write(ExtendedFloat.ofDecimal(digits(data, first, end), power), negative, out);
        }
    }

    /** Returns false if no digit follows the {@code 0x}. */
    private static boolean encodeHex(byte[] data, int from, int to, boolean negative, Buffer out) {
        int point = skipHexDigits(data, from, to);
        int end = point < to && data[point] == '.' ? skipHexDigits(data, point + 1, to) : point;
        if (point == from && end <= point + 1) {
            return false;
        }
        long exponent = Decimals.exponent(data, end, Decimals.endOfExponent(data, end, to, 'P'), EXPONENT_LIMIT);
        int first = Decimals.firstSignificant(data, from, point, end);
        long power = exponent + 4L * Decimals.power(first, point);
        write(first == end ? BigDecimal.ZERO : ExtendedFloat.ofHex(digits(data, first, end), power), negative, out);
        return true;
    }

    private static int skipHexDigits(byte[] data, int at, int to) {
        while (at < to && HexFormat.isHexDigit(data[at])) {
            at++;
        }
        return at;
    }

    private static String digits(byte[] data, int from, int to) {
        return new String(data, from, to - from, US_ASCII).replace(".", "");
    }

    private static void write(@Nullable BigDecimal magnitude, boolean negative, Buffer out) {
        if (magnitude == null) {
            out.write(negative ? MINUS_INFINITY : INFINITY);
        } else {
            out.write(FINITE);
            Decimals.write(magnitude, negative, out);
        }
    }

    private static void encodeWord(byte[] data, int start, int to, boolean negative, Buffer out) {
        if (Ascii.startsWith(data, start, to, "INF")) {
            write(null, negative, out);
        } else if (Ascii.startsWith(data, start, to, "NAN")) {
            // GNU sort orders NaNs by their bytes in memory: the payload, low byte first, and then the sign.
            out.write(NAN);
            Decimals.writeBigEndian(Long.reverseBytes(nanPayload(data, start + 3, to) << 2 >>> 2), 8, out);
            out.write(negative ? 1 : 0);
        } else {
            out.write(NOT_NUMERIC);
        }
    }

    private static long nanPayload(byte[] data, int at, int to) {
        Matcher payload = NAN_PAYLOAD.matcher(new String(data, at, Math.min(to - at, LONGEST_PAYLOAD), ISO_8859_1));
        if (!payload.lookingAt()) {
            return 0;
        }
        String text = payload.group(1).toLowerCase(Locale.ROOT);
        BigInteger value = text.startsWith("0x")
                ? new BigInteger(text.substring(2), 16)
                : new BigInteger(text, text.startsWith("0") ? 8 : 10);
        return value.bitLength() > 64 ? -1 : value.longValue();
    }
}
