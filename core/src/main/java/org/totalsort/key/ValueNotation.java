package org.totalsort.key;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.Notation;

/**
 * How one column's values are written, as far as that is settled.
 *
 * @param decimalMark what starts a number's fraction
 * @param datePattern the pattern of its dates, or null for any spelling that can mean only one
 * @param nullValues further spellings of a missing value
 */
public record ValueNotation(
        DecimalMark decimalMark, @Nullable String datePattern, List<String> nullValues) {
    /** For keys that are not columns, and so have no notation. */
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

        char character() {
            return character;
        }
    }

    public static ValueNotation of(Notation notation) {
        Character mark = notation.decimalMark();
        return new ValueNotation(
                mark == null ? DecimalMark.UNDECIDED : mark == '.' ? DecimalMark.POINT : DecimalMark.COMMA,
                notation.datePattern(),
                notation.nullValues());
    }

    public ValueNotation with(DecimalMark mark) {
        return new ValueNotation(mark, datePattern, nullValues);
    }
}
