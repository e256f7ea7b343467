package org.totalsort.model;

import java.util.List;
import java.util.stream.Stream;

/**
 * The lines that stay on top.
 *
 * @param lines how many leading lines do
 * @param prefixes further leading lines do if they start with one of these
 * @param named whether a table has a row that names its columns
 */
public record Header(int lines, List<String> prefixes, boolean named) {
    /** No lines for plain text. For a table, the row of names and whatever stands above it. */
    public static final Header USUAL = new Header(0, List.of(), true);

    /** A table that starts with its data. */
    public static final Header NONE = new Header(0, List.of(), false);

    /** Checks the count and the prefixes. */
    public Header {
        prefixes = List.copyOf(prefixes);
        Options.require(lines >= 0, "--header-lines cannot be negative");
        Options.require(!prefixes.contains(""), "--header-prefix cannot be empty");
    }

    /** Returns whether a count or a prefix says which lines are header. */
    public boolean isExplicit() {
        return lines > 0 || !prefixes.isEmpty();
    }

    /** Returns this header with {@code count} leading lines. */
    public Header withLines(int count) {
        return new Header(count, prefixes, named);
    }

    /** Returns this header with one more prefix. */
    public Header withPrefix(String prefix) {
        return new Header(
                lines, Stream.concat(prefixes.stream(), Stream.of(prefix)).toList(), named);
    }
}
