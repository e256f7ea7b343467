package org.totalsort.model;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * One sort key, such as {@code Key.field(2).as(Comparison.NUMERIC).reversed()}.
 *
 * @param selector the part of the record
 * @param comparison how its values compare
 * @param filters what is done to a value first
 * @param descending whether greater values come first
 * @param listed the values in their order, where they compare by a list
 */
public record Key(
        Selector selector, Comparison comparison, Set<Filter> filters, boolean descending, List<String> listed) {
    /** A change to a value before it is compared. The record itself is never changed. */
    public enum Filter {
        /** GNU sort's {@code -d}: keep only letters, digits and blanks. In columns these may be of any script. */
        DICTIONARY,
        /** GNU sort's {@code -f}: turn ASCII letters, and in columns all letters, to upper case. */
        FOLD_CASE,
        /** GNU sort's {@code -i}: keep only printable ASCII, and in columns all that is printable. */
        PRINTABLE,
        /** Drop the blanks around a value, unless they are quoted. A value that is then empty comes last. */
        TRIM,
        /** Where equal keys are joined, keep different spellings of a value apart, as an inferred type does. */
        KEEP_SPELLING
    }

    /** Copies the filters and the list. */
    public Key {
        filters = Set.copyOf(filters);
        listed = comparison == Comparison.LIST ? List.copyOf(listed) : List.of();
    }

    /** Creates a key that needs no list. */
    public Key(Selector selector, Comparison comparison, Set<Filter> filters, boolean descending) {
        this(selector, comparison, filters, descending, List.of());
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

    /**
     * Returns a column of a table by its name or number, or a dotted path in JSON, whose type is inferred. Empty and missing
     * values come last in both directions.
     */
    public static Key column(String name) {
        return of(new Selector.Column(name)).as(Comparison.INFERRED);
    }

    /** Returns whether values are read as those of a column are: they have a notation, and may be missing or wrong. */
    public boolean isTyped() {
        return selector instanceof Selector.Column
                || comparison == Comparison.NUMBER
                || comparison == Comparison.DATE
                || filters.contains(Filter.TRIM);
    }

    /** Returns this key over another part of the record. */
    public Key at(Selector other) {
        return new Key(other, comparison, filters, descending, listed);
    }

    /** Returns this key under another comparison. */
    public Key as(Comparison other) {
        return new Key(selector, other, filters, descending, listed);
    }

    /** Returns this key in the order of a list, such as the contigs of a genome. A value that it lacks is an error. */
    public Key inOrderOf(List<String> values) {
        return new Key(selector, Comparison.LIST, filters, descending, values).with(Filter.TRIM);
    }

    /** Returns this key with one more filter. */
    public Key with(Filter filter) {
        Set<Filter> more = EnumSet.of(filter);
        more.addAll(filters);
        return new Key(selector, comparison, more, descending, listed);
    }

    /** Returns this key in the opposite direction. */
    public Key reversed() {
        return new Key(selector, comparison, filters, !descending, listed);
    }
}
