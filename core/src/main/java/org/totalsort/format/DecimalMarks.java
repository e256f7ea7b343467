package org.totalsort.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.totalsort.bytes.Words;
import org.totalsort.key.NumberEncoder;
import org.totalsort.key.ValueNotation;
import org.totalsort.model.Comparison;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Notation;

/** Takes the decimal mark from the first rows, so that {@code 1,234} can be read where {@code 5.5} stands beside it. */
final class DecimalMarks {
    private DecimalMarks() {}

    /**
     * Returns the schema with the mark that a value in the head proves. Without proof a point is taken as the decimal mark
     * where it is usual, unless a value has a comma that could be either. A later value that contradicts the mark is an
     * error, so a wrong choice is never silent.
     */
    static Schema settle(Inference found, Head head) {
        Schema schema = found.schema();
        if (schema.columns().get(0).notation().decimalMark() != ValueNotation.DecimalMark.UNDECIDED
                || schema.order().keys().stream().noneMatch(key -> key.comparison() == Comparison.NUMBER)) {
            return schema;
        }
        boolean anyComma = false;
        for (String number : numbers(found, head)) {
            Optional<Character> proven = NumberEncoder.provenMark(number);
            if (proven.isPresent()) {
                return withMark(schema, proven.get());
            }
            anyComma |= number.contains(",");
        }
        // Semicolons are the separator of places that write 1.234 for a thousand, so there a point proves nothing.
        return schema.dialect().valueSeparator() != ';' && !anyComma ? withMark(schema, '.') : schema;
    }

    private static Schema withMark(Schema schema, char mark) {
        Format format = schema.order().format();
        Notation notation = (format instanceof Format.Table table
                        ? table.notation()
                        : ((Format.JsonLines) format).notation())
                .withDecimalMark(mark);
        return new Schema(
                schema.order()
                        .withFormat(
                                format instanceof Format.Table table
                                        ? table.with(notation)
                                        : new Format.JsonLines(notation)),
                schema.dialect(),
                schema.columns().stream()
                        .map(column -> new Column(column.position(), ValueNotation.of(notation)))
                        .toList(),
                schema.header());
    }

    /** The values of number columns that hold a point or a comma. */
    private static List<String> numbers(Inference found, Head head) {
        List<Key> keys = found.schema().order().keys();
        Value[] values = Stream.generate(Value::new).limit(keys.size()).toArray(Value[]::new);
        ValueFinder finder = found.schema().newFinder();
        List<String> numbers = new ArrayList<>();
        found.forEachRecord(head, (from, to) -> {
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
}
