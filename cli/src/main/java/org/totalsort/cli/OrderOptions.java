package org.totalsort.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.totalsort.codec.Compression;
import org.totalsort.format.KeyOrders;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Notation;
import org.totalsort.model.Order;
import org.totalsort.model.RawText;

/** Turns the options that describe records and keys into an {@link Order}. */
final class OrderOptions {
    static final Set<Flag> FLAGS = Flag.inGroups(Flag.Group.GNU_ORDER, Flag.Group.RECORDS);

    private static final List<String> SORT_WORDS =
            List.of("general-numeric", "human-numeric", "month", "numeric", "version");
    private static final String SORT_LETTERS = "ghMnV";

    private final Arguments arguments;

    private OrderOptions(Arguments arguments) {
        this.arguments = arguments;
    }

    /** With {@code --by}, the suffixes of {@code names} may give the format. */
    static Order parse(Arguments arguments, List<String> names) {
        return new OrderOptions(arguments).order(names);
    }

    /** Refuses keys that are not those of a parts directory. Without any, its own apply. */
    static void requireAlike(Arguments arguments, Order stored) {
        OrderOptions options = new OrderOptions(arguments);
        String letters = options.globalLetters();
        List<Key> keys = options.keys(letters);
        if ((!keys.isEmpty() || !letters.isEmpty())
                && !KeyOrders.areAlike(
                        stored, new Order(stored.format(), keys, stored.ties(), letters.contains("r")))) {
            throw Main.usage("the parts were sorted by other keys; leave the keys out, and their manifest gives them");
        }
    }

    private List<Key> keys(String letters) {
        List<Key> keys = new ArrayList<>();
        for (Arguments.Use use : arguments.uses()) {
            switch (use.flag()) {
                case KEY -> keys.add(KeySpec.ofFields(use.value(), letters));
                case KEY_BYTES -> keys.add(KeySpec.ofBytes(use.value(), letters));
                case BY -> keys.add(KeySpec.ofColumn(use.value(), letters));
                default -> {}
            }
        }
        if (keys.isEmpty() && !letters.replace("r", "").isEmpty()) {
            keys.add(KeySpec.ofFields("1", letters));
        }
        return keys;
    }

    private Order order(List<String> names) {
        String letters = globalLetters();
        List<Key> keys = keys(letters);
        if (arguments.has(Flag.BY) && letters.matches(".*[bghMnV].*")) {
            throw Main.usage(
                    "--by and -" + letters + " are incompatible; give the type in --by NAME:num, :date or :natural");
        }
        Order.Ties ties = arguments.has(Flag.UNIQUE)
                ? Order.Ties.UNIQUE
                : arguments.has(Flag.STABLE) || arguments.has(Flag.BY) ? Order.Ties.STABLE : Order.Ties.BY_RECORD;
        return new Order(format(names), keys, ties, letters.contains("r"));
    }

    private String globalLetters() {
        StringBuilder letters = new StringBuilder();
        for (Arguments.Use use : arguments.uses()) {
            if (use.flag().letter != Flag.NO_LETTER && KeySpec.MODIFIERS.indexOf(use.flag().letter) >= 0) {
                letters.append(use.flag().letter);
            } else if (use.flag() == Flag.SORT) {
                letters.append(sortLetter(use.value()));
            }
        }
        return letters.toString();
    }

    private static char sortLetter(String word) {
        for (int i = 0; i < SORT_WORDS.size() && !word.isEmpty(); i++) {
            if (SORT_WORDS.get(i).startsWith(word)) {
                return SORT_LETTERS.charAt(i);
            }
        }
        throw Main.usage("--sort=" + word + " is not supported; use " + String.join(", ", SORT_WORDS));
    }

    private Format format(List<String> names) {
        Flag[] linesOnly = {Flag.ZERO, Flag.HEADER_LINES, Flag.HEADER_PREFIX};
        arguments.exclude(Flag.RECORD_BYTES, linesOnly);
        arguments.exclude(Flag.RECORD_BYTES, Flag.FORMAT, Flag.SEPARATOR, Flag.BY);
        arguments.exclude(Flag.BY, linesOnly);
        for (Flag flag : List.of(Flag.DECIMAL_MARK, Flag.DATE_FORMAT, Flag.NULL_VALUE)) {
            if (arguments.has(flag) && !arguments.has(Flag.BY)) {
                throw Main.usage(flag.shown() + " needs --by");
            }
        }
        if (arguments.has(Flag.RECORD_BYTES)) {
            return Format.fixed(arguments.count(Flag.RECORD_BYTES, 1, 0));
        }
        String given = arguments.one(Flag.FORMAT);
        String name = given != null
                ? given.toLowerCase(Locale.ROOT)
                : arguments.has(Flag.BY) ? formatOfSuffix(names) : "lines";
        return switch (name) {
            case "lines" ->
                new Format.Lines(
                        arguments.has(Flag.ZERO),
                        separator(),
                        arguments.count(Flag.HEADER_LINES, 0, 0),
                        arguments.one(Flag.HEADER_PREFIX),
                        given != null);
            case "csv", "tsv" -> new Format.Table(name.equals("csv"), separator(), notation());
            case "jsonl" -> new Format.JsonLines(notation());
            case "sequence" -> new Format.Sequence();
            default -> throw Main.usage("--format takes lines, csv, tsv, jsonl or sequence; not '" + name + "'");
        };
    }

    private static String formatOfSuffix(List<String> names) {
        Set<String> formats = new TreeSet<>();
        for (String name : names) {
            String plain = Compression.withoutSuffix(name);
            switch (plain.substring(plain.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
                case "csv" -> formats.add("csv");
                case "tsv", "tab" -> formats.add("tsv");
                case "jsonl", "ndjson", "json" -> formats.add("jsonl");
                default -> {}
            }
        }
        if (formats.size() != 1) {
            throw Main.usage("--by cannot tell one format from the file names; give --format csv, tsv or jsonl");
        }
        return formats.iterator().next();
    }

    private Notation notation() {
        return new Notation(
                arguments.choice(Flag.DECIMAL_MARK, Map.of(".", '.', ",", ',')),
                arguments.one(Flag.DATE_FORMAT),
                arguments.all(Flag.NULL_VALUE));
    }

    private @Nullable Byte separator() {
        String value = arguments.one(Flag.SEPARATOR);
        if (value == null) {
            return null;
        }
        byte[] bytes = value.equals("\\0") ? new byte[1] : RawText.encode(value);
        if (bytes.length != 1) {
            throw Main.usage("-t takes one byte, not '" + value + "'; in bash a tab is $'\\t'");
        }
        return bytes[0];
    }
}
