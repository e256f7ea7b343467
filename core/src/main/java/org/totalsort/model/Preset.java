package org.totalsort.model;

import java.util.List;

/** A genome format, with its header and its keys. Lines that are no features come last, in input order. */
public enum Preset {
    /** By contig, position and alleles, as {@code bcftools sort} does. */
    VCF,
    /** By contig, start and end. */
    BED,
    /** GFF and GTF, by contig and start. Ties keep their input order, and so a parent stays before its children. */
    GFF;

    /** Returns the order with contigs as a VCF's {@code ##contig} lines have them, or else by their bytes. */
    public Order order() {
        return order(Key.field(1).with(Key.Filter.TRIM));
    }

    /** Returns the order with contigs as they are listed. */
    public Order order(List<String> contigs) {
        return order(Key.field(1).inOrderOf(contigs));
    }

    private Order order(Key contig) {
        List<Key> keys = switch (this) {
            case VCF ->
                List.of(
                        contig,
                        position(2),
                        Key.field(4).as(Comparison.ALLELES),
                        Key.field(5).as(Comparison.ALLELES));
            case BED -> List.of(contig, position(2), position(3));
            case GFF -> List.of(contig, position(4));
        };
        Header header = new Header(
                0, this == BED ? List.of("#", "track ", "track\t", "browser ", "browser\t") : List.of("#"), true);
        Format.Conventions conventions = new Format.Conventions(header, Notation.INFERRED.withDecimalMark('.'), null);
        // Only BED may have spaces between its fields.
        Byte separator = this == BED ? null : Byte.valueOf((byte) '\t');
        return new Order(
                new Format.Lines(false, separator, false, conventions, null, this), keys, Order.Ties.STABLE, false);
    }

    private static Key position(int field) {
        return Key.field(field).as(Comparison.NUMBER);
    }
}
