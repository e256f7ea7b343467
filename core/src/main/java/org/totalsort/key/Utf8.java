package org.totalsort.key;

import java.nio.charset.Charset;
import java.util.Arrays;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;
import org.totalsort.model.RawText;

/** Text as UTF-8 that loses nothing: a lone surrogate takes the three bytes of its code point. */
public final class Utf8 {
    private Utf8() {}

    public static boolean isAscii(byte[] data, int from, int to) {
        for (int at = from; at < to; at += 8) {
            long high = Words.load(data, at) & 0x8080808080808080L;
            if (high != 0) {
                return at + Words.firstMatch(high) >= to;
            }
        }
        return true;
    }

    /** Bytes that are no text in the character set stay apart, as in {@link RawText}. */
    public static String decode(byte[] data, int from, int to, Charset charset) {
        String text = new String(data, from, to - from, charset);
        return text.indexOf('\ufffd') < 0 ? text : RawText.decode(Arrays.copyOfRange(data, from, to), charset);
    }

    public static void append(String text, Buffer out) {
        for (int at = 0; at < text.length(); ) {
            int codePoint = text.codePointAt(at);
            append(codePoint, out);
            at += Character.charCount(codePoint);
        }
    }

    public static void append(int codePoint, Buffer out) {
        int more = codePoint < 0x80 ? 0 : codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
        out.write((more == 0 ? 0 : 0xff80 >> more) | (codePoint >> (6 * more)));
        while (more-- > 0) {
            out.write(0x80 | ((codePoint >> (6 * more)) & 0x3f));
        }
    }
}
