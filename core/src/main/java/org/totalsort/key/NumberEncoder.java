package org.totalsort.key;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import org.totalsort.bytes.Buffer;
import org.totalsort.model.Printable;

/** Exact numbers as tables hold them: with either decimal mark, thousands marks, a sign, a unit or an exponent. */
final class NumberEncoder implements KeyEncoder {
    private static final long EXPONENT_LIMIT = 100_000_000_000_000_000L;
    private static final char UNDECIDED = ValueNotation.DecimalMark.UNDECIDED.character();

    /** What the shape of a spelled number says, beside its digits. */
    private record Reading(int fractionDigits, boolean negative) {}

    private final char decimalMark;
    private final String unit;
    private final Shapes<Reading> shapes = new Shapes<>();

    /** No group of thousands follows a leading zero, so that digit is not like the others. */
    private final Shapes<Reading> shapesFromZero = new Shapes<>();

    private final Buffer digits = new Buffer();

    NumberEncoder(ValueNotation notation) {
        decimalMark = notation.decimalMark().character();
        unit = notation.unit();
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
        Shapes<Reading> alike = bare[0] == '0' ? shapesFromZero : shapes;
        Reading known = alike.find(data, from, to);
        if (known != null) {
            Decimals.write(bare, 0, count, count, -known.fractionDigits, known.negative, out);
            return;
        }
        SpelledNumber number = read(new String(data, from, to - from, UTF_8));
        if (number.digits() == null) {
            Decimals.writeInfinity(number.negative(), out);
            return;
        }
        String plain = settle(number);
        if (!encodePlain(Buffer.of(plain.getBytes(US_ASCII)).array(), 0, plain.length(), '.', out)) {
            throw new BadValueException("has an exponent of more than 17 digits");
        }
        if (number.exponent().isEmpty()) {
            alike.remember(new Reading(plain.length() - plain.indexOf('.') - 1, number.negative()));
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

    private SpelledNumber read(String value) {
        SpelledNumber number = SpelledNumber.of(value);
        if (number == null) {
            throw new BadValueException("is not a number");
        }
        if (number.unit().isEmpty() || number.unit().equals(unit)) {
            return number;
        }
        throw unit.isEmpty()
                ? new BadValueException(
                        "has a sign that the first values lack", "--currency " + Printable.shellWord(number.unit()))
                : new BadValueException("cannot be compared with the values in " + unit);
    }

    private String settle(SpelledNumber number) {
        String point = number.plain('.');
        String comma = number.plain(',');
        if (decimalMark == UNDECIDED && point != null && comma != null && !point.equals(comma)) {
            throw new BadValueException("is ambiguous", "--decimal-mark . or --decimal-mark ,");
        }
        String settled = decimalMark == ',' || (decimalMark == UNDECIDED && point == null) ? comma : point;
        if (settled != null) {
            return settled;
        }
        if (point == null && comma == null) {
            throw new BadValueException("is not a number");
        }
        throw new BadValueException(
                "does not have the decimal mark '" + decimalMark + "'",
                "--decimal-mark " + (point == null ? ',' : '.')
                        + " if all values have that one, or else --rejects FILE");
    }
}
