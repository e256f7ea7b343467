package org.totalsort.model;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What the records are and which of two comes first, such as {@code Order.of(Format.lines(), Key.field(1)).unique()}.
 *
 * @param format the records
 * @param keys compared in turn; with none, the whole record is the key
 * @param ties what becomes of records whose keys are equal
 * @param reverse whether whole records compare in descending order, as the only key or to break ties
 * @param locale the language in whose order text compares and whose month names dates have, or null for code points
 * @param groupKeys how many of the first keys name a group, which the others then order; 0 for no groups
 */
public record Order(
        Format format,
        List<Key> keys,
        Ties ties,
        boolean reverse,
        @Nullable Locale locale,
        int groupKeys) {
    /** What becomes of records whose keys are equal. */
    public enum Ties {
        /** The whole record decides, as in GNU sort. */
        BY_RECORD,
        /** They keep their input order. */
        STABLE,
        /** Only the first in input order is kept. */
        UNIQUE
    }

    /** Copies the keys. Whether they suit the format is checked when a job is built. */
    public Order {
        keys = List.copyOf(keys);
    }

    /** Creates an order in which text compares by its bytes. */
    public Order(Format format, List<Key> keys, Ties ties, boolean reverse) {
        this(format, keys, ties, reverse, null, 0);
    }

    /** Returns lines in the order of their bytes, as {@code LC_ALL=C sort} has them. */
    public static Order lines() {
        return of(Format.lines());
    }

    /** Returns an order by these keys. Ties between columns keep input order; other ties go by the whole record. */
    public static Order of(Format format, Key... keys) {
        return new Order(format, List.of(keys), hasColumns(format) ? Ties.STABLE : Ties.BY_RECORD, false);
    }

    private static boolean hasColumns(Format format) {
        return format instanceof Format.Table || format instanceof Format.JsonLines;
    }

    /** Returns whether records with equal keys are taken as one. */
    public boolean joinsEqualKeys() {
        return ties == Ties.UNIQUE || groupKeys > 0;
    }

    /** Returns this order with ties kept in input order. */
    public Order stable() {
        return new Order(format, keys, Ties.STABLE, reverse, locale, groupKeys);
    }

    /** Returns this order with only the first record of each key kept. */
    public Order unique() {
        return new Order(format, keys, Ties.UNIQUE, reverse, locale, groupKeys);
    }

    /** Returns this order with every key, and the whole record, in the opposite direction. */
    public Order reversed() {
        return new Order(format, keys.stream().map(Key::reversed).toList(), ties, !reverse, locale, groupKeys);
    }

    /** Returns this order over another format. */
    public Order withFormat(Format other) {
        return new Order(other, keys, ties, reverse, locale, groupKeys);
    }

    /** Returns this order by other keys. */
    public Order withKeys(List<Key> others) {
        return new Order(format, others, ties, reverse, locale, groupKeys);
    }

    /** Returns this order with text in a language's order, and dates with its month names. */
    public Order in(Locale language) {
        return new Order(format, keys, ties, reverse, language, groupKeys);
    }

    /**
     * Returns this order with its first keys naming a group. A group stays in one part, {@link #unique} keeps its first record,
     * and a count gives its size.
     */
    public Order groupedBy(int firstKeys) {
        return new Order(format, keys, ties, reverse, locale, firstKeys);
    }
}
