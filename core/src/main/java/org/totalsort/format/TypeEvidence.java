package org.totalsort.format;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.totalsort.key.DateEvidence;
import org.totalsort.key.MissingValues;
import org.totalsort.key.NumberEvidence;
import org.totalsort.key.ValueNotation;
import org.totalsort.model.Comparison;
import org.totalsort.model.Key;

/**
 * Gathers what the first records show of each key's type and notation. A later value that contradicts the result is an
 * error, so a wrong choice is never silent.
 */
public final class TypeEvidence {
    private final Schema schema;
    private final List<OfKey> keys;
    private boolean sawAll = true;

    /** The keys of the schema may still be without a type. */
    public TypeEvidence(Schema schema) {
        this.schema = schema;
        keys = IntStream.range(0, schema.columns().size())
                .mapToObj(key -> new OfKey(
                        schema.keys().get(key), schema.columns().get(key).notation()))
                .toList();
    }

    static Key inferredAs(Key key, Comparison type) {
        return key.as(type)
                .with(
                        type == Comparison.NUMBER || type == Comparison.DATE
                                ? Key.Filter.KEEP_SPELLING
                                : Key.Filter.TRIM);
    }

    /** Takes the records of a head. Taking one again changes nothing. */
    public void add(Inference found, Head head) {
        Value[] values = Stream.generate(Value::new).limit(keys.size()).toArray(Value[]::new);
        ValueFinder finder = schema.tolerating().newFinder();
        found.forEachRecord(head, wantsRecords() ? Integer.MAX_VALUE : 0, (from, to) -> {
            if (wantsRecords()) {
                finder.find(head.data(), from, to, values);
                for (int key = 0; key < values.length; key++) {
                    keys.get(key).add(values[key]);
                }
            }
        });
    }

    /** Notes that some records will not be shown. */
    public void missRecords() {
        sawAll = false;
    }

    /** Whether any record could still change the result. */
    public boolean wantsRecords() {
        for (OfKey key : keys) {
            if (key.mayBeNumber() || key.mayBeDate()) {
                return true;
            }
        }
        return false;
    }

    /** Whether a key has had no value yet, or values that would be refused unless another one settles how to read them. */
    public boolean isOpen() {
        return keys.stream().anyMatch(OfKey::isOpen);
    }

    /** The schema with its types and notations settled. */
    public Schema settle() {
        if (keys.isEmpty()) {
            return schema;
        }
        return schema.withOrder(
                        schema.order().withKeys(keys.stream().map(OfKey::typed).toList()))
                .withNotations((key, given) -> keys.get(key).notation());
    }

    private final class OfKey {
        private final Key key;
        private final ValueNotation given;
        private final MissingValues missing;
        private final NumberEvidence numbers = new NumberEvidence();
        private final DateEvidence dates;
        private boolean anyValue;

        OfKey(Key key, ValueNotation given) {
            this.key = key;
            this.given = given;
            missing = new MissingValues(given.nullValues(), true);
            dates = new DateEvidence(given, schema.order().locale());
        }

        boolean mayBeNumber() {
            return key.comparison() == Comparison.NUMBER
                    || (key.comparison() == Comparison.INFERRED && numbers.areAllNumbers());
        }

        boolean mayBeDate() {
            return key.comparison() == Comparison.DATE
                    || (key.comparison() == Comparison.INFERRED && dates.areAllDates());
        }

        void add(Value value) {
            value.trimFigure();
            if (missing.contains(value.data, value.from, value.to)) {
                return;
            }
            if (mayBeNumber() && !value.jsonNumber) {
                numbers.add(value.data, value.from, value.to);
            }
            if (mayBeDate()) {
                dates.add(value.data, value.from, value.to);
            }
            anyValue = true;
        }

        boolean isOpen() {
            if (mayBeNumber()) {
                return !anyValue || (numbers.isOpen() && mark() == ValueNotation.DecimalMark.UNDECIDED);
            }
            return mayBeDate() && (!anyValue || dates.isOpen());
        }

        Key typed() {
            if (key.comparison() != Comparison.INFERRED) {
                return key;
            }
            if (!anyValue) {
                return inferredAs(key, sawAll ? Comparison.TEXT : Comparison.NUMBER);
            }
            // Under a pattern such as ddMMyyyy, what looks like a number is a date.
            boolean byPattern = dates.followsPattern() && mayBeDate();
            return inferredAs(
                    key,
                    mayBeNumber() && !byPattern ? Comparison.NUMBER : mayBeDate() ? Comparison.DATE : Comparison.TEXT);
        }

        ValueNotation notation() {
            Comparison type = typed().comparison();
            if (type == Comparison.NUMBER) {
                return given.with(mark())
                        .with(numbers.unit().isEmpty() ? given.unit() : numbers.unit(), given.dateStyle());
            }
            return type == Comparison.DATE ? given.with(given.unit(), dates.style()) : given;
        }

        /** Without proof in this column or another, a point is taken as the decimal mark where that is usual. */
        private ValueNotation.DecimalMark mark() {
            // Semicolons are the separator of places that write 1.234 for a thousand.
            boolean usual = schema.dialect().valueSeparator() != ';' && !numbers.doubtsPoint();
            return Stream.concat(
                            Stream.of(given.decimalMark(), numbers.provenMark()),
                            keys.stream().filter(OfKey::mayBeNumber).map(other -> other.numbers.provenMark()))
                    .filter(mark -> mark != ValueNotation.DecimalMark.UNDECIDED)
                    .findFirst()
                    .orElse(usual ? ValueNotation.DecimalMark.POINT : ValueNotation.DecimalMark.UNDECIDED);
        }
    }
}
