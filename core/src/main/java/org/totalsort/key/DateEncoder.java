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
import org.totalsort.bytes.Words;
import org.totalsort.model.SortException;

/** Dates and time stamps as instants, to the nanosecond. A value without an offset is in UTC. */
final class DateEncoder implements KeyEncoder {
    /** Five bytes of seconds around this one span 17,000 years each way. */
    private static final long EPOCH_BIAS = 1L << 39;

    private final Shapes<DateFields> shapes = new Shapes<>();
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
            DateFields fields = formatter == null ? fieldsOf(data, from, to) : null;
            if (fields != null) {
                write(fields.epochSecond(data, from), fields.nano(data, from), out);
            } else {
                String text = new String(data, from, to - from, UTF_8);
                Instant instant = formatter == null ? DateSpellings.parseRare(text) : instant(formatter.parse(text));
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

    private @Nullable DateFields fieldsOf(byte[] data, int from, int to) {
        DateFields fields = shapes.find(data, from, to);
        if (fields == null) {
            fields = DateSpellings.fieldsOf(new String(data, from, to - from, UTF_8));
            if (fields != null) {
                shapes.remember(fields);
            }
        }
        return fields;
    }

    private static void write(long seconds, int nanos, Buffer out) {
        if (Math.abs(seconds) >= EPOCH_BIAS) {
            throw new DateTimeException("out of range");
        }
        byte[] target = out.reserve(9);
        Words.store(target, out.length(), Long.reverseBytes((seconds + EPOCH_BIAS) << 24));
        // Most values are whole seconds, which take one byte more. A fraction starts with a greater one.
        Words.storeInt(target, out.length() + 5, nanos == 0 ? 0 : Integer.reverseBytes(nanos | 1 << 31));
        out.setLength(out.length() + (nanos == 0 ? 6 : 9));
    }
}
