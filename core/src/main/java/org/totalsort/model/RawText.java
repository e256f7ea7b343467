package org.totalsort.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;

/**
 * Strings that can hold any bytes, as file names and keys do. Text is UTF-8, and each byte that is not becomes the
 * unpaired surrogate U+DC00 plus its value. Every string in this API that stands for bytes is read this way.
 */
public final class RawText {
    private static final int ESCAPE = 0xdc00;

    private RawText() {}

    /** Returns the string that {@link #encode} turns back into exactly these bytes. */
    public static String decode(byte[] bytes) {
        return decode(bytes, UTF_8);
    }

    /** Returns the text of bytes in any character set, in which those that are no text stay apart in the same way. */
    public static String decode(byte[] bytes, Charset charset) {
        ByteBuffer rest = ByteBuffer.wrap(bytes);
        CharsetDecoder decoder = charset.newDecoder();
        CharBuffer text = CharBuffer.allocate(bytes.length * (int) Math.ceil(decoder.maxCharsPerByte()));
        while (decoder.decode(rest, text, true).isError()) {
            text.put((char) (ESCAPE + (rest.get() & 0xff)));
        }
        return text.flip().toString();
    }

    /** Returns the bytes that the string stands for. */
    public static byte[] encode(String text) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            int character = text.codePointAt(at);
            if (character >>> 8 == ESCAPE >>> 8) {
                bytes.write(character);
            } else {
                bytes.writeBytes(Character.toString(character).getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }
}
