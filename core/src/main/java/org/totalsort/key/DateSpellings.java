package org.totalsort.key;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the ways in which people write dates, as long as a value can mean only one. */
final class DateSpellings {
    private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? +)?";
    private static final String DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th)?";
    private static final String MONTH_NAME = "(?<month>[a-z]{3,9})\\.?";
    private static final String YEAR = "(?<year>\\d{4})";
    private static final String TIME = "(?:(?:t|,? +(?:at )?|:)(?<hour>\\d{1,2}?)"
            + "(?::?(?<minute>\\d\\d)(?::?(?<second>\\d\\d)(?:[.,](?<fraction>\\d+))?)?)?\\h*(?<half>[ap]m)?)?"
            + " *(?:z|utc|gmt)?(?<offset>[-+]\\d\\d(?::?\\d\\d)?)?(?: \\([a-z ]+\\))?";

    private static final Pattern EITHER_FIRST = spelling("(?<day>\\d{1,2})[-/.](?<month>\\d{1,2})[-/.]" + YEAR);
    private static final List<Pattern> SPELLINGS = List.of(
            spelling(YEAR + "[-/.](?<month>\\d{1,2})[-/.]" + DAY),
            spelling(YEAR + "(?<month>\\d\\d)(?<day>\\d\\d)"),
            EITHER_FIRST,
            spelling(DAY + "\\.?[-/ ]?" + MONTH_NAME + ",?[-/ ]?" + YEAR),
            spelling(MONTH_NAME + "[-/ ]+" + DAY + ",?[-/ ]+" + YEAR),
            spelling(YEAR + "[-/ ]" + MONTH_NAME + "[-/ ]" + DAY),
            Pattern.compile(WEEKDAY + MONTH_NAME + " +" + DAY + "(?= +\\d+:)" + TIME + " +" + YEAR));

    private static final Pattern YEAR_AND_MONTH = Pattern.compile("(\\d{4})(?:-(\\d\\d))?");
    private static final Pattern SHORT_YEAR = Pattern.compile("\\d{1,2}[-/.]\\w{1,3}[-/.]\\d\\d\\b.*");

    private static final Pattern NAMED_ZONE = Pattern.compile(".*\\d:\\d\\d(?: [ap]m)? [a-z]{2,4}t\\b.*");

    private DateSpellings() {}

    private static Pattern spelling(String date) {
        return Pattern.compile(WEEKDAY + date + TIME);
    }

    /** Throws {@link BadValueException} if the text is ambiguous, and {@link DateTimeException} if it is no date. */
    static Instant parse(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        for (Pattern spelling : SPELLINGS) {
            Matcher parts = spelling.matcher(lower);
            if (parts.matches()) {
                String offset = parts.group("offset");
                return date(parts)
                        .atStartOfDay()
                        .plus(timeOfDay(parts))
                        .toInstant(offset == null ? ZoneOffset.UTC : ZoneOffset.of(offset));
            }
        }
        if (SHORT_YEAR.matcher(lower).matches()) {
            throw new BadValueException("is ambiguous; give its pattern, such as --date-format d/M/yy");
        }
        if (NAMED_ZONE.matcher(lower).matches()) {
            throw new BadValueException(
                    "is ambiguous, since zones share their short names; give --date-format with z for the zone");
        }
        return rareIsoDate(text).atStartOfDay().toInstant(ZoneOffset.UTC);
    }

    private static LocalDate rareIsoDate(String text) {
        Matcher parts = YEAR_AND_MONTH.matcher(text);
        if (parts.matches()) {
            return LocalDate.of(number(parts.group(1)), parts.group(2) == null ? 1 : number(parts.group(2)), 1);
        }
        return LocalDate.parse(
                text, text.contains("W") ? DateTimeFormatter.ISO_WEEK_DATE : DateTimeFormatter.ISO_ORDINAL_DATE);
    }

    private static LocalDate date(Matcher parts) {
        int year = number(parts.group("year"));
        int month = month(parts.group("month"));
        int day = number(parts.group("day"));
        if (!parts.pattern().equals(EITHER_FIRST)) {
            return LocalDate.of(year, month, day);
        }
        if (day != month && Math.max(day, month) <= 12 && Math.min(day, month) >= 1) {
            String mark = parts.group().substring(parts.end("day"), parts.end("day") + 1);
            throw new BadValueException(
                    "is ambiguous; give --date-format d/M/yyyy or --date-format M/d/yyyy".replace("/", mark));
        }
        return LocalDate.of(year, Math.min(day, month), Math.max(day, month));
    }

    private static int month(String text) {
        if (Ascii.isDigit(text.charAt(0))) {
            return number(text);
        }
        for (Month month : Month.values()) {
            if (month.name().regionMatches(true, 0, text, 0, text.length())) {
                return month.getValue();
            }
        }
        throw new DateTimeException("no such month");
    }

    private static Duration timeOfDay(Matcher parts) {
        int hour = number(parts.group("hour"));
        int minute = number(parts.group("minute"));
        int second = number(parts.group("second"));
        String half = parts.group("half");
        // ISO 8601 allows 24:00 and a leap second.
        if (hour * 60 + minute > 24 * 60 || minute > 59 || second > 60 || (half != null && hour > 12)) {
            throw new DateTimeException("no such time");
        }
        if (half != null) {
            hour = hour % 12 + (half.equals("pm") ? 12 : 0);
        }
        String nanos = (Objects.toString(parts.group("fraction"), "") + "000000000").substring(0, 9);
        return Duration.ofSeconds(hour * 3600L + minute * 60L + second, number(nanos));
    }

    private static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}
