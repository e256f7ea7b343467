package org.totalsort.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import org.totalsort.bytes.Words;

/** Makes a cell saved in Windows-1252 sort where the same cell saved in UTF-8 would. */
final class CodePage {
    private CodePage() {}

    /** Leaves a value that is UTF-8 as it is, and reads any other as Windows-1252. */
    static void toUtf8(Value value) {
        if (looksLikeUtf8(value.data, value.from, value.to)) {
            return;
        }
        char[] text = new String(value.data, value.from, value.to - value.from, Charset.forName("windows-1252"))
                .toCharArray();
        for (int i = 0; i < text.length; i++) {
            // The five unassigned bytes must stay distinct from each other.
            text[i] = text[i] == '\ufffd' ? (char) (value.data[value.from + i] & 0xff) : text[i];
        }
        value.setText(new String(text).getBytes(UTF_8));
    }

    private static boolean looksLikeUtf8(byte[] data, int from, int to) {
        int at = from;
        while (at < to && (Words.load(data, at) & 0x8080808080808080L) == 0) {
            at += 8;
        }
        int owed = 0;
        for (; at < to; at++) {
            int leadingOnes = Integer.numberOfLeadingZeros(~(data[at] << 24));
            if ((leadingOnes == 1) != (owed > 0) || leadingOnes > 4) {
                return false;
            }
            owed = leadingOnes == 1 ? owed - 1 : Math.max(leadingOnes - 1, 0);
        }
        return owed == 0;
    }
}
