package org.totalsort.model;

import java.util.EnumSet;
import java.util.Set;

/**
 * One sort key, such as {@code Key.field(2).as(Comparison.NUMERIC).reversed()}.
 *
 * @param selector the part of the record
 * @param comparison how its values compare
 * @param filters what is done to a value first
 * @param descending whether greater values come first
 */
public record Key(Selector selector, Comparison comparison, Set<Filter> filters, boolean descending) {
    /** A change to a value before it is compared. The record itself is never changed. */
    public enum Filter {
        /** GNU sort's {@code -d}: keep only letters, digits and blanks. */
        DICTIONARY,
        /** GNU sort's {@code -f}: turn ASCII letters to upper case. */
        FOLD_CASE,
        /** GNU sort's {@code -i}: keep only printable ASCII. */
        PRINTABLE
    }

    /** Copies the filters. */
    public Key {
        filters = Set.copyOf(filters);
    }

    /** Returns an ascending text key. */
    public static Key of(Selector selector) {
        return new Key(selector, Comparison.TEXT, Set.of(), false);
    }

    /** Returns the whole line as a key. */
    public static Key line() {
        return of(new Selector.Fields(new Selector.Position(1, 0, false), null));
    }

    /** Returns one field, counted from 1. */
    public static Key field(int field) {
        return fields(field, field);
    }

    /** Returns the fields {@code first} to {@code last} as one key. */
    public static Key fields(int first, int last) {
        return of(new Selector.Fields(new Selector.Position(first, 0, false), new Selector.Position(last, 0, false)));
    }

    /** Returns {@code length} bytes from {@code offset}. */
    public static Key bytes(int offset, int length) {
        return of(new Selector.Bytes(offset, length));
    }

    /** Returns a column of a table, or a dotted path in JSON. Empty and missing values come last in both directions. */
    public static Key column(String name) {
        return of(new Selector.Column(name));
    }

    /** Returns this key under another comparison. */
    public Key as(Comparison other) {
        return new Key(selector, other, filters, descending);
    }

    /** Returns this key with one more filter. */
    public Key with(Filter filter) {
        Set<Filter> more = EnumSet.of(filter);
        more.addAll(filters);
        return new Key(selector, comparison, more, descending);
    }

    /** Returns this key in the opposite direction. */
    public Key reversed() {
        return new Key(selector, comparison, filters, !descending);
    }
}
