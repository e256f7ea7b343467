package org.totalsort.key;

import java.time.DateTimeException;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;

/** What some values of a column show of it as dates. */
public final class DateEvidence {
    private final ValueNotation notation;
    private final @Nullable Locale locale;
    private final Set<DateStyle> orders = EnumSet.copyOf(DateFields.ORDERS);
    private final boolean followsPattern;
    private final Buffer scratch = new Buffer();
    private @Nullable DateSpellings spellings;
    private @Nullable DateEncoder byPattern;
    private boolean allDates = true;
    private boolean anyUnordered;
    private boolean allDotted = true;
    private boolean anyDay;
    private boolean anyTimeAlone;
    private int epochDigits;

    public DateEvidence(ValueNotation notation, @Nullable Locale locale) {
        this.notation = notation;
        this.locale = locale;
        followsPattern = notation.datePattern() != null && DatePattern.orderOf(notation.datePattern()) == null;
    }

    /** Whether values are dates only if they match a given pattern. */
    public boolean followsPattern() {
        return followsPattern;
    }

    /** Takes a value that is not missing. */
    public void add(byte[] data, int from, int to) {

        if (followsPattern) {
            allDates &= matchesPattern(data, from, to);
        } else if (!mayBeSpelledDate(data, from, to) || !isSpelledDate(data, from, to)) {
            int digits = DateEncoder.wholeDigits(data, from, to);
            epochDigits = digits < DateEncoder.LEAST_EPOCH_DIGITS ? epochDigits : Math.max(epochDigits, digits);
            allDates &= digits >= DateEncoder.LEAST_EPOCH_DIGITS;
        }
    }

    /** Spares most text and small numbers the patterns, which take milliseconds to compile. */
    private static boolean mayBeSpelledDate(byte[] data, int from, int to) {
        int digits = DateEncoder.wholeDigits(data, from, to);
        return (digits == 0 || digits > 3 || to - from > digits + 4)
                && IntStream.range(from, to).anyMatch(at -> Ascii.isDigit(data[at]));
    }

    private boolean matchesPattern(byte[] data, int from, int to) {
        byPattern = byPattern == null ? new DateEncoder(notation, locale) : byPattern;
        try {
            scratch.clear();
            byPattern.encode(data, from, to, scratch);
            return true;
        } catch (BadValueException e) {
            return false;
        }
    }

    private boolean isSpelledDate(byte[] data, int from, int to) {
        spellings = spellings == null ? new DateSpellings(locale, false) : spellings;
        try {
            DateFields fields = spellings.fieldsOf(data, from, to);
            if (fields == null) {
                return false;
            }
            fields.time().epochSecond(0, data, from);
            if (fields.kind() == DateFields.Kind.UNORDERED) {
                return narrowOrders(fields, data, from);
            }
            if (fields.doubt() == null) {
                fields.epochDay(data, from, DateStyle.UNDECIDED);
            }
            anyTimeAlone |= fields.kind() == DateFields.Kind.TIME_OF_DAY;
            anyDay |= fields.kind() != DateFields.Kind.TIME_OF_DAY;
            return true;
        } catch (DateTimeException e) {
            return false;
        }
    }

    private boolean narrowOrders(DateFields fields, byte[] data, int from) {
        Set<DateStyle> fitting = EnumSet.noneOf(DateStyle.class);
        for (DateStyle order : DateFields.ORDERS) {
            if (fields.fits(order, data, from)) {
                fitting.add(order);
            }
        }
        if (!fitting.isEmpty()) {
            orders.retainAll(fitting);
            allDotted &= fields.isDotted(data, from);
            anyUnordered = true;
            anyDay = true;
        }
        return !fitting.isEmpty();
    }

    public boolean areAllDates() {
        return allDates && !(anyTimeAlone && anyDay);
    }

    /** Whether day and month may stand either way round, and no value has shown which. */
    public boolean isOpen() {
        return anyUnordered && notation.datePattern() == null && style() == DateStyle.UNDECIDED;
    }

    public DateStyle style() {
        if (!anyUnordered) {
            return epochDigits > 0
                    ? DateStyle.ofEpoch(epochDigits)
                    : anyTimeAlone && !anyDay ? DateStyle.TIME_OF_DAY : DateStyle.UNDECIDED;
        }
        if (orders.size() <= 1) {
            return orders.stream().findAny().orElse(DateStyle.MIXED);
        }
        return allDotted && orders.contains(DateStyle.DAY_FIRST) ? DateStyle.DAY_FIRST : DateStyle.UNDECIDED;
    }
}
