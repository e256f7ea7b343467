package org.totalsort.format;

import org.totalsort.bytes.Items;
import org.totalsort.model.Limits;

/**
 * Rows as in RFC 4180: a line end inside a quoted field is data, and so is a quote inside an unquoted one.
 *
 * <p>Whether a position is inside quotes seems to depend on everything before it, but nearby quotes almost always tell.
 * An odd run of quotes after an ordinary byte either closes a field or is data, so what follows it is unquoted. One that
 * starts a field and is followed by an ordinary byte cannot close a field, so it opens one. Even runs change nothing.
 *
 * @param tolerant whether a quote that is not closed well is data, so that its row can be set aside alone
 */
record CsvFraming(int terminator, byte separator, Escapes escapes, boolean tolerant) implements Framing {
    static final byte QUOTE = '"';

    @Override
    public boolean hasQuoting() {
        return true;
    }

    @Override
    public int scan(byte[] data, int from, int to, int limit, Items records) {
        int at = from;
        for (int room = limit - records.count(); room > 0 && at < to; room--) {
            int end = rowEnd(data, at, to, true, true);
            records.add(at, end);
            at = end + 1;
        }
        return Math.min(at, to);
    }

    /** The terminator of the row that is unquoted at {@code from}, or {@code to}. */
    private int rowEnd(byte[] data, int from, int to, boolean startsField, boolean whole) {
        int at = escapes.indexOf(data, from, to, (byte) terminator, QUOTE);
        while (at < to && data[at] == QUOTE) {
            int next = at + 1;
            if (at == from ? startsField : data[at - 1] == separator && !escapes.hides(data, from, at - 1)) {
                int afterClosing = escapes.closingQuote(data, at, to) + 1;
                boolean closed = isClosed(data, afterClosing, to);
                // A stray quote is "closed" by the next field's opening one, which would silently join two rows.
                if (!closed && whole && !tolerant) {
                    throw unclosed(at, afterClosing <= to && data[afterClosing - 2] == '\\');
                }
                boolean mayClose = afterClosing > to && !whole;
                boolean opens =
                        !tolerant || ((closed || mayClose) && afterClosing - at <= Limits.QUOTED_BYTES_WITH_REJECTS);
                next = opens ? afterClosing : next;
            }
            at = escapes.indexOf(data, next, to, (byte) terminator, QUOTE);
        }
        return at;
    }

    private boolean isClosed(byte[] data, int afterClosing, int to) {
        int at = afterClosing;
        while (at < to && isPadding(data[at])) {
            at++;
        }
        return at == to || (at < to && endsField(data[at]));
    }

    static MalformedException unclosed(int opening, boolean afterBackslash) {
        return new MalformedException(
                "a quote opens here and is not closed at the end of its field; "
                        + (afterBackslash
                                ? "give --escape '\\' if a backslash makes a quote data"
                                : "write a quote in a field twice, or give --rejects FILE"),
                opening);
    }

    @Override
    public EndSearch newEndSearch() {
        return new CsvEndSearch(this);
    }

    private boolean endsField(byte value) {
        return value == separator || value == terminator;
    }

    boolean isPadding(byte value) {
        return (value == ' ' || value == '\t' || value == '\r') && !endsField(value);
    }

    @Override
    public int lastStart(byte[] data, int from, int to) {
        return lastStart(data, from, to, true, 0);
    }

    @Override
    public int lastStartWithin(byte[] data, int from, int to, int longestRecord) {
        return lastStart(data, escapes.firstCertain(data, from, to), to, false, longestRecord);
    }

    private int lastStart(byte[] data, int from, int to, boolean fromStartsRow, int longestRecord) {
        // No row starts after the last terminator, and no run of quotes crosses it.
        int end = escapes.lastIndexOf(data, from, to, (byte) terminator) + 1;
        boolean anyOddRun = false;
        int last = escapes.lastIndexOf(data, from, end, QUOTE);
        while (last >= from) {
            int first = last;
            while (first > from && data[first - 1] == QUOTE && !escapes.hides(data, from, first - 1)) {
                first--;
            }
            boolean odd = (last - first) % 2 == 0;
            anyOddRun |= odd;
            if (odd && first > from) {
                boolean startsField = endsField(data[first - 1]) && !escapes.hides(data, from, first - 1);
                if (!startsField || !(endsField(data[last + 1]) || isPadding(data[last + 1]))) {
                    int start = lastStartAfter(data, startsField ? first : last + 1, end, startsField);
                    if (start != UNKNOWN) {
                        return start;
                    }
                    end = escapes.lastIndexOf(data, from, first, (byte) terminator) + 1;
                }
            }
            last = escapes.lastIndexOf(data, from, Math.min(first, end), QUOTE);
        }
        if (fromStartsRow) {
            return anyOddRun ? Math.max(lastStartAfter(data, from, end, true), from) : end;
        }
        return !anyOddRun && end - from > longestRecord + 1L ? end : UNKNOWN;
    }

    private int lastStartAfter(byte[] data, int from, int to, boolean startsField) {
        int start = UNKNOWN;
        for (int end = rowEnd(data, from, to, startsField, false);
                end < to;
                end = rowEnd(data, start, to, true, false)) {
            start = end + 1;
        }
        return start;
    }
}
