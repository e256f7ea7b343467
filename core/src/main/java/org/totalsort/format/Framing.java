package org.totalsort.format;

import org.totalsort.bytes.Items;

/** Where records begin and end. Implementations are immutable. */
public sealed interface Framing permits LineFraming, EntryFraming, FixedFraming, CsvFraming {
    int UNKNOWN = -1;
    int NO_TERMINATOR = -1;

    /** The byte after each record, or {@link #NO_TERMINATOR}. */
    int terminator();

    default int terminatorBytes() {
        return terminator() == NO_TERMINATOR ? 0 : 1;
    }

    /** Whether a terminator inside quotes is data. */
    default boolean hasQuoting() {
        return false;
    }

    /** Records start only at multiples of this. */
    default int alignment() {
        return 1;
    }

    /**
     * Adds the records at {@code from..to}, without their terminators, until {@code records} holds {@code limit}, and
     * returns where the next one starts. The last record may lack its terminator.
     *
     * @throws MalformedException if the range does not hold whole records
     */
    int scan(byte[] data, int from, int to, int limit, Items records);

    /** The last position up to {@code to} where a record starts, given that one starts at {@code from}. */
    int lastStart(byte[] data, int from, int to);

    /**
     * Like {@link #lastStart}, for an aligned {@code from} that may lie inside a record. Returns {@link #UNKNOWN} if only
     * earlier bytes can tell.
     */
    int lastStartWithin(byte[] data, int from, int to, int longestRecord);

    /** Starts to follow one record from its first byte. */
    EndSearch newEndSearch();

    /** Follows one record piece by piece, so that it need not be held until it is known to end well. */
    interface EndSearch {
        /**
         * Takes the record's next bytes, and returns whether it ends in them.
         *
         * @throws MalformedException if it cannot end well any more
         */
        boolean endsIn(byte[] data, int from, int to);

        /** Throws {@link MalformedException} if the input must not end here. */
        default void endOfInput() {}
    }
}
