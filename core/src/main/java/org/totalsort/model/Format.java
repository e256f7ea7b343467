package org.totalsort.model;

import java.nio.charset.Charset;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** How an input divides into records and fields. */
public sealed interface Format {
    /** Returns whether only an engine can read these records, which it then sorts by their own key. */
    default boolean isOpaque() {
        return false;
    }

    /** Returns the genome format of these records, or null. */
    default @Nullable Preset preset() {
        return null;
    }

    /** Returns lines that end in a line feed, whose fields are set off by blanks, with no header. */
    static Lines lines() {
        return new Lines(false, null, false, Conventions.USUAL, null, null);
    }

    /** Returns records of {@code bytes} bytes each, with nothing between them. */
    static Fixed fixed(int bytes) {
        return new Fixed(bytes);
    }

    /** Returns records of any bytes and any length, which a program gives and takes as arrays. */
    static ByteArrays byteArrays() {
        return new ByteArrays();
    }

    /** Returns CSV as in RFC 4180, under whichever usual separator its header has. */
    static Table csv() {
        return new Table(true, null, null, Conventions.USUAL);
    }

    /** Returns tab-separated values: one record a line. */
    static Table tsv() {
        return new Table(false, null, null, Conventions.USUAL);
    }

    /** Returns one JSON value a line. */
    static JsonLines jsonLines() {
        return new JsonLines(Conventions.USUAL);
    }

    /**
     * What any kind of text may differ in.
     *
     * @param header the lines that stay on top
     * @param notation how numbers and dates are written
     * @param encoding the character set, or null for UTF-8, and UTF-16 where a byte order mark says so
     */
    record Conventions(
            Header header, Notation notation, @Nullable Charset encoding) {
        /** Whatever the input shows. */
        public static final Conventions USUAL = new Conventions(Header.USUAL, Notation.INFERRED, null);
    }

    /**
     * Records that are text.
     *
     * @param <T> the format itself
     */
    sealed interface Text<T extends Text<T>> extends Format {

        /** Returns this format under other conventions. */
        T with(Conventions other);

        /** Returns how numbers and dates are written. */
        default Notation notation() {
            return conventions().notation();
        }

        /** Returns this format with a known notation. */
        default T with(Notation other) {
            return with(
                    new Conventions(conventions().header(), other, conventions().encoding()));
        }

        /** Returns this format under a known header. */
        default T with(Header other) {
            return with(new Conventions(other, notation(), conventions().encoding()));
        }

        /** Returns this format under a header of {@code count} lines. */
        default T withHeaderLines(int count) {
            return with(conventions().header().withLines(count));
        }

        /** Returns this format under a header that also takes the leading lines that start with {@code prefix}. */
        default T withHeaderPrefix(String prefix) {
            return with(conventions().header().withPrefix(prefix));
        }

        /** Returns this format in a character set. Keys compare by code point, and records keep their bytes. */
        default T encodedIn(Charset encoding) {
            return with(new Conventions(conventions().header(), notation(), encoding));
        }
    }

    /** Returns the conventions of text. Other formats have the usual ones. */
    default Conventions conventions() {
        return Conventions.USUAL;
    }

    /**
     * Lines of text, which may be compressed or in UTF-16, or else of any bytes.
     *
     * @param zeroTerminated whether lines end in NUL instead of a line feed
     * @param separator the byte between fields, or null if a field is a run of blanks and the non-blanks after it
     * @param anyBytes whether an input's first bytes are data whatever they look like, so that only a suffix says that it
     *     is compressed
     * @param conventions the header, the notation and the character set
     * @param recordStart if not null, a regular expression: a line whose beginning does not match it belongs to the record above
     * @param preset the genome format that the lines have, or null
     */
    record Lines(
            boolean zeroTerminated,
            @Nullable Byte separator,
            boolean anyBytes,
            Conventions conventions,
            @Nullable String recordStart,
            @Nullable Preset preset)
            implements Text<Lines> {
        /** Checks the regular expression. */
        public Lines {
            try {
                Options.require(
                        recordStart == null
                                || !Pattern.compile(recordStart).pattern().isEmpty(),
                        "--record-start cannot be empty");
            } catch (PatternSyntaxException e) {
                throw new SortException(
                        SortException.Kind.OPTIONS,
                        "--record-start " + recordStart + " is no regular expression: " + e.getDescription(),
                        e);
            }
        }

        /** Returns records of several lines, such as log entries. Keys are taken from the first, whose beginning matches. */
        public Lines startingAt(String regex) {
            return new Lines(zeroTerminated, separator, anyBytes, conventions, regex, preset);
        }

        @Override
        public Lines with(Conventions other) {
            return new Lines(zeroTerminated, separator, anyBytes, other, recordStart, preset);
        }

        /** Returns these lines ended by NUL. */
        public Lines endedByZero() {
            return new Lines(true, separator, anyBytes, conventions, recordStart, preset);
        }

        /** Returns these lines with a one-byte field separator. */
        public Lines separatedBy(char value) {
            return new Lines(zeroTerminated, Options.oneByte(value), anyBytes, conventions, recordStart, preset);
        }

        /** Returns these lines as GNU sort takes them: any bytes, even such as start a compressed file. */
        public Lines ofAnyBytes() {
            return new Lines(zeroTerminated, separator, true, conventions, recordStart, preset);
        }
    }

    /**
     * Records of one size.
     *
     * @param bytes the size
     */
    record Fixed(int bytes) implements Format {
        /** Checks the size. */
        public Fixed {
            Options.require(bytes >= 1 && bytes <= Limits.RECORD_BYTES, "--record-bytes takes from 1 byte to 256 MiB");
        }
    }

    /**
     * Rows of cells, usually under a header that names their columns.
     *
     * @param csv whether a quoted field may span lines; if not, the separator tried first is a tab
     * @param separator the byte between fields, or null to take the first usual one that yields every named column
     * @param escape the byte that makes the next character data, or null
     * @param conventions the header, the notation and the character set
     */
    record Table(
            boolean csv, @Nullable Byte separator, @Nullable Byte escape, Conventions conventions)
            implements Text<Table> {
        /** Checks the separator and the escape. */
        public Table {
            Options.require(
                    separator == null || "\"\r\n".indexOf(separator) < 0,
                    "a quote or line end cannot separate columns");
            Options.require(
                    escape == null || (escape > ' ' && !escape.equals(separator)),
                    "--escape takes a visible ASCII character other than the separator");
        }

        @Override
        public Table with(Conventions other) {
            return new Table(csv, separator, escape, other);
        }

        /** Returns this table with a known separator. */
        public Table separatedBy(char value) {
            return new Table(csv, Options.oneByte(value), escape, conventions);
        }

        /** Returns this table with a character that makes the next one data, as the backslash does in MySQL's exports. */
        public Table escapedBy(char value) {
            return new Table(csv, separator, Options.oneByte(value), conventions);
        }
    }

    /**
     * One JSON value a line.
     *
     * @param conventions the header, the notation of values in strings, and the character set
     */
    record JsonLines(Conventions conventions) implements Text<JsonLines> {
        /** Creates JSON Lines with a known notation. */
        public JsonLines(Notation notation) {
            this(new Conventions(Header.USUAL, notation, null));
        }

        @Override
        public JsonLines with(Conventions other) {
            return new JsonLines(other);
        }
    }

    /** Records of any bytes, which are in no file. Their fields are those of a line. */
    record ByteArrays() implements Format {}

    /** Hadoop's SequenceFiles, in the order of their key class. Needs the Hadoop engine. */
    record Sequence() implements Format {
        @Override
        public boolean isOpaque() {
            return true;
        }
    }
}
