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
 */
public record Layout(boolean encoded, int keyLimit, boolean recordBreaksTies, boolean descending) {
    public static final int NO_LIMIT = Integer.MAX_VALUE;

    public boolean keyIsRecord() {
        return !encoded && keyLimit == NO_LIMIT;
    }

    /** Whether items that are equal over {@code extent} hold the same bytes. */
    public boolean coversRecord(Extent extent) {
        return keyIsRecord() || (recordBreaksTies && extent == Extent.KEY_AND_TIEBREAK);
    }

    /** Whether items that are equal over {@code extent} are already in order. */
    public boolean settles(Extent extent) {
        return coversRecord(extent) || !recordBreaksTies;
    }

    /** Turns the result of comparing bytes into the result of comparing places in the output. */
    public int direct(int comparison) {
        return descending ? -comparison : comparison;
    }
}
