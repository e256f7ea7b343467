package org.totalsort.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.charset.Charset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.Limits;
import org.totalsort.model.Printable;
import org.totalsort.model.SortException;

/** Matches a regular expression against the beginnings of lines, within fixed limits. It belongs to one thread. */
final class LineMatcher implements CharSequence {
    private final Matcher matcher;
    private final Charset charset;
    private byte[] data = new byte[0];
    private int start;
    private int length;
    private int steps;

    /** The line as text, once it has proved not to be ASCII. Until then each byte is taken for a character. */
    private @Nullable String decoded;

    private int seenBits;

    LineMatcher(Pattern pattern, Charset charset) {
        this.charset = charset;
        matcher = pattern.matcher("");
    }

    /** Whether the line at {@code from..to} starts a record. */
    boolean matches(byte[] line, int from, int to) {
        data = line;
        start = from;
        length = Math.min(to - from, Limits.RECORD_START_BYTES);
        decoded = null;
        seenBits = 0;
        boolean matches = attempt();
        if (seenBits >= 0) {
            return matches;
        }
        decoded = new String(data, start, length, charset);
        length = decoded.length();
        return attempt();
    }

    private boolean attempt() {
        steps = 0;
        try {
            return matcher.reset(this).lookingAt();
        } catch (StackOverflowError e) {
            throw tooHard();
        }
    }

    private SortException tooHard() {
        return new SortException(
                SortException.Kind.LIMIT,
                "--record-start takes more than the limit of " + Limits.RECORD_START_STEPS + " steps on the line '"
                        + Printable.excerpt(data, start, start + length) + "'; give a pattern that backtracks less");
    }

    @Override
    public char charAt(int index) {
        if (++steps > Limits.RECORD_START_STEPS) {
            throw tooHard();
        }
        if (decoded != null) {
            return decoded.charAt(index);
        }
        seenBits |= data[start + index];
        return (char) (data[start + index] & 0xff);
    }

    @Override
    public int length() {
        return length;
    }

    @Override
    public CharSequence subSequence(int from, int to) {
        return toString().substring(from, to);
    }

    @Override
    public String toString() {
        return decoded == null ? new String(data, start, length, ISO_8859_1) : decoded;
    }
}
