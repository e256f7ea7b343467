package org.totalsort.key;

import java.util.Collections;
import java.util.Locale;
import java.util.Set;
import org.totalsort.bytes.Buffer;
import org.totalsort.model.Comparison;
import org.totalsort.model.Key;
import org.totalsort.model.Order;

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

    /** The ascending encoder of one of an order's keys. */
    static KeyEncoder of(Key key, ValueNotation notation, Order order) {
        Locale locale = order.locale();
        boolean exact = order.joinsEqualKeys();
        KeyEncoder encoder = switch (key.comparison()) {
            case TEXT, INFERRED -> locale == null ? new TextEncoder() : CollatingEncoder.of(locale, false, exact);
            case NUMERIC -> new NumericEncoder(false);
            case HUMAN_NUMERIC -> new NumericEncoder(true);
            case GENERAL_NUMERIC -> new GeneralNumericEncoder();
            case MONTH -> new MonthEncoder();
            case VERSION -> new VersionEncoder();
            case LIST -> new ListEncoder(key.listed());
            case ALLELES -> new AllelesEncoder();
            case NUMBER -> new NumberEncoder(notation);
            case DATE -> new DateEncoder(notation, locale);
            case NATURAL -> locale == null ? new NaturalEncoder() : CollatingEncoder.of(locale, true, exact);
        };
        if (Collections.disjoint(key.filters(), FilteringEncoder.FILTERS)) {
            return encoder;
        }
        boolean knowsText =
                key.isTyped() || locale != null || order.format().conventions().encoding() != null;
        if (notation.coarse() || !knowsText) {
            return new FilteringEncoder(key.filters(), encoder);
        }
        return Set.of(Comparison.NUMBER, Comparison.DATE, Comparison.LIST).contains(key.comparison())
                ? encoder
                : new UnicodeFilteringEncoder(key.filters(), encoder);
    }
}
