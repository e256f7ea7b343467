package org.totalsort.model;

import org.jspecify.annotations.Nullable;

/** Which part of a record a {@link Key} looks at. */
public sealed interface Selector {
    /**
     * A stretch of a line, as in GNU sort's {@code -k}.
     *
     * @param start the first character
     * @param end the last character, or null for the end of the line
     */
    record Fields(Position start, @Nullable Position end) implements Selector {}

    /**
     * A place in a line.
     *
     * @param field the field, counted from 1
     * @param character the character in the field, counted from 1; 0 is the field's own start or end
     * @param skipBlanks whether the field's leading blanks are skipped before characters are counted
     */
    record Position(int field, int character, boolean skipBlanks) {
        /** Checks the counts. */
        public Position {
            Options.require(field >= 1 && character >= 0, "fields and characters are counted from 1");
        }
    }

    /**
     * Bytes at a fixed place. A record that is too short has a shorter key.
     *
     * @param offset the first byte, counted from 0
     * @param length the number of bytes
     */
    record Bytes(int offset, int length) implements Selector {
        /** Checks the range. */
        public Bytes {
            Options.require(offset >= 0 && length >= 1, "--key-bytes takes an offset from 0 and a length from 1");
        }
    }

    /**
     * A column of a table, or a dotted path in JSON.
     *
     * @param name the name, or else the number from 1; in a table, letter case and spaces matter only where they tell two columns apart
     */
    record Column(String name) implements Selector {
        /** Checks the name. */
        public Column {
            Options.require(!name.isBlank(), "--by needs a column name");
        }
    }
}
