package org.totalsort.bytes;

/**
 * Where the key lies in an item, and how items compare.
 *
 * <p>An <em>item</em> is a record made ready for sorting: its encoded key followed by the record, or the record alone
 * where its own first bytes are the key. Items compare as unsigned bytes: by the key, and then by the record where that is the
 * <em>tiebreak</em>.
 *
 * @param encoded whether an encoded key precedes the record
 * @param keyLimit where there is no encoded key, the most leading bytes of a record that are its key
 * @param recordBreaksTies whether the record is the tiebreak; if not, equal keys keep their input order
 * @param descending whether greater items come first
 * @param grouped whether the {@link Extent#KEY} is only a group's: the encoded key up to its first zero. The rest of it then
 *     belongs to the tiebreak.
 */
public record Layout(boolean encoded, int keyLimit, boolean recordBreaksTies, boolean descending, boolean grouped) {
    public static final int NO_LIMIT = Integer.MAX_VALUE;

    public Layout(boolean encoded, int keyLimit, boolean recordBreaksTies, boolean descending) {
        this(encoded, keyLimit, recordBreaksTies, descending, false);
    }

    /** What items share that {@code -u} or a count takes as one. */
    public Extent identity() {
        return grouped ? Extent.KEY : Extent.KEY_AND_TIEBREAK;
    }

    public boolean keyIsRecord() {
        return !encoded && keyLimit == NO_LIMIT;
    }

    /** Whether items that are equal over {@code extent} hold the same bytes. */
    public boolean coversRecord(Extent extent) {
        return keyIsRecord() || (recordBreaksTies && extent == Extent.KEY_AND_TIEBREAK);
    }

    /** Whether items that are equal over {@code extent} are already in order. */
    public boolean settles(Extent extent) {
        return coversRecord(extent) || (!recordBreaksTies && !(grouped && extent == Extent.KEY));
    }

    /** Turns the result of comparing bytes into the result of comparing places in the output. */
    public int direct(int comparison) {
        return descending ? -comparison : comparison;
    }
}
