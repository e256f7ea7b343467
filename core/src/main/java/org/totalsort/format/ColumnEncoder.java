package org.totalsort.format;

import org.totalsort.bytes.Buffer;
import org.totalsort.key.KeyEncoder;
import org.totalsort.key.MissingValues;
import org.totalsort.key.ValueNotation;
import org.totalsort.model.Comparison;
import org.totalsort.model.Key;
import org.totalsort.model.Order;

/** Encodes a typed value after a byte that puts missing values last, whichever way the key points. */
final class ColumnEncoder implements KeyEncoder {
    private final Value value;
    private final KeyEncoder encoder;
    private final KeyEncoder jsonNumbers;
    private final boolean isText;
    private final boolean trims;
    private final MissingValues missing;
    private final int missingMark;

    /** Each call is for the current content of {@code value}. */
    ColumnEncoder(Key key, ValueNotation notation, Order order, Value value) {
        this.value = value;
        encoder = KeyEncoder.of(key, notation, order);
        jsonNumbers = key.comparison() == Comparison.NUMBER
                ? KeyEncoder.of(key, notation.with(ValueNotation.DecimalMark.POINT), order)
                : encoder;
        isText = key.comparison() != Comparison.NUMBER && key.comparison() != Comparison.DATE;
        trims = key.filters().contains(Key.Filter.TRIM);
        missing = new MissingValues(notation.nullValues(), !isText);
        missingMark = key.descending() ? 0 : 1;
    }

    @Override
    public void encode(byte[] data, int from, int to, Buffer out) {
        if (!isText) {
            value.trimFigure();
        } else if (trims && !value.quoted) {
            value.trim();
        }
        if (value.isBeginning || !missing.contains(value.data, value.from, value.to)) {
            out.write(1 - missingMark);
            (value.jsonNumber ? jsonNumbers : encoder).encode(value.data, value.from, value.to, out);
        } else {
            out.write(missingMark);
        }
    }
}
