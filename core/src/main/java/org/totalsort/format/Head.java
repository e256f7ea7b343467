package org.totalsort.format;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;
import org.totalsort.key.Ascii;

/**
 * The first bytes of an input, in which its header is looked for.
 *
 * @param data a padded array
 * @param length how much of it is filled
 * @param complete whether the input has no more
 * @param marked whether a byte order mark is known to be no data, even among lines of any bytes
 */
public record Head(byte[] data, int length, boolean complete, boolean marked) {
    static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};

    public static Head ofWhole(byte[] header) {
        return new Head(Buffer.of(header).array(), header.length, true, true);
    }

    /** Where the text begins, after any byte order mark. */
    public int textStart() {
        return startsWith(0, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
    }

    boolean startsWith(int at, byte[] prefix) {
        return length - at >= prefix.length && Arrays.equals(data, at, at + prefix.length, prefix, 0, prefix.length);
    }

    /** Whether there is nothing but line ends and blanks. */
    public boolean isBlank() {
        return IntStream.range(textStart(), length).allMatch(at -> data[at] == '\r' || Ascii.isBlank(data[at]));
    }

    /** Whether the line that holds this position ends in CR LF. */
    boolean hasCrLfAt(int position) {
        int lineEnd = Words.indexOf(data, position, length, (byte) '\n');
        return lineEnd > 0 && lineEnd < length && data[lineEnd - 1] == '\r';
    }
}
