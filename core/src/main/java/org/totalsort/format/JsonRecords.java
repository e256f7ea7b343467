package org.totalsort.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.key.Ascii;

/**
 * Feeds records to one long-lived parser, since making a parser costs a third as much as reading a record. The parser
 * never sees past the record at hand.
 */
final class JsonRecords extends InputStream {
    private final JsonFactory factory;
    private final Buffer rest = new Buffer();
    private @Nullable JsonParser parser;
    private byte[] data = new byte[0];
    private int at;
    private int end;

    JsonRecords(JsonFactory factory) {
        this.factory = factory;
    }

    /** Returns a parser that is about to read this record. It is reused only if {@link #finish} succeeds. */
    JsonParser start(byte[] record, int from, int to) throws IOException {
        data = record;
        at = from;
        end = to;
        JsonParser idle = parser;
        parser = null;
        return idle != null ? idle : factory.createParser(this);
    }

    /** Returns whether only white space follows the value that {@code used} has read. */
    boolean finish(JsonParser used) throws IOException {
        rest.clear();
        used.releaseBuffered(rest);
        if (!isSpace(rest.array(), 0, rest.length()) || !isSpace(data, at, end)) {
            return false;
        }
        parser = used;
        return true;
    }

    static boolean isSpace(byte[] bytes, int from, int to) {
        for (int i = from; i < to; i++) {
            if (!Ascii.isBlank(bytes[i]) && bytes[i] != '\r') {
                return false;
            }
        }
        return true;
    }

    /** A space follows the record, which ends a bare number without ending the input. */
    @Override
    public int read(byte[] target, int from, int length) {
        if (at > end) {
            return -1;
        }
        int count = Math.min(length, end - at);
        System.arraycopy(data, at, target, from, count);
        if (count < length) {
            target[from + count++] = ' ';
        }
        at += count;
        return count;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }
}
