package org.totalsort.format;

import static java.nio.charset.StandardCharsets.UTF_8;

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

    /** Turns the inside of a quoted cell into its value. */
    void undoubleQuotes() {
        if (Words.indexOf(data, from, to, CsvFraming.QUOTE) == to) {
            return;
        }
        rewritten.clear();
        for (int at = from; at < to; ) {
            int quote = Words.indexOf(data, at, to, CsvFraming.QUOTE);
            rewritten.append(data, at, Math.min(quote + 1, to));
            at = quote + 2;
        }
        setRewritten();
    }

    void setEmpty() {
        to = from;
    }

    boolean isEmpty() {
        return from == to;
    }

    void trim() {
        from = Ascii.skipBlanks(data, from, to);
        while (to > from && Ascii.isBlank(data[to - 1])) {
            to--;
        }
    }

    String text() {
        return new String(data, from, to - from, UTF_8);
    }

    String excerpt() {
        return Printable.excerpt(data, from, to);
    }
}
