package org.totalsort.key;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Rounds to x86's 80-bit {@code long double}, in which GNU sort compares.
 *
 * <p>Each float is stood for by one decimal that rounds to it: the short decimal that {@link #keepsApart} admits if
 * there is one, so that short numbers, which are nearly all, need no rounding at all. Null stands for infinity.
 */
final class ExtendedFloat {
    private static final int PRECISION = 64;
    private static final int LOWEST_BIT = -16445;
    private static final int OVERFLOW_BIT = 16384;

    /** Decimal powers within this size are normal floats, and those past the next are zero or infinite. */
    private static final int NORMAL_POWER = 4930;

    private static final int OUT_OF_RANGE_POWER = 5000;

    /** A number halfway between two floats has fewer digits than this, so later ones matter only by not being zero. */
    private static final int DECISIVE_DIGITS = 12_000;

    /** Always enough to tell two floats apart. */
    private static final int IDENTIFYING_DIGITS = 22;

    private ExtendedFloat() {}

    /**
     * Whether decimals like this one lie further apart than floats do. That holds for 18 digits, and for 19 unless the
     * number starts with 9.
     */
    static boolean keepsApart(int digits, int firstDigit, long power) {
        return digits <= (firstDigit < 9 ? 19 : 18) && Math.abs(power) <= NORMAL_POWER;
    }

    /** The float nearest to 0.DIGITS times ten to the {@code power}. */
    static @Nullable BigDecimal ofDecimal(String digits, long power) {
        if (Math.abs(power) > OUT_OF_RANGE_POWER) {
            return power < 0 ? BigDecimal.ZERO : null;
        }
        String decisive = decisive(digits);
        return representative(round(new BigDecimal(new BigInteger(decisive), decisive.length() - (int) power)));
    }

    /** The float nearest to hexadecimal 0.DIGITS times two to the {@code power}. */
    static @Nullable BigDecimal ofHex(String digits, long power) {
        if (Math.abs(power) > 4 * OUT_OF_RANGE_POWER) {
            return power < 0 ? BigDecimal.ZERO : null;
        }
        String decisive = decisive(digits);
        return representative(
                round(timesPowerOfTwo(new BigInteger(decisive, 16), (int) power - 4 * decisive.length())));
    }

    private static String decisive(String digits) {
        if (digits.length() <= DECISIVE_DIGITS) {
            return digits;
        }
        boolean more = digits.chars().skip(DECISIVE_DIGITS).anyMatch(digit -> digit != '0');
        return digits.substring(0, DECISIVE_DIGITS) + (more ? "1" : "");
    }

    private static @Nullable BigDecimal representative(@Nullable BigDecimal exact) {
        if (exact == null || exact.signum() == 0) {
            return exact;
        }
        boolean startsWithNine = exact.round(new MathContext(1, RoundingMode.DOWN))
                        .unscaledValue()
                        .intValue()
                == 9;
        BigDecimal brief = exact.round(new MathContext(startsWithNine ? 18 : 19));
        BigDecimal back = round(brief);
        return back != null && back.compareTo(exact) == 0 ? brief : exact.round(new MathContext(IDENTIFYING_DIGITS));
    }

    /** The exact value of the nearest float, ties to even. */
    private static @Nullable BigDecimal round(BigDecimal value) {
        BigInteger scale = BigInteger.TEN.pow(Math.abs(value.scale()));
        BigInteger numerator = value.scale() < 0 ? value.unscaledValue().multiply(scale) : value.unscaledValue();
        BigInteger denominator = value.scale() < 0 ? BigInteger.ONE : scale;
        int topBit = numerator.bitLength() - denominator.bitLength();
        if (numerator.shiftLeft(-topBit).compareTo(denominator) < 0) {
            topBit--;
        }
        int lowBit = Math.max(topBit - PRECISION + 1, LOWEST_BIT);
        BigInteger mantissa = new BigDecimal(numerator.shiftLeft(Math.max(-lowBit, 0)))
                .divide(new BigDecimal(denominator.shiftLeft(Math.max(lowBit, 0))), 0, RoundingMode.HALF_EVEN)
                .toBigInteger();
        return mantissa.bitLength() + lowBit > OVERFLOW_BIT ? null : timesPowerOfTwo(mantissa, lowBit);
    }

    private static BigDecimal timesPowerOfTwo(BigInteger value, int power) {
        return power >= 0
                ? new BigDecimal(value.shiftLeft(power))
                : new BigDecimal(value.multiply(BigInteger.valueOf(5).pow(-power)), -power);
    }
}
