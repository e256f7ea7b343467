package org.totalsort.key;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where the parts of a date lie in all values of one {@linkplain Shapes shape}. Each is a {@link #field}, or 0 if the value
 * lacks it.
 *
 * @param month the month, the week, or the second of three numbers
 * @param monthByName the month, where it is spelled out; otherwise 0
 * @param day the day of the month, week or year, or the first of three numbers
 * @param doubt why values of this shape cannot be read without a pattern, or null
 */
record DateFields(
        Kind kind,
        int year,
        int month,
        int monthByName,
        int day,
        TimeFields time,
        @Nullable BadValueException doubt) {
    /** The orders in which three numbers can be a date. */
    static final List<DateStyle> ORDERS = List.of(DateStyle.DAY_FIRST, DateStyle.MONTH_FIRST, DateStyle.YEAR_FIRST);

    /** As in POSIX, a year of two digits is one of the hundred from this one on. */
    static final int FIRST_SHORT_YEAR = 1969;

    private static final int FIRST_LISTED_YEAR = 1960;

    /** The day since 1970 on which each month of eighty years starts. */
    private static final long[] MONTH_STARTS = IntStream.rangeClosed(0, 80 * 12)
            .mapToLong(month -> LocalDate.of(FIRST_LISTED_YEAR + month / 12, month % 12 + 1, 1)
                    .toEpochDay())
            .toArray();

    enum Kind {
        CALENDAR,
        /** Three numbers whose order the spelling leaves open. */
        UNORDERED,
        WEEK,
        ORDINAL,
        TIME_OF_DAY
    }

    static int field(int offset, int digits) {
        return offset << 16 | digits;
    }

    static int offsetOf(int field) {
        return field >>> 16;
    }

    static int digitsOf(int field) {
        return field & 0xffff;
    }

    /** Throws {@link BadValueException} if the value is ambiguous, and {@link DateTimeException} if it is no date. */
    long epochDay(byte[] data, int from, DateStyle style) {
        int months = monthByName > 0 ? monthByName : month == 0 ? 1 : number(data, from, month);
        int days = day == 0 ? 1 : number(data, from, day);
        return switch (kind) {
            case CALENDAR -> epochDay(year(data, from, year), months, days);
            case UNORDERED -> inOrder(orderOf(data, from, style), data, from);
            case WEEK -> ofWeek(year(data, from, year), months, days);
            case ORDINAL -> LocalDate.ofYearDay(year(data, from, year), days).toEpochDay();
            case TIME_OF_DAY -> 0;
        };
    }

    private static long ofWeek(int year, int week, int weekday) {
        LocalDate inFirstWeek = LocalDate.of(year, 1, 4);
        IsoFields.WEEK_OF_WEEK_BASED_YEAR
                .rangeRefinedBy(inFirstWeek)
                .checkValidValue(week, IsoFields.WEEK_OF_WEEK_BASED_YEAR);
        return inFirstWeek
                .plusWeeks(week - 1L)
                .with(ChronoField.DAY_OF_WEEK, weekday)
                .toEpochDay();
    }

    boolean isDotted(byte[] data, int from) {
        return separator(data, from) == '.';
    }

    private char separator(byte[] data, int from) {
        return (char) data[from + offsetOf(day) + digitsOf(day)];
    }

    /** Whether three numbers are a day, a month and a year in one of the {@link #ORDERS}. */
    boolean fits(DateStyle order, byte[] data, int from) {
        int months = number(data, from, order == DateStyle.MONTH_FIRST ? day : month);
        int days = number(data, from, dayIn(order));
        return months >= 1
                && months <= 12
                && days >= 1
                && days <= 31
                && (order != DateStyle.YEAR_FIRST || (digitsOf(day) == 2 && digitsOf(year) == 2));
    }

    private int dayIn(DateStyle order) {
        return order == DateStyle.DAY_FIRST ? day : order == DateStyle.MONTH_FIRST ? month : year;
    }

    private long inOrder(DateStyle order, byte[] data, int from) {
        return epochDay(
                year(data, from, order == DateStyle.YEAR_FIRST ? day : year),
                number(data, from, order == DateStyle.MONTH_FIRST ? day : month),
                number(data, from, dayIn(order)));
    }

    /** The JDK branches on the month and the leap year, which dates in no order mispredict. */
    private static long epochDay(int year, int month, int day) {
        int index = (year - FIRST_LISTED_YEAR) * 12 + month - 1;
        if (index >= 0
                && index < MONTH_STARTS.length - 1
                && month >= 1
                && month <= 12
                && day >= 1
                && MONTH_STARTS[index] + day <= MONTH_STARTS[index + 1]) {
            return MONTH_STARTS[index] + day - 1;
        }
        return LocalDate.of(year, month, day).toEpochDay();
    }

    private DateStyle orderOf(byte[] data, int from, DateStyle style) {
        DateStyle settled = style == DateStyle.UNDECIDED && isDotted(data, from) ? DateStyle.DAY_FIRST : style;
        boolean isOrder =
                settled == DateStyle.DAY_FIRST || settled == DateStyle.MONTH_FIRST || settled == DateStyle.YEAR_FIRST;
        if (isOrder && fits(settled, data, from)) {
            return settled;
        }
        List<DateStyle> fitting =
                ORDERS.stream().filter(order -> fits(order, data, from)).toList();
        if (fitting.isEmpty()) {
            throw new DateTimeException("no such day");
        }
        if (!isOrder
                && fitting.stream()
                                .map(order -> inOrder(order, data, from))
                                .distinct()
                                .count()
                        == 1) {
            return fitting.get(0);
        }
        String patterns = fitting.stream()
                .map(order -> "--date-format " + pattern(order, separator(data, from)))
                .collect(Collectors.joining(" or "));
        throw isOrder
                ? new BadValueException(
                        "is not in the order " + pattern(settled, separator(data, from)),
                        patterns + " if all values are in that one, or else --rejects FILE")
                : new BadValueException("is ambiguous", patterns);
    }

    private String pattern(DateStyle order, char separator) {
        String years = "y".repeat(digitsOf(year));
        return (order == DateStyle.YEAR_FIRST ? "yy/M/d" : (order == DateStyle.DAY_FIRST ? "d/M/" : "M/d/") + years)
                .replace('/', separator);
    }

    private static int year(byte[] data, int from, int field) {
        int year = number(data, from, field);
        if (digitsOf(field) == 2) {
            return FIRST_SHORT_YEAR + Math.floorMod(year - FIRST_SHORT_YEAR, 100);
        }
        return offsetOf(field) == 1 && data[from] == '-' ? -year : year;
    }

    static int number(byte[] data, int from, int field) {
        int at = from + offsetOf(field);
        int digits = digitsOf(field);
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
