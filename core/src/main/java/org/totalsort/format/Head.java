package org.totalsort.format;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;
import org.totalsort.codec.Charsets;
import org.totalsort.key.Ascii;
import org.totalsort.model.Format;
import org.totalsort.model.Header;
import org.totalsort.model.RawText;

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

    static final int TOO_SHORT = -1;

    public static Head ofWhole(byte[] header) {
        return new Head(Buffer.of(header).array(), header.length, true, true);
    }

    /** Where the text begins, after any byte order mark. */
    public int textStart() {
        return startsWith(0, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
    }

    public boolean startsWith(int at, byte[] prefix) {
        return length - at >= prefix.length && Arrays.equals(data, at, at + prefix.length, prefix, 0, prefix.length);
    }

    /** Where the lines end that a count and prefixes name, or {@link #TOO_SHORT}. */
    int endOf(Header header, Format format, byte terminator, boolean isText) {
        int end = isText ? textStart() : 0;
        for (int line = 0; end < length; line++) {
            if (line >= header.lines() && prefixLength(line == 0 ? textStart() : end, header, format) == 0) {
                break;
            }
            end = Math.min(Words.indexOf(data, end, length, terminator) + 1, length);
        }
        int longest = header.prefixes().stream()
                .mapToInt(prefix -> 4 * prefix.length())
                .max()
                .orElse(0);
        return complete || end + longest < length ? end : TOO_SHORT;
    }

    /** The length of the header's prefix that stands at a position, or 0. */
    int prefixLength(int at, Header header, Format format) {
        Charset charset = Charsets.ofRecords(format);
        for (String prefix : header.prefixes()) {
            byte[] bytes = charset == null ? RawText.encode(prefix) : prefix.getBytes(charset);
            if (startsWith(at, bytes)) {
                return bytes.length;
            }
        }
        return 0;
    }

    /** The bytes up to {@code end}, with the terminator that they may lack. */
    byte[] header(int end, int terminator) {
        int kept = Math.min(end, length);
        byte[] header = Arrays.copyOf(data, kept > textStart() && data[kept - 1] != terminator ? kept + 1 : kept);
        Arrays.fill(header, kept, header.length, (byte) terminator);
        return header;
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
