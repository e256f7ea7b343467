package org.totalsort.key;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Where the parts of a time of day lie in all values of one {@linkplain Shapes shape}. Each is a {@link DateFields#field}.
 *
 * @param fraction the fraction of the last part that the value has
 * @param half 0 for the morning, 12 for the afternoon, and -1 on a clock of 24 hours
 * @param offsetSign 1 or -1
 * @param zone the zone that the value names, or null
 */
record TimeFields(
        int hour,
        int minute,
        int second,
        int fraction,
        int half,
        int offsetSign,
        int offsetHours,
        int offsetMinutes,
        @Nullable ZoneId zone) {
    static final int NANO_DIGITS = 9;
    static final int NANOS_PER_SECOND = 1_000_000_000;

    /** The whole seconds since 1970 on that day. A leap second counts as the first of the next minute. */
    long epochSecond(long epochDay, byte[] data, int from) {
        int hours = DateFields.number(data, from, hour);
        int minutes = DateFields.number(data, from, minute);
        int seconds = DateFields.number(data, from, second);
        // ISO 8601 allows 24:00 and a leap second.
        if (hours * 60 + minutes > 24 * 60 || minutes > 59 || seconds > 60 || (half >= 0 && hours > 12)) {
            throw new DateTimeException("no such time");
        }
        long local = epochDay * 86_400 + (half >= 0 ? hours % 12 + half : hours) * 3600L + minutes * 60L + seconds;
        return local - offset(local, data, from);
    }

    private long offset(long local, byte[] data, int from) {
        int hours = DateFields.number(data, from, offsetHours);
        int minutes = DateFields.number(data, from, offsetMinutes);
        if (hours > 23 || minutes > 59) {
            throw new DateTimeException("no such offset");
        }
        if (zone == null) {
            return offsetSign * (hours * 3600L + minutes * 60L);
        }
        ZoneOffset offset = zone instanceof ZoneOffset fixed
                ? fixed
                : zone.getRules().getOffset(LocalDateTime.ofEpochSecond(local, 0, ZoneOffset.UTC));
        return offset.getTotalSeconds();
    }

    boolean isLeapSecond(byte[] data, int from) {
        return second != 0 && data[from + DateFields.offsetOf(second)] == '6';
    }

    /** The fraction, which is more than a second where it is that of a minute or an hour. */
    long nanos(byte[] data, int from) {
        int digits = Math.min(DateFields.digitsOf(fraction), NANO_DIGITS);
        long nanos = DateFields.number(data, from, DateFields.field(DateFields.offsetOf(fraction), digits));
        for (; digits < NANO_DIGITS && nanos != 0; digits++) {
            nanos *= 10;
        }
        return nanos * (second != 0 ? 1 : minute != 0 ? 60 : 3600);
    }
}
