package org.totalsort.format;

import java.nio.charset.Charset;
import java.util.BitSet;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Words;
import org.totalsort.codec.Charsets;

/**
 * What can make a separator, a quote or a line end plain data, other than quotes around it.
 *
 * @param escape the byte that makes the next one data, or {@link #NO_ESCAPE}
 * @param leads the bytes after which the next one is the second of a character, though it may look like ASCII
 */
record Escapes(int escape, BitSet leads) {
    static final int NO_ESCAPE = 0x100;
    static final Escapes NONE = new Escapes(NO_ESCAPE, new BitSet());

    /** No character set takes a lower byte as the second of a character. */
    private static final int LEAST_SECOND_BYTE = 0x30;

    private static final Map<Charset, BitSet> LEADS = new ConcurrentHashMap<>();

    static Escapes of(@Nullable Byte escape, @Nullable Charset charset) {
        return new Escapes(
                escape == null ? NO_ESCAPE : escape,
                charset == null ? NONE.leads : LEADS.computeIfAbsent(charset, Charsets::misleadingLeads));
    }

    /** Whether this byte makes the {@code next} one data. */
    boolean covers(byte value, byte next) {
        return value == escape || (leads.get(value & 0xff) && (next & 0xff) >= LEAST_SECOND_BYTE);
    }

    /** Whether the byte at {@code at} is data, given that the one at {@code from} is not covered by an earlier one. */
    boolean hides(byte[] data, int from, int at) {
        int start = at;
        while (start > from && covers(data[start - 1], data[start])) {
            start--;
        }
        return (at - start) % 2 == 1;
    }

    /** The first position from which on {@link #hides} can tell, without the bytes before {@code from}. */
    int firstCertain(byte[] data, int from, int to) {
        if (escape == NO_ESCAPE && leads.isEmpty()) {
            return from;
        }
        int at = from + 1;
        while (at < to && covers(data[at - 1], data[at])) {
            at++;
        }
        return Math.min(at, to);
    }

    /** The first position of either byte where it is not data, or {@code to}. */
    int indexOf(byte[] data, int from, int to, byte one, byte other) {
        int at = Words.indexOfEither(data, from, to, one, other);
        while (at < to && hides(data, from, at)) {
            at = Words.indexOfEither(data, at + 1, to, one, other);
        }
        return at;
    }

    /** The last such position, or {@code from - 1}. */
    int lastIndexOf(byte[] data, int from, int to, byte value) {
        int at = Words.lastIndexOf(data, from, to, value);
        while (at >= from && hides(data, from, at)) {
            at = Words.lastIndexOf(data, from, at, value);
        }
        return at;
    }

    /** The quote that closes the one at {@code opening}, or {@code to}. */
    int closingQuote(byte[] data, int opening, int to) {
        int at = indexOf(data, opening + 1, to, CsvFraming.QUOTE, CsvFraming.QUOTE);
        while (at + 1 < to && data[at + 1] == CsvFraming.QUOTE) {
            at = indexOf(data, at + 2, to, CsvFraming.QUOTE, CsvFraming.QUOTE);
        }
        return at;
    }
}
