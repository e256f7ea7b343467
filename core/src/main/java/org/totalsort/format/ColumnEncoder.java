package org.totalsort.format;

import java.util.Arrays;
import java.util.stream.Stream;
import org.totalsort.bytes.Buffer;
import org.totalsort.key.KeyEncoder;
import org.totalsort.key.ValueNotation;
import org.totalsort.model.Comparison;
import org.totalsort.model.Key;
import org.totalsort.model.RawText;

/** Encodes a column's value after a byte that puts missing values last, whichever way the key points. */
final class ColumnEncoder implements KeyEncoder {
    private final Value value;
    private final KeyEncoder encoder;
    private final KeyEncoder jsonNumbers;
    private final boolean typed;
    private final byte[][] nullValues;
    private final int missingMark;

    /** Each call is for the current content of {@code value}. */
    ColumnEncoder(Key key, ValueNotation notation, Value value) {
        this.value = value;
        encoder = KeyEncoder.of(key, notation);
        jsonNumbers = key.comparison() == Comparison.NUMBER
                ? KeyEncoder.of(key, notation.with(ValueNotation.DecimalMark.POINT))
                : encoder;
        typed = key.comparison() == Comparison.NUMBER || key.comparison() == Comparison.DATE;
        nullValues = Stream.concat(
                        notation.nullValues().stream(), typed ? Stream.of("null", "NULL", "\\N") : Stream.empty())
                .map(RawText::encode)
                .toArray(byte[][]::new);
        missingMark = key.descending() ? 0 : 1;
    }

    @Override
    public void encode(byte[] data, int from, int to, Buffer out) {
        if (typed) {
            value.trim();
        }
        if (isMissing()) {
            out.write(missingMark);
        } else {
            out.write(1 - missingMark);
            (value.jsonNumber ? jsonNumbers : encoder).encode(data, value.from, value.to, out);
        }
    }

    private boolean isMissing() {
        for (byte[] spelling : nullValues) {
            if (spelling.length == value.to - value.from
                    && spelling.length > 0
                    && spelling[0] == value.data[value.from]
                    && Arrays.equals(spelling, 0, spelling.length, value.data, value.from, value.to)) {
                return true;
            }
        }
        return value.isEmpty();
    }
}
