package org.totalsort.key;

import java.util.List;

/** What a column has shown of how its dates are to be read. */
public enum DateStyle {
    /** Each value must show its own order, except that dots mean day first. */
    UNDECIDED,
    /** Values of both orders were seen, so each must show its own. */
    MIXED,
    DAY_FIRST,
    MONTH_FIRST,
    /** A year of two digits comes first. */
    YEAR_FIRST,
    TIME_OF_DAY,
    EPOCH_SECONDS,
    EPOCH_MILLIS,
    EPOCH_MICROS,
    EPOCH_NANOS;

    /** Seconds take at most 11 digits until the year 5138, and each finer unit three more. */
    private static final int MOST_DIGITS_OF_SECONDS = 11;

    /** The unit of a count since 1970 that has this many digits. */
    static DateStyle ofEpoch(int digits) {
        int finer = Math.min(Math.max(digits - MOST_DIGITS_OF_SECONDS + 2, 0) / 3, 3);
        return List.of(EPOCH_SECONDS, EPOCH_MILLIS, EPOCH_MICROS, EPOCH_NANOS).get(finer);
    }

    /** How many digits of a count since 1970 lie below the second, or -1 if this is no such style. */
    int epochScale() {
        return switch (this) {
            case EPOCH_SECONDS -> 0;
            case EPOCH_MILLIS -> 3;
            case EPOCH_MICROS -> 6;
            case EPOCH_NANOS -> 9;
            default -> -1;
        };
    }
}
