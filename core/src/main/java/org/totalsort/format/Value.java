package org.totalsort.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;
import org.totalsort.key.Ascii;
import org.totalsort.model.Printable;

/** The bytes of one key in the record at hand. It is reused from record to record. */
public final class Value {
    /** Holds the bytes where they are not a plain range of the record. */
    final Buffer rewritten = new Buffer();

    byte[] data = rewritten.array();
    int from;
    int to;

    /** Whether this is a JSON number, which has a decimal point whatever the notation. */
    boolean jsonNumber;

    /** Whether it stood in quotes, so that blanks at its ends are its own. */
    boolean quoted;

    /** Whether it is only the start of the values that a query asks for, and so never a missing one. */
    boolean isBeginning;

    void set(byte[] data, int from, int to) {
        this.data = data;
        this.from = from;
        this.to = to;
    }

    void setRewritten() {
        set(rewritten.array(), 0, rewritten.length());
    }

    void setText(byte[] text) {
        rewritten.clear();
        rewritten.write(text);
        setRewritten();
    }

    /** Drops each {@code escape}, and in a quoted cell the first of two quotes, and keeps the byte after it. */
    void unescape(byte escape) {
        byte doubled = quoted ? CsvFraming.QUOTE : escape;
        if (Words.indexOfEither(data, from, to, escape, doubled) == to) {
            return;
        }
        rewritten.clear();
        for (int at = from, search = from; at < to; search = at + 1) {
            int dropped = Words.indexOfEither(data, search, to, escape, doubled);
            rewritten.append(data, at, dropped);
            at = dropped + 1;
        }
        setRewritten();
    }

    void setEmpty() {
        to = from;
    }

    /** Whether it is only digits, of which the first is no zero. */
    boolean isBareInteger() {
        return data[from] != '0' && Ascii.skipDigits(data, from, to) == to;
    }

    boolean isEmpty() {
        return from == to;
    }

    /** Drops the blanks at both ends, and quotes that blanks have kept from being seen as such. */
    void trim() {
        int start = from;
        from = Ascii.skipBlanks(data, from, to);
        while (to > from && (Ascii.isBlank(data[to - 1]) || data[to - 1] == '\r')) {
            to--;
        }
        if (from > start
                && !quoted
                && to - from > 1
                && data[from] == CsvFraming.QUOTE
                && Words.indexOf(data, from + 1, to, CsvFraming.QUOTE) == to - 1) {
            from++;
            to--;
        }
    }

    /** Trims what is to be a number or a date, and turns the wide digits of East Asian keyboards into plain ones. */
    void trimFigure() {
        trim();
        if (from < to && (data[from] | data[to - 1]) < 0 && Words.indexOf(data, from, to, (byte) 0xef) < to) {
            setText(Normalizer.normalize(text(), Normalizer.Form.NFKC).getBytes(UTF_8));
        }
    }

    String text() {
        return new String(data, from, to - from, UTF_8);
    }

    String excerpt() {
        return Printable.excerpt(data, from, to);
    }
}
