package org.totalsort.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Settles values that can be read in two ways.
 *
 * @param decimalMark {@code '.'} or {@code ','}; null to take it from the first rows
 * @param datePattern a {@link java.time.format.DateTimeFormatter} pattern; null to accept whatever is unambiguous
 * @param nullValues further spellings of a missing value, such as {@code N/A}
 * @param currency the currency sign or {@code %} that numbers may have where their first rows have none, or null
 */
public record Notation(
        @Nullable Character decimalMark,
        @Nullable String datePattern,
        List<String> nullValues,
        @Nullable String currency) {
    /** Accepts whatever is unambiguous. */
    public static final Notation INFERRED = new Notation(null, null, List.of());

    /** Checks the mark. */
    public Notation {
        nullValues = List.copyOf(nullValues);
        Options.require(
                decimalMark == null || decimalMark == '.' || decimalMark == ',', "--decimal-mark takes '.' or ','");
    }

    /** Creates a notation that takes any currency sign from the first rows. */
    public Notation(@Nullable Character decimalMark, @Nullable String datePattern, List<String> nullValues) {
        this(decimalMark, datePattern, nullValues, null);
    }

    /** Returns this notation with a known decimal mark. */
    public Notation withDecimalMark(char mark) {
        return new Notation(mark, datePattern, nullValues, currency);
    }

    /** Returns this notation with a known date pattern. */
    public Notation withDatePattern(String pattern) {
        return new Notation(decimalMark, pattern, nullValues, currency);
    }
}
