package org.totalsort.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.List;
import org.totalsort.bytes.Words;
import org.totalsort.key.Ascii;
import org.totalsort.key.Utf8;
import org.totalsort.model.Printable;

/**
 * Steps over the JSON of one line and checks it, without decoding what is not asked for. It accepts RFC 8259, and the
 * words for numbers that Python and others write. Each method takes where something starts and returns where it ends.
 */
final class JsonScanner {
    private static final long ONES = Words.repeat((byte) 1);
    private static final long HIGH_BITS = Words.repeat((byte) 0x80);
    private static final long QUOTES = Words.repeat((byte) '"');
    private static final long BACKSLASHES = Words.repeat((byte) '\\');
    private static final long SPACES = Words.repeat((byte) ' ');
    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";
    private static final List<String> WORDS =
            List.of("true", "false", "null", "NaN", "Infinity", "-Infinity", "+Infinity", "-INF", "+INF");

    /** What {@link #peek} gives past the end of the line. */
    private static final int END = -1;

    private byte[] data = new byte[0];
    private int start;
    private int end;
    private boolean escaped;

    private final boolean coarse;

    /** To a {@code coarse} scanner, every lone surrogate is a question mark. */
    JsonScanner(boolean coarse) {
        this.coarse = coarse;
    }

    void reset(byte[] line, int from, int to) {
        data = line;
        start = from;
        end = to;
    }

    int peek(int at) {
        return at < end ? data[at] & 0xff : END;
    }

    int skipSpace(int at) {
        while (at < end
                && data[at] <= ' '
                && (data[at] == ' ' || data[at] == '\t' || data[at] == '\r' || data[at] == '\n')) {
            at++;
        }
        return at;
    }

    /** Steps over {@code expected} and the space around it. */
    int skip(char expected, int at) {
        int found = peek(at) == expected ? at : skipSpace(at);
        if (peek(found) != expected) {
            throw unexpected(found);
        }
        return skipSpace(found + 1);
    }

    /** Steps over any value but an object or an array. */
    int skipScalar(int at) {
        int first = peek(at);
        if (first == '"') {
            return skipString(at);
        }
        int digits = first == '-' ? at + 1 : at;
        return Ascii.isDigit(peek(digits)) ? skipNumber(digits) : skipWord(at);
    }

    private int skipNumber(int digits) {
        int at = data[digits] == '0' ? digits + 1 : Ascii.skipDigits(data, digits, end);
        if (peek(at) == '.') {
            at = skipSomeDigits(at + 1);
        }
        if ((peek(at) | 0x20) == 'e') {
            at = skipSomeDigits(peek(at + 1) == '-' || peek(at + 1) == '+' ? at + 2 : at + 1);
        }
        return at;
    }

    private int skipSomeDigits(int at) {
        if (!Ascii.isDigit(peek(at))) {
            throw unexpected(at);
        }
        return Ascii.skipDigits(data, at, end);
    }

    private int skipWord(int at) {
        for (String word : WORDS) {
            int same = 0;
            while (same < word.length() && peek(at + same) == word.charAt(same)) {
                same++;
            }
            if (same == word.length()) {
                return at + same;
            }
        }
        throw unexpected(at);
    }

    /** Steps over a string with its quotes. */
    int skipString(int opening) {
        if (peek(opening) != '"') {
            throw unexpected(opening);
        }
        escaped = false;
        int at = nextSpecial(opening + 1);
        while (peek(at) != '"') {
            at = nextSpecial(peek(at) == '\\' ? skipEscape(at) : skipWideCharacters(at));
        }
        return at + 1;
    }

    /** The first quote, backslash, control character or byte beyond ASCII, or a position from the end on. */
    private int nextSpecial(int from) {
        for (int at = from; at < end; at += 8) {
            long word = Words.load(data, at);
            // A borrow can mark later bytes wrongly, but never one before the first true match.
            long special =
                    (((word ^ QUOTES) - ONES) | ((word ^ BACKSLASHES) - ONES) | (word - SPACES) | word) & HIGH_BITS;
            if (special != 0) {
                return at + Words.firstMatch(special);
            }
        }
        return end;
    }

    private int skipEscape(int backslash) {
        escaped = true;
        if (peek(backslash + 1) != 'u') {
            if (ESCAPES.indexOf(peek(backslash + 1)) < 0) {
                throw unexpected(backslash + 1);
            }
            return backslash + 2;
        }
        for (int at = backslash + 2; at < backslash + 6; at++) {
            if (!HexFormat.isHexDigit(peek(at))) {
                throw unexpected(at);
            }
        }
        return backslash + 6;
    }

    private int skipWideCharacters(int from) {
        int at = from;
        do {
            int length = Integer.numberOfLeadingZeros(~(peek(at) << 24));
            if (length < 2 || length > 4) {
                throw unexpected(at);
            }
            for (int next = at + 1; next < at + length; next++) {
                if ((peek(next) & 0xc0) != 0x80) {
                    throw unexpected(next);
                }
            }
            at += length;
        } while (peek(at) >= 0x80);
        return at;
    }

    /** Sets {@code value} to the content of the string that was last stepped over, which lies at {@code from..to}. */
    void readString(int from, int to, Value value) {
        value.set(data, from + 1, to - 1);
        if (escaped) {
            String text = unescape(Utf8.decode(data, from + 1, to - 1, UTF_8));
            value.rewritten.clear();
            Utf8.append(coarse ? new String(text.getBytes(UTF_8), UTF_8) : text, value.rewritten);
            value.setRewritten();
        }
    }

    private static String unescape(String content) {
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < content.length(); at++) {
            if (content.charAt(at) != '\\') {
                text.append(content.charAt(at));
            } else if (content.charAt(++at) != 'u') {
                text.append(ESCAPED.charAt(ESCAPES.indexOf(content.charAt(at))));
            } else {
                text.append((char) HexFormat.fromHexDigits(content, at + 1, at + 5));
                at += 4;
            }
        }
        return text.toString();
    }

    MalformedException unexpected(int at) {
        return malformed("the line is not one JSON value: "
                + (at < end
                        ? "'" + Printable.excerpt(data, at, Math.min(at + 20, end)) + "' cannot stand at byte "
                                + (at - start + 1)
                        : "it ends too soon")
                + (peek(at) >= 0x80 ? "; if it is not UTF-8, give --encoding" : ""));
    }

    MalformedException malformed(String problem) {
        return new MalformedException(problem, start);
    }
}
