package org.totalsort.model;

/** The sizes past which a job is refused. */
public final class Limits {
    /** The longest record, without its terminator. */
    public static final int RECORD_BYTES = 256 << 20;

    /** The longest header, with any lines above it. */
    public static final int HEADER_BYTES = 32 << 20;

    /** With rejects, a quote in CSV that is not closed within this many bytes is a stray one. */
    public static final int QUOTED_BYTES_WITH_REJECTS = 16 << 20;

    /** How much of a line the pattern of a record's start is shown. */
    public static final int RECORD_START_BYTES = 1 << 10;

    /** How many characters that pattern may look at on one line, backtracking included. */
    public static final int RECORD_START_STEPS = 100_000;

    /** How much of an input may lie above the first line that matches it. */
    public static final int BYTES_BEFORE_RECORD_START = 1 << 20;

    /** The most parts. Beyond it, part names would no longer sort in order. */
    public static final int PARTS = 100_000;

    /** The deepest nesting in a JSON record. */
    public static final int JSON_DEPTH = 1000;

    private Limits() {}
}
