package org.totalsort.codec;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.Format;

/** The two ways in which a character set can be read without changing a byte of any record. */
public final class Charsets {
    private Charsets() {}

    /** Whether it is a form of UTF-16, which turns into UTF-8 and back without loss. */
    public static boolean isWide(Charset charset) {
        return charset.name().matches("(?i)(x-)?UTF-16.*");
    }

    /** Whether ASCII stands for itself, so that records can be found in its bytes as they are. */
    public static boolean extendsAscii(Charset charset) {
        String ascii = "\t\n\r\u000e\u001b \"',.;|~{09AZaz";
        return new String(ascii.getBytes(US_ASCII), charset).equals(ascii);
    }

    /** What a format's records must be decoded from for their keys, or null if they are read as UTF-8. */
    public static @Nullable Charset ofRecords(Format format) {
        Charset given = format.conventions().encoding();
        return given == null || given.equals(UTF_8) || isWide(given) ? null : given;
    }

    /** The bytes that start a character of several bytes, if a later byte of one can look like ASCII; otherwise none. */
    public static BitSet misleadingLeads(Charset charset) {
        BitSet leads = new BitSet();
        boolean misleading = false;
        for (int lead = 0x80; lead <= 0xff; lead++) {
            ByteBuffer alone = ByteBuffer.wrap(new byte[] {(byte) lead});
            leads.set(
                    lead,
                    charset.newDecoder()
                                    .decode(alone, CharBuffer.allocate(2), false)
                                    .isUnderflow()
                            && alone.hasRemaining());
            String pair = new String(new byte[] {(byte) lead, '|'}, charset);
            misleading |= pair.length() == 1 && pair.charAt(0) != '\ufffd';
        }
        return misleading ? leads : new BitSet();
    }
}
