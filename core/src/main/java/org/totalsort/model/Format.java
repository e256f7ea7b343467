package org.totalsort.model;

import org.jspecify.annotations.Nullable;

/** How an input divides into records and fields. */
public sealed interface Format {
    /** Returns whether only an engine can read these records, which it then sorts by their own key. */
    default boolean isOpaque() {
        return false;
    }

    /** Returns lines that end in a line feed, whose fields are set off by blanks, with no header. */
    static Lines lines() {
        return new Lines(false, null, 0, null, false);
    }

    /** Returns records of {@code bytes} bytes each, with nothing between them. */
    static Fixed fixed(int bytes) {
        return new Fixed(bytes);
    }

    /** Returns CSV as in RFC 4180, under whichever usual separator its header has. */
    static Table csv() {
        return new Table(true, null, Notation.INFERRED);
    }

    /** Returns tab-separated values: one record a line. */
    static Table tsv() {
        return new Table(false, null, Notation.INFERRED);
    }

    /** Returns one JSON value a line. */
    static JsonLines jsonLines() {
        return new JsonLines(Notation.INFERRED);
    }

    /**
     * Lines of text, which may be compressed or in UTF-16, or else of any bytes.
     *
     * @param zeroTerminated whether lines end in NUL instead of a line feed
     * @param separator the byte between fields, or null if a field is a run of blanks and the non-blanks after it
     * @param headerLines how many leading lines stay on top
     * @param headerPrefix if not null, further leading lines that start with it stay on top too
     * @param anyBytes whether an input's first bytes are data whatever they look like, so that only a suffix says that it
     *     is compressed
     */
    record Lines(
            boolean zeroTerminated,
            @Nullable Byte separator,
            int headerLines,
            @Nullable String headerPrefix,
            boolean anyBytes)
            implements Format {
        /** Checks the header. */
        public Lines {
            Options.require(headerLines >= 0, "--header-lines cannot be negative");
            Options.require(headerPrefix == null || !headerPrefix.isEmpty(), "--header-prefix cannot be empty");
        }

        /** Returns these lines ended by NUL. */
        public Lines endedByZero() {
            return new Lines(true, separator, headerLines, headerPrefix, anyBytes);
        }

        /** Returns these lines with a one-byte field separator. */
        public Lines separatedBy(char value) {
            return new Lines(zeroTerminated, Options.oneByte(value), headerLines, headerPrefix, anyBytes);
        }

        /** Returns these lines under a header of {@code count} lines. */
        public Lines withHeaderLines(int count) {
            return new Lines(zeroTerminated, separator, count, headerPrefix, anyBytes);
        }

        /** Returns these lines under a header of the leading lines that start with {@code prefix}. */
        public Lines withHeaderPrefix(String prefix) {
            return new Lines(zeroTerminated, separator, headerLines, prefix, anyBytes);
        }

        /** Returns these lines as GNU sort takes them: any bytes, even such as start a compressed file. */
        public Lines ofAnyBytes() {
            return new Lines(zeroTerminated, separator, headerLines, headerPrefix, true);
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
     * Rows under a header that names their columns.
     *
     * @param csv whether a quoted field may span lines; if not, the separator tried first is a tab
     * @param separator the byte between fields, or null to take the first usual one that yields every named column
     * @param notation how numbers and dates are written
     */
    record Table(boolean csv, @Nullable Byte separator, Notation notation) implements Format {
        /** Checks the separator. */
        public Table {
            Options.require(
                    separator == null || "\"\r\n".indexOf(separator) < 0,
                    "a quote or line end cannot separate columns");
        }

        /** Returns this table with a known separator. */
        public Table separatedBy(char value) {
            return new Table(csv, Options.oneByte(value), notation);
        }

        /** Returns this table with a known notation. */
        public Table with(Notation other) {
            return new Table(csv, separator, other);
        }
    }

    /**
     * One JSON value a line.
     *
     * @param notation how numbers and dates are written in strings
     */
    record JsonLines(Notation notation) implements Format {}

    /** Hadoop's SequenceFiles, in the order of their key class. Needs the Hadoop engine. */
    record Sequence() implements Format {
        @Override
        public boolean isOpaque() {
            return true;
        }
    }
}
