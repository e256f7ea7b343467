package org.totalsort.format;

import java.util.ArrayList;
import java.util.List;
import org.totalsort.key.BadValueException;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Printable;
import org.totalsort.model.Selector;

/** Says what is wrong with a value, and which options lead past it. */
final class ValueErrors {
    private ValueErrors() {}

    static String describe(Key key, Value value, BadValueException cause) {
        String place = key.selector() instanceof Selector.Column column
                ? "column '" + column.name() + "'"
                : key.selector() instanceof Selector.Fields fields ? nameOf(fields) : "the key";
        return place + ": '" + value.excerpt() + "' " + cause.getMessage();
    }

    private static String nameOf(Selector.Fields fields) {
        int first = fields.start().field();
        Selector.Position end = fields.end();
        return end == null || end.field() > first
                ? "fields " + first + " to " + (end == null ? "the last" : end.field())
                : "field " + first;
    }

    static String inRecord(Format format, Key key, Value value, BadValueException cause) {
        List<String> ways = new ArrayList<>();
        if (!cause.remedy().isEmpty()) {
            ways.add(cause.remedy());
        }
        if (key.filters().contains(Key.Filter.KEEP_SPELLING) && key.selector() instanceof Selector.Column column) {
            String asText = column.name() + ":text" + (key.descending() ? ":desc" : "");
            ways.add("--by " + Printable.shellWord(asText) + " if the column is not what its first values suggest");
        }
        if (format instanceof Format.Lines lines && (cause.remedy().isEmpty() || lines.preset() != null)) {
            ways.add("--header-lines N if the first N lines are a header");
            if (lines.preset() == null && lines.recordStart() == null) {
                ways.add("--record-start REGEX if the line belongs to the one above it");
            }
        }
        if (format.preset() == null
                && cause.remedy().isEmpty()
                && value.excerpt().equals(value.text())) {
            ways.add("--null-value " + Printable.shellWord(value.text()) + " if that means no value");
        }
        if (cause.remedy().isEmpty()) {
            ways.add("--rejects FILE to have a sort set such records aside");
        }
        return describe(key, value, cause) + "; give " + String.join("; or ", ways);
    }
}
