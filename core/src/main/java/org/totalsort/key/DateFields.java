package org.totalsort.key;

import java.time.DateTimeException;
import java.time.LocalDate;

/**
 * Where the parts of a date lie in all values of one {@linkplain Shapes shape}. Each is its offset times 256 plus its
 * number of digits, and 0 if the value lacks it.
 *
 * @param monthByName the month, where it is spelled out; otherwise 0
 * @param eitherFirst whether day and month may stand either way round
 * @param half 0 for the morning, 12 for the afternoon, and -1 on a clock of 24 hours
 * @param offsetSign 1 or -1
 */
record DateFields(
        int year,
        int month,
        int monthByName,
        int day,
        boolean eitherFirst,
        int hour,
        int minute,
        int second,
        int fraction,
        int half,
        int offsetSign,
        int offsetHours,
        int offsetMinutes) {
    private static final int NANO_DIGITS = 9;

    static int field(int offset, int digits) {
        return offset << 8 | Math.min(digits, NANO_DIGITS);
    }

    /** Throws {@link BadValueException} if the value is ambiguous, and {@link DateTimeException} if it is no date. */
    long epochSecond(byte[] data, int from) {
        int hours = number(data, from, offsetHours);
        int minutes = number(data, from, offsetMinutes);
        if (hours > 23 || minutes > 59) {
            throw new DateTimeException("no such offset");
        }
        return epochDay(data, from) * 86_400 + secondOfDay(data, from) - offsetSign * (hours * 3600L + minutes * 60L);
    }

    private long epochDay(byte[] data, int from) {
        int months = monthByName > 0 ? monthByName : number(data, from, month);
        int days = number(data, from, day);
        if (!eitherFirst) {
            return LocalDate.of(number(data, from, year), months, days).toEpochDay();
        }
        if (days != months && Math.max(days, months) <= 12 && Math.min(days, months) >= 1) {
            char mark = (char) data[from + (day >>> 8) + (day & 0xff)];
            throw new BadValueException(
                    "is ambiguous; give --date-format d/M/yyyy or --date-format M/d/yyyy".replace('/', mark));
        }
        return LocalDate.of(number(data, from, year), Math.min(days, months), Math.max(days, months))
                .toEpochDay();
    }

    private long secondOfDay(byte[] data, int from) {
        int hours = number(data, from, hour);
        int minutes = number(data, from, minute);
        int seconds = number(data, from, second);
        // ISO 8601 allows 24:00 and a leap second.
        if (hours * 60 + minutes > 24 * 60 || minutes > 59 || seconds > 60 || (half >= 0 && hours > 12)) {
            throw new DateTimeException("no such time");
        }
        return (half >= 0 ? hours % 12 + half : hours) * 3600L + minutes * 60L + seconds;
    }

    int nano(byte[] data, int from) {
        int nanos = number(data, from, fraction);
        for (int digits = fraction & 0xff; digits < NANO_DIGITS && nanos != 0; digits++) {
            nanos *= 10;
        }
        return nanos;
    }

    private static int number(byte[] data, int from, int field) {
        int at = from + (field >>> 8);
        int digits = field & 0xff;
        if (digits == 2) {
            return (data[at] & 0x0f) * 10 + (data[at + 1] & 0x0f);
        }
        int value = 0;
        for (int i = 0; i < digits; i++) {
            value = value * 10 + (data[at + i] & 0x0f);
        }
        return value;
    }
}
