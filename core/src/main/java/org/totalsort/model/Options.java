package org.totalsort.model;

/** Checks that a single value is in its range. */
final class Options {
    private Options() {}

    static void require(boolean condition, String message) {
        if (!condition) {
            throw new SortException(SortException.Kind.OPTIONS, message);
        }
    }

    static byte oneByte(char separator) {
        require(separator <= 0xff, "a separator is one byte, not '" + separator + "'");
        return (byte) separator;
    }
}
