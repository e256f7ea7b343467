package org.totalsort.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.ToIntFunction;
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
            + "(?::?(?<minute>\\d\\d)(?::?(?<second>\\d\\d)(?:[.,](?<fraction>\\d*))?)?)?\\h*(?<half>[ap]m)?)?"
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

    private static final int LONGEST_TEXT = 1 << 16;

    private DateSpellings() {}

    private static Pattern spelling(String date) {
        return Pattern.compile(WEEKDAY + date + TIME);
    }

    /** Where the parts of a date lie in this text and in all of its shape, or null if it has none of the usual spellings. */
    static @Nullable DateFields fieldsOf(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        for (Pattern spelling : SPELLINGS) {
            Matcher parts = spelling.matcher(lower);
            if (lower.length() == text.length() && text.length() <= LONGEST_TEXT && parts.matches()) {
                return fields(text, parts);
            }
        }
        return null;
    }

    private static DateFields fields(String text, Matcher parts) {
        ToIntFunction<String> field = name -> parts.start(name) < 0
                ? 0
                : DateFields.field(
                        text.substring(0, parts.start(name)).getBytes(UTF_8).length,
                        parts.group(name).length());
        String month = parts.group("month");
        boolean named = !Ascii.isDigit(month.charAt(0));
        String half = parts.group("half");
        String offset = Objects.toString(parts.group("offset"), "");
        int offsetAt = field.applyAsInt("offset") >>> 8;
        return new DateFields(
                field.applyAsInt("year"),
                named ? 0 : field.applyAsInt("month"),
                named ? month(month) : 0,
                field.applyAsInt("day"),
                parts.pattern().equals(EITHER_FIRST),
                field.applyAsInt("hour"),
                field.applyAsInt("minute"),
                field.applyAsInt("second"),
                field.applyAsInt("fraction"),
                half == null ? -1 : half.equals("pm") ? 12 : 0,
                offset.startsWith("-") ? -1 : 1,
                offset.isEmpty() ? 0 : DateFields.field(offsetAt + 1, 2),
                offset.length() <= 3 ? 0 : DateFields.field(offsetAt + offset.length() - 2, 2));
    }

    /** Reads what has no {@link #fieldsOf fields}. Throws as {@link DateFields#epochSecond} does. */
    static Instant parseRare(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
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
            return LocalDate.of(
                    Integer.parseInt(parts.group(1)), parts.group(2) == null ? 1 : Integer.parseInt(parts.group(2)), 1);
        }
        return LocalDate.parse(
                text, text.contains("W") ? DateTimeFormatter.ISO_WEEK_DATE : DateTimeFormatter.ISO_ORDINAL_DATE);
    }

    private static int month(String text) {
        for (Month month : Month.values()) {
            if (month.name().regionMatches(true, 0, text, 0, text.length())) {
                return month.getValue();
            }
        }
        throw new DateTimeException("no such month");
    }
}
