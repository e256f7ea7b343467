package org.totalsort.model;

import org.jspecify.annotations.Nullable;

/**
 * Which records to look up. Values are written as they are in the records. Where the order has several keys, a value
 * gives the first of them or several in turn, set off by the format's separator or by tabs.
 */
public sealed interface Query {
    /**
     * The records whose key equals a value.
     *
     * @param value the value
     */
    record Equal(String value) implements Query {}

    /**
     * The records whose key starts with some text. The key must compare as text.
     *
     * @param text the text
     */
    record Prefix(String text) implements Query {}

    /**
     * The records between two values, in the direction of the order.
     *
     * @param from the first value that matches, or null to begin with the first record
     * @param to the first value that no longer matches, or null to end with the last record
     */
    record Range(@Nullable String from, @Nullable String to) implements Query {}
}
