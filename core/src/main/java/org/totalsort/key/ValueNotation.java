package org.totalsort.key;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.Notation;

/**
 * How one column's values are written, as far as that is settled.
 *
 * @param decimalMark what starts a number's fraction
 * @param unit the currency sign or percent that its numbers may have, or nothing
 * @param dateStyle how its dates are read where their spelling leaves that open
 * @param datePattern the pattern of its dates, or null for any usual spelling
 * @param nullValues further spellings of a missing value
 * @param coarse whether keys are those of parts before format version 3, which leave some of a value out
 */
public record ValueNotation(
        DecimalMark decimalMark,
        String unit,
        DateStyle dateStyle,
        @Nullable String datePattern,
        List<String> nullValues,
        boolean coarse) {
    /** For keys that are not typed, and so have no notation. */
    public static final ValueNotation NONE = of(Notation.INFERRED);

    /** What starts a number's fraction. */
    public enum DecimalMark {
        POINT('.'),
        COMMA(','),
        /** Nothing has shown which, so a value that could have either is refused. */
        UNDECIDED((char) 0);

        private final char character;

        DecimalMark(char character) {
            this.character = character;
        }

        public char character() {
            return character;
        }
    }

    public static ValueNotation of(Notation notation) {
        Character mark = notation.decimalMark();
        return new ValueNotation(
                mark == null ? DecimalMark.UNDECIDED : mark == '.' ? DecimalMark.POINT : DecimalMark.COMMA,
                Objects.toString(notation.currency(), ""),
                DateStyle.UNDECIDED,
                notation.datePattern(),
                notation.nullValues(),
                false);
    }

    public ValueNotation with(DecimalMark mark) {
        return new ValueNotation(mark, unit, dateStyle, datePattern, nullValues, coarse);
    }

    public ValueNotation with(String otherUnit, DateStyle style) {
        return new ValueNotation(decimalMark, otherUnit, style, datePattern, nullValues, coarse);
    }

    public ValueNotation asCoarseAs(ValueNotation other) {
        return new ValueNotation(decimalMark, unit, dateStyle, datePattern, nullValues, other.coarse);
    }
}
