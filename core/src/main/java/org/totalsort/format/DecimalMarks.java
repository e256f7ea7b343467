package org.totalsort.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Words;
import org.totalsort.key.NumberEncoder;
import org.totalsort.model.Comparison;
import org.totalsort.model.Key;
import org.totalsort.model.Notation;

/** Takes the decimal mark from the first rows, so that {@code 1,234} can be read where {@code 5.5} stands beside it. */
final class DecimalMarks {
    private static final int MOST_ROWS = 2000;

    private DecimalMarks() {}

    /**
     * Returns the notation with the mark that a value in the head proves. Without proof a point is taken as the decimal
     * mark if {@code pointIsUsual}, unless a value has a comma that could be either. A later value that contradicts the
     * mark is an error, so a wrong choice is never silent.
     */
    static Notation settle(Notation notation, List<Key> keys, Dialect dialect, Head head, boolean pointIsUsual) {
        if (notation.decimalMark() != null || keys.stream().noneMatch(key -> key.comparison() == Comparison.NUMBER)) {
            return notation;
        }
        boolean anyComma = false;
        for (String number : numbers(keys, dialect, head)) {
            Optional<Character> proven = NumberEncoder.provenMark(number);
            if (proven.isPresent()) {
                return notation.withDecimalMark(proven.get());
            }
            anyComma |= number.contains(",");
        }
        return pointIsUsual && !anyComma ? notation.withDecimalMark('.') : notation;
    }

    /** The values of number columns that hold a point or a comma. */
    private static List<String> numbers(List<Key> keys, Dialect dialect, Head head) {
        Value[] values = Stream.generate(Value::new).limit(keys.size()).toArray(Value[]::new);
        ValueFinder finder = dialect.newFinder();
        List<String> numbers = new ArrayList<>();
        forEachRecord(dialect, head, (from, to) -> {
            finder.find(head.data(), from, to, values);
            for (int key = 0; key < values.length; key++) {
                Value value = values[key];
                if (keys.get(key).comparison() == Comparison.NUMBER
                        && !value.jsonNumber
                        && Words.indexOfEither(value.data, value.from, value.to, (byte) '.', (byte) ',') < value.to) {
                    numbers.add(value.text());
                }
            }
        });
        return numbers;
    }

    /** Visits the first whole records of the head, up to any that is malformed. */
    static void forEachRecord(Dialect dialect, Head head, BiConsumer<Integer, Integer> visitor) {
        int from = Math.min(dialect.headerLength(), head.length());
        int to = head.complete() ? head.length() : dialect.framing().lastStart(head.data(), from, head.length());
        Items record = new Items(Schema.PLAIN_RECORDS);
        try {
            for (int rows = 0; rows < MOST_ROWS && from < to; rows++) {
                record.clear();
                from = dialect.framing().scan(head.data(), from, to, 1, record);
                visitor.accept(record.starts()[0], record.ends()[0]);
            }
        } catch (MalformedException e) {
            // Reading the input reports it, with its line.
        }
    }
}
