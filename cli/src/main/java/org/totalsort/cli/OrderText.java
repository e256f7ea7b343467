package org.totalsort.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.totalsort.model.Key;
import org.totalsort.model.Order;
import org.totalsort.model.Preset;
import org.totalsort.model.Printable;
import org.totalsort.model.Selector;

/** An order as the options that ask for it, with every type named. */
final class OrderText {
    private OrderText() {}

    static String of(Order order) {
        Preset preset = order.format().preset();
        List<String> words = new ArrayList<>(
                preset == null
                        ? order.keys().stream().map(OrderText::of).toList()
                        : List.of("--preset " + preset.name().toLowerCase(Locale.ROOT)));
        if (order.keys().isEmpty()) {
            words.add((order.format().isOpaque() ? "the records' own key" : "whole records")
                    + (order.reverse() ? " -r" : ""));
        }
        if (order.groupKeys() > 0) {
            words.add("--group-keys " + order.groupKeys());
        }
        if (order.locale() != null) {
            words.add("--locale " + order.locale().toLanguageTag());
        }
        if (order.ties() == Order.Ties.UNIQUE) {
            words.add("-u");
        }
        return Printable.of(String.join(" ", words));
    }

    private static String of(Key key) {
        String filters = (key.filters().contains(Key.Filter.DICTIONARY) ? "d" : "")
                + (key.filters().contains(Key.Filter.FOLD_CASE) ? "f" : "")
                + (key.filters().contains(Key.Filter.PRINTABLE) ? "i" : "");
        String type = switch (key.comparison()) {
            case TEXT -> key.isTyped() ? ":text" : "";
            case NUMERIC -> "n";
            case GENERAL_NUMERIC -> "g";
            case HUMAN_NUMERIC -> "h";
            case MONTH -> "M";
            case VERSION -> "V";
            case NUMBER -> ":num";
            default -> ":" + key.comparison().name().toLowerCase(Locale.ROOT);
        };
        String direction = !key.descending() ? "" : key.isTyped() ? ":desc" : "r";
        if (key.selector() instanceof Selector.Fields fields) {
            return "-k" + of(fields.start()) + (fields.end() == null ? "" : "," + of(fields.end())) + filters + type
                    + direction;
        }
        if (key.selector() instanceof Selector.Bytes bytes) {
            String letters = filters + type + direction;
            return "--key-bytes " + bytes.offset() + ":" + bytes.length() + (letters.isEmpty() ? "" : " -" + letters);
        }
        return "--by " + Printable.shellWord(((Selector.Column) key.selector()).name() + type + direction)
                + (filters.isEmpty() ? "" : " -" + filters);
    }

    private static String of(Selector.Position position) {
        return position.field()
                + (position.character() == 0 ? "" : "." + position.character())
                + (position.skipBlanks() ? "b" : "");
    }
}
