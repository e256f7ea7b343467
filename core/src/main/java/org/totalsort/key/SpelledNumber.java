package org.totalsort.key;

import java.util.Currency;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A number as people write it, taken apart.
 *
 * @param unit its currency sign or percent, or nothing
 * @param digits its digits with their marks, or null for infinity
 * @param exponent the exponent with its letter, or nothing
 */
record SpelledNumber(
        boolean negative, String unit, @Nullable String digits, String exponent) {
    /** Groups of three, or in India of two and then three, set off by a mark, a space or an apostrophe. */
    private static final Pattern GROUPED = Pattern.compile(
            "[1-9]\\d{0,2}([.,' _\\u00a0\\u202f\\u2009\\u2019])(?:(?:\\d{3}\\1)*+|(?:\\d{2}\\1)*+)\\d{3}");

    private static final Pattern DIGITS =
            Pattern.compile("((?:(?<!\\p{L})[.,])?\\d(?:[\\d.,'_\\u2019]|\\h(?=\\d))*+)([eE][-+]?\\d++)?");

    private static final Pattern INFINITY = Pattern.compile("(?i)inf(?:inity)?|\\u221e");
    private static final Pattern UNIT = Pattern.compile("%|[A-Z]{0,3}\\p{Sc}|\\p{L}++\\.?");
    private static final Pattern BLANKS = Pattern.compile("\\h+");
    /** In a price such as {@code 100,-} the dash is no minus. */
    private static final Pattern NO_CENTS = Pattern.compile("(?<=\\d[.,])[-\\u2013]{1,2}");

    private static final int LONGEST_AFFIXES = 64;

    /** Currency signs that are letters. */
    private static final Set<String> ABBREVIATIONS = Set.of(
            "kr",
            "kr.",
            "z\u0142",
            "K\u010d",
            "Ft",
            "lei",
            "Fr.",
            "Rs",
            "Rs.",
            "Rp",
            "\u5186",
            "\u5143",
            "\uc6d0",
            "\u0440\u0443\u0431",
            "\u0440\u0443\u0431.",
            "\u0433\u0440\u043d");

    /** Returns null for what is no number, though the marks among its digits are not checked yet. */
    static @Nullable SpelledNumber of(String spelled) {
        String value = NO_CENTS.matcher(spelled).replaceFirst("00");
        Matcher number = DIGITS.matcher(value);
        if (number.find()) {
            return around(value, number, number.group(1), Objects.toString(number.group(2), ""));
        }
        Matcher infinity = INFINITY.matcher(value);
        if (infinity.find()) {
            return around(value, infinity, null, "");
        }
        // Accounting formats show zero as a dash beside the currency sign.
        String bare = BLANKS.matcher(value).replaceAll("");
        return bare.matches("\\p{Sc}-|-\\p{Sc}") ? new SpelledNumber(false, bare.replace("-", ""), "0", "") : null;
    }

    private static @Nullable SpelledNumber around(
            String value, Matcher core, @Nullable String digits, String exponent) {
        if (value.length() - (core.end() - core.start()) > LONGEST_AFFIXES) {
            return null;
        }
        String affixes = value.substring(0, core.start()) + "#" + value.substring(core.end());
        Matcher unit = UNIT.matcher(affixes);
        String sign = unit.find() ? unit.group() : "";
        if (!sign.isEmpty() && !isUnit(sign, affixes)) {
            return null;
        }
        return switch (BLANKS.matcher(unit.replaceFirst(""))
                .replaceAll("")
                .replace('\u2212', '-')
                .replace('\u2013', '-')) {
            case "#", "+#" -> new SpelledNumber(false, sign, digits, exponent);
            case "-#", "#-", "(#)" -> new SpelledNumber(true, sign, digits, exponent);
            default -> null;
        };
    }

    /** A code such as EUR must stand apart, or a part number would pass for money. */
    private static boolean isUnit(String sign, String affixes) {
        if (ABBREVIATIONS.contains(sign)
                || sign.equals("%")
                || Character.getType(sign.charAt(sign.length() - 1)) == Character.CURRENCY_SYMBOL) {
            return true;
        }
        return sign.matches("[A-Z]{3}")
                && BLANKS.matcher(affixes).find()
                && Currency.getAvailableCurrencies().stream()
                        .anyMatch(currency -> currency.getCurrencyCode().equals(sign));
    }

    /** The number with a decimal point and nothing else beside its digits, or null if it is none under {@code mark}. */
    @Nullable
    String plain(char mark) {
        if (digits == null) {
            return null;
        }
        int point = digits.indexOf(mark);
        String whole = point < 0 ? digits : digits.substring(0, point);
        String fraction = point < 0 ? "" : digits.substring(point + 1);
        Matcher grouped = GROUPED.matcher(whole);
        if (grouped.matches()) {
            whole = whole.replace(grouped.group(1), "");
        }
        return (whole + fraction).chars().allMatch(Ascii::isDigit)
                ? (negative ? "-" : "") + whole + "." + fraction + exponent
                : null;
    }
}
