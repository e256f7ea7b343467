package org.totalsort.model;

import java.util.Arrays;

/** Makes data safe to show: whatever could move the cursor, recolour or reorder a line becomes an escape. */
public final class Printable {
    private static final int EXCERPT_BYTES = 200;

    private Printable() {}

    /** Returns the text with control and formatting characters escaped. */
    public static String of(String text) {
        StringBuilder shown = new StringBuilder();
        text.codePoints().forEach(character -> shown.append(show(character)));
        return shown.toString();
    }

    /** Returns the start of a record or key as printable text. */
    public static String excerpt(byte[] bytes) {
        return excerpt(bytes, 0, bytes.length);
    }

    /** Returns the start of a range of bytes as printable text. */
    public static String excerpt(byte[] bytes, int from, int to) {
        int end = Math.min(to, from + EXCERPT_BYTES);
        return of(RawText.decode(Arrays.copyOfRange(bytes, from, end))) + (end < to ? "..." : "");
    }

    /** Returns text as one word of a shell command. */
    public static String shellWord(String text) {
        if (text.matches("[\\p{L}\\p{N}_./:,%+=@-]+")) {
            return text;
        }
        return text.contains("'") && text.matches("[^\"$`\\\\!]*")
                ? '"' + text + '"'
                : "'" + text.replace("'", "'\\''") + "'";
    }

    private static String show(int character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL ->
                switch (character) {
                    case '\t' -> "\\t";
                    case '\n' -> "\\n";
                    case '\r' -> "\\r";
                    default -> String.format(character < 0x80 ? "\\x%02x" : "\\u%04x", character);
                };
            case Character.SURROGATE -> String.format("\\x%02x", character & 0xff);
            case Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR ->
                String.format("\\u%04x", character);
            default -> Character.toString(character);
        };
    }
}
