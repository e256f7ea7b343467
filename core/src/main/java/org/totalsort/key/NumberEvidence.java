package org.totalsort.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashSet;
import java.util.Set;
import org.totalsort.bytes.Buffer;

/** What some values of a column show of it as numbers. */
public final class NumberEvidence {
    private final Set<String> shapes = new HashSet<>();
    private final Buffer scratch = new Buffer();
    private boolean allNumbers = true;
    private ValueNotation.DecimalMark proven = ValueNotation.DecimalMark.UNDECIDED;
    private boolean anyAmbiguous;
    private boolean pointInDoubt;
    private String unit = "";

    /** Takes a value that is not missing. */
    public void add(byte[] data, int from, int to) {
        scratch.clear();
        if (NumberEncoder.encodePlain(data, from, to, proven.character(), scratch)) {
            return;
        }
        String text = new String(data, from, to - from, UTF_8);
        if (!shapes.add(shapeOf(text))) {
            return;
        }
        SpelledNumber number = SpelledNumber.of(text);
        String point = number == null ? null : number.plain('.');
        String comma = number == null ? null : number.plain(',');
        if (number == null || (number.digits() != null && point == null && comma == null)) {
            allNumbers = false;
            return;
        }
        unit = unit.isEmpty() ? number.unit() : unit;
        if ((point == null) != (comma == null) && proven == ValueNotation.DecimalMark.UNDECIDED) {
            proven = point == null ? ValueNotation.DecimalMark.COMMA : ValueNotation.DecimalMark.POINT;
        } else if (point != null && comma != null && !point.equals(comma)) {
            anyAmbiguous = true;
            // Money seldom has three decimals.
            pointInDoubt |= text.contains(",")
                    || !(number.unit().isEmpty() || number.unit().equals("%"));
        }
    }

    /** The first digit alone tells zero from the others. */
    private static String shapeOf(String text) {
        char[] shape = text.toCharArray();
        boolean first = true;
        for (int at = 0; at < shape.length; at++) {
            if (Ascii.isDigit(shape[at])) {
                shape[at] = first && shape[at] == '0' ? '0' : '1';
                first = false;
            }
        }
        return new String(shape);
    }

    public boolean areAllNumbers() {
        return allNumbers;
    }

    /** The mark of the first value that can be read only one way. */
    public ValueNotation.DecimalMark provenMark() {
        return proven;
    }

    /** Whether a value could have either mark, and none has shown which. */
    public boolean isOpen() {
        return anyAmbiguous && proven == ValueNotation.DecimalMark.UNDECIDED;
    }

    /** Whether a value speaks against taking the usual point without proof. */
    public boolean doubtsPoint() {
        return pointInDoubt;
    }

    /** The first currency sign or percent, or nothing. */
    public String unit() {
        return unit;
    }
}
