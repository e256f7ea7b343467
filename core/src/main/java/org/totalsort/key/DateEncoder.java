package org.totalsort.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.model.SortException;

/** Dates and time stamps as instants, to the nanosecond. A value without an offset is in UTC. */
final class DateEncoder implements KeyEncoder {
    /** Five bytes of seconds around this one span 17,000 years each way. */
    private static final long EPOCH_BIAS = 1L << 39;

    private static final int DATE_LENGTH = "2025-01-31".length();
    private static final int TIME_STAMP_LENGTH = "2025-01-31T23:59:59".length();

    private final @Nullable String pattern;
    private final @Nullable DateTimeFormatter formatter;

    DateEncoder(@Nullable String pattern) {
        this.pattern = pattern;
        this.formatter = pattern == null ? null : formatter(pattern);
    }

    private static DateTimeFormatter formatter(String pattern) {
        try {
            DateTimeFormatterBuilder builder =
                    new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(pattern);
            // Strict parsing refuses 31 February, but then "yyyy" needs an era.
            if (pattern.contains("y")) {
                builder.parseDefaulting(ChronoField.ERA, 1);
            } else if (!pattern.matches(".*[uY].*")) {
                // A leap year, so that every day and month is in it.
                builder.parseDefaulting(ChronoField.YEAR, 2000);
            }
            if (!pattern.matches(".*[dDw].*")) {
                builder.parseDefaulting(ChronoField.MONTH_OF_YEAR, 1).parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
            }
            return builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
        } catch (IllegalArgumentException e) {
            throw new SortException(SortException.Kind.OPTIONS, "--date-format " + pattern + ": " + e.getMessage(), e);
        }
    }

    @Override
    public void encode(byte[] data, int from, int to, Buffer out) {
        try {
            if (formatter != null || !encodeCommon(data, from, to, out)) {
                String text = new String(data, from, to - from, UTF_8);
                Instant instant = formatter == null ? DateSpellings.parse(text) : instant(formatter.parse(text));
                write(instant.getEpochSecond(), instant.getNano(), out);
            }
        } catch (DateTimeException e) {
            throw new BadValueException(
                    pattern == null
                            ? "is not a date; give its pattern with --date-format, or name it with --null-value"
                            : "does not match --date-format " + pattern
                                    + " (y is the year, M the month, d the day, H the hour, m the minute)");
        }
    }

    private static Instant instant(TemporalAccessor parsed) {
        LocalTime time = parsed.query(TemporalQueries.localTime());
        if (time == null && parsed.isSupported(ChronoField.HOUR_OF_AMPM)) {
            throw new DateTimeException("an hour from 1 to 12 needs AM or PM");
        }
        ZoneId zone = Objects.requireNonNullElse(parsed.query(TemporalQueries.zone()), ZoneOffset.UTC);
        return LocalDate.from(parsed)
                .atTime(Objects.requireNonNullElse(time, LocalTime.MIDNIGHT))
                .atZone(zone)
                .toInstant();
    }

    /** Reads RFC 3339, which machines write, without making a string. Returns false for any other spelling. */
    private static boolean encodeCommon(byte[] data, int from, int to, Buffer out) {
        boolean timed = has(data, from + DATE_LENGTH + 1, to, "00:00:00")
                && (data[from + DATE_LENGTH] == 'T' || data[from + DATE_LENGTH] == ' ');
        if (!has(data, from, to, "0000-00-00") || !(timed || to - from == DATE_LENGTH)) {
            return false;
        }
        int year = pair(data, from) * 100 + pair(data, from + 2);
        long seconds =
                LocalDate.of(year, pair(data, from + 5), pair(data, from + 8)).toEpochDay() * 86_400;
        int nanos = 0;
        if (timed && (pair(data, from + 11) == 24 || pair(data, from + 17) == 60)) {
            return false;
        }
        if (timed) {
            seconds += LocalTime.of(pair(data, from + 11), pair(data, from + 14), pair(data, from + 17))
                    .toSecondOfDay();
            int point = from + TIME_STAMP_LENGTH;
            int end = Decimals.endOfFraction(data, point, to);
            for (int at = point + 1; at <= point + 9; at++) {
                nanos = nanos * 10 + (at < end ? data[at] - '0' : 0);
            }
            if (to - end == 6 && (data[end] == '+' || data[end] == '-') && has(data, end + 1, to, "00:00")) {
                int offset = pair(data, end + 1) * 3600 + pair(data, end + 4) * 60;
                seconds += data[end] == '+' ? -offset : offset;
            } else if (end < to && !(to - end == 1 && data[end] == 'Z')) {
                return false;
            }
        }
        write(seconds, nanos, out);
        return true;
    }

    /** Whether the bytes follow {@code shape}, in which 0 is any digit. */
    private static boolean has(byte[] data, int at, int to, String shape) {
        boolean matches = to - at >= shape.length();
        for (int i = 0; matches && i < shape.length(); i++) {
            matches = shape.charAt(i) == '0' ? Ascii.isDigit(data[at + i]) : data[at + i] == shape.charAt(i);
        }
        return matches;
    }

    private static int pair(byte[] data, int at) {
        return (data[at] - '0') * 10 + data[at + 1] - '0';
    }

    private static void write(long seconds, int nanos, Buffer out) {
        if (Math.abs(seconds) >= EPOCH_BIAS) {
            throw new DateTimeException("out of range");
        }
        Decimals.writeBigEndian(seconds + EPOCH_BIAS, 5, out);
        Decimals.writeBigEndian(nanos, 4, out);
    }
}
