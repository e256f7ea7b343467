package org.totalsort.model;

import java.util.List;

/**
 * What the records are and which of two comes first, such as {@code Order.of(Format.lines(), Key.field(1)).unique()}.
 *
 * @param format the records
 * @param keys compared in turn; with none, the whole record is the key
 * @param ties what becomes of records whose keys are equal
 * @param reverse whether whole records compare in descending order, as the only key or to break ties
 */
public record Order(Format format, List<Key> keys, Ties ties, boolean reverse) {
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

    /** Returns this order with ties kept in input order. */
    public Order stable() {
        return new Order(format, keys, Ties.STABLE, reverse);
    }

    /** Returns this order with only the first record of each key kept. */
    public Order unique() {
        return new Order(format, keys, Ties.UNIQUE, reverse);
    }

    /** Returns this order with every key, and the whole record, in the opposite direction. */
    public Order reversed() {
        return new Order(format, keys.stream().map(Key::reversed).toList(), ties, !reverse);
    }

    /** Returns this order over another format. */
    public Order withFormat(Format other) {
        return new Order(other, keys, ties, reverse);
    }
}
