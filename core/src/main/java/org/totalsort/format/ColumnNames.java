package org.totalsort.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.totalsort.model.Key;
import org.totalsort.model.Printable;
import org.totalsort.model.Selector;

/** Matches the names that keys give to the names that an input has. */
final class ColumnNames {
    private static final int MOST_LISTED = 40;

    private ColumnNames() {}

    static List<String> of(List<Key> keys) {
        return keys.stream()
                .map(key -> ((Selector.Column) key.selector()).name())
                .toList();
    }

    /** Where {@code wanted} is in {@code known}: exactly, or else apart from letter case, spaces and underscores. */
    static List<Integer> find(String wanted, List<String> known) {
        List<Integer> exact = indexes(known, wanted::equals);
        String loose = loosen(wanted);
        return exact.isEmpty() ? indexes(known, name -> loosen(name).equals(loose)) : exact;
    }

    private static List<Integer> indexes(List<String> names, Predicate<String> test) {
        return IntStream.range(0, names.size())
                .filter(i -> test.test(names.get(i)))
                .boxed()
                .toList();
    }

    /** A header that is written as a comment has its mark before the first name. */
    static String loosen(String name) {
        StringBuilder loose = new StringBuilder();
        for (char character : Normalizer.normalize(name, Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .toCharArray()) {
            boolean mark = character == '#' && loose.isEmpty() && name.length() > 1;
            if (character > ' ' && character != '_' && !mark && !Character.isSpaceChar(character)) {
                loose.append(character);
            }
        }
        return loose.toString();
    }

    /** The number that a name is, or 0. */
    static int numberOf(String name) {
        return name.matches("[1-9]\\d{0,8}") ? Integer.parseInt(name) : 0;
    }

    static String unknown(String wanted, Collection<String> known) {
        String listed = known.stream()
                .limit(MOST_LISTED)
                .map(name -> Printable.excerpt(name.getBytes(UTF_8)))
                .collect(Collectors.joining(", "));
        String hint = wanted.contains(":") ? " (the types are text, num, date, natural and list=FILE)" : "";
        if (known.stream().anyMatch(name -> name.indexOf(0) >= 0)) {
            return "the input is not text; if it is UTF-16 without a byte order mark, give --encoding UTF-16LE or UTF-16BE";
        }
        return "there is no column '" + wanted + "'" + hint + "; the columns are: " + listed
                + (known.size() > MOST_LISTED ? ", ..." : "");
    }
}
