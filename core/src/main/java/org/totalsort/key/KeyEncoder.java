package org.totalsort.key;

import org.totalsort.bytes.Buffer;
import org.totalsort.model.Key;

/**
 * Turns values into bytes that order as the values do. No encoding is a prefix of another, so keys can be joined, and
 * complemented to descend. Values that compare equal have the same encoding. An encoder belongs to one thread.
 */
public interface KeyEncoder {
    /**
     * Appends the encoding of {@code from..to} of the padded {@code data}.
     *
     * @throws BadValueException if the comparison is one that rejects values
     */
    void encode(byte[] data, int from, int to, Buffer out);

    /** The ascending encoder of a key. */
    static KeyEncoder of(Key key, ValueNotation notation) {
        KeyEncoder encoder =
                switch (key.comparison()) {
                    case TEXT -> new TextEncoder();
                    case NUMERIC -> new NumericEncoder(false);
                    case HUMAN_NUMERIC -> new NumericEncoder(true);
                    case GENERAL_NUMERIC -> new GeneralNumericEncoder();
                    case MONTH -> new MonthEncoder();
                    case VERSION -> new VersionEncoder();
                    case NUMBER -> new NumberEncoder(notation.decimalMark());
                    case DATE -> new DateEncoder(notation.datePattern());
                    case NATURAL -> new NaturalEncoder();
                };
        return key.filters().isEmpty() ? encoder : new FilteringEncoder(key.filters(), encoder);
    }
}
