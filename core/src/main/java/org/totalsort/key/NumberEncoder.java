package org.totalsort.key;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;

/** Exact numbers as tables hold them: with either decimal mark, thousands marks, a sign or an exponent. */
public final class NumberEncoder implements KeyEncoder {
    private static final long EXPONENT_LIMIT = 100_000_000_000_000_000L;
    private static final char UNDECIDED = ValueNotation.DecimalMark.UNDECIDED.character();

    /** Groups of three, or in India of two and then three, set off by a mark, a space or an apostrophe. */
    private static final Pattern GROUPED = Pattern.compile(
            "[1-9]\\d{0,2}([.,' _\\u00a0\\u202f\\u2009\\u2019])(?:(?:\\d{3}\\1)*+|(?:\\d{2}\\1)*+)\\d{3}");

    private static final Pattern PARTS = Pattern.compile("([-+\\u2212]?)([^eE]*+)([eE][-+]?\\d++)?");

    /** What the shape of a number with thousands marks says, beside its digits. */
    private record Reading(int fractionDigits, boolean negative) {}

    private final char decimalMark;
    private final Shapes<Reading> shapes = new Shapes<>();
    private final Buffer digits = new Buffer();

    NumberEncoder(ValueNotation.DecimalMark decimalMark) {
        this.decimalMark = decimalMark.character();
    }

    /** The decimal mark that a value proves, by being a number under that mark alone. */
    public static Optional<Character> provenMark(String value) {
        boolean point = plain(value, '.') != null;
        boolean comma = plain(value, ',') != null;
        return point == comma ? Optional.empty() : Optional.of(point ? '.' : ',');
    }

    @Override
    public void encode(byte[] data, int from, int to, Buffer out) {
        if (!encodePlain(data, from, to, decimalMark, out)) {
            encodeSpelled(data, from, to, out);
        }
    }

    private void encodeSpelled(byte[] data, int from, int to, Buffer out) {
        byte[] bare = digits.reserve(to - from);
        int count = 0;
        for (int at = from; at < to; at++) {
            bare[count] = data[at];
            count += (('0' - 1 - data[at]) & (data[at] - '9' - 1)) >>> 31;
        }
        // No group of thousands follows a leading zero, so that digit is not like the others.
        boolean byShape = count > 0 && bare[0] != '0';
        Reading known = byShape ? shapes.find(data, from, to) : null;
        if (known != null) {
            Decimals.write(bare, 0, count, count, -known.fractionDigits, known.negative, out);
            return;
        }
        String plain = settle(new String(data, from, to - from, UTF_8));
        if (!encodePlain(Buffer.of(plain.getBytes(US_ASCII)).array(), 0, plain.length(), '.', out)) {
            throw new BadValueException("has an exponent of more than 17 digits");
        }
        if (byShape && plain.indexOf('e') < 0 && plain.indexOf('E') < 0) {
            shapes.remember(new Reading(plain.length() - plain.indexOf('.') - 1, plain.startsWith("-")));
        }
    }

    /** Encodes a number that has no thousands marks, and returns false for anything else. */
    static boolean encodePlain(byte[] data, int from, int to, char mark, Buffer out) {
        boolean negative = from < to && data[from] == '-';
        int start = negative ? from + 1 : from;
        int point = Ascii.skipDigits(data, start, to);
        boolean fraction = point < to && data[point] == mark && mark != UNDECIDED;
        int end = fraction ? Ascii.skipDigits(data, point + 1, to) : point;
        long exponent = 0;
        if (end < to) {
            exponent = Decimals.endOfExponent(data, end, to, 'E') == to
                    ? Decimals.exponent(data, end, to, EXPONENT_LIMIT)
                    : EXPONENT_LIMIT;
        }
        if ((point == start && end <= point + 1) || Math.abs(exponent) == EXPONENT_LIMIT) {
            return false;
        }
        Decimals.write(data, start, point, end, exponent, negative, out);
        return true;
    }

    private String settle(String value) {
        String point = plain(value, '.');
        String comma = plain(value, ',');
        if (decimalMark == UNDECIDED && point != null && comma != null && !point.equals(comma)) {
            throw new BadValueException("is ambiguous; give --decimal-mark . or --decimal-mark ,");
        }
        String settled = decimalMark == ',' || (decimalMark == UNDECIDED && point == null) ? comma : point;
        if (settled != null) {
            return settled;
        }
        throw new BadValueException(
                point == null && comma == null
                        ? "is not a number; name it with --null-value, or sort the column as :natural"
                        : "does not have the decimal mark '" + decimalMark + "'; correct it, or give --decimal-mark");
    }

    /** The value with a decimal point and no thousands marks, or null if it is no number under {@code mark}. */
    private static @Nullable String plain(String value, char mark) {
        Matcher parts = PARTS.matcher(value.replace('\u00a0', ' ').strip());
        if (!parts.matches()) {
            return null;
        }
        String digits = parts.group(2);
        int point = digits.indexOf(mark);
        String whole = point < 0 ? digits : digits.substring(0, point);
        String fraction = point < 0 ? "" : digits.substring(point + 1);
        Matcher grouped = GROUPED.matcher(whole);
        if (grouped.matches()) {
            whole = whole.replace(grouped.group(1), "");
        }
        if ((whole + fraction).isEmpty() || !(whole + fraction).chars().allMatch(Ascii::isDigit)) {
            return null;
        }
        String sign = parts.group(1).isEmpty() || parts.group(1).equals("+") ? "" : "-";
        return sign + whole + "." + fraction + Objects.toString(parts.group(3), "");
    }
}
