package org.totalsort.model;

import org.jspecify.annotations.Nullable;

/** Any failure of a job. The message is one line that names the cause, the place and, if there is one, the way out. */
public class SortException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** What went wrong, for callers that react differently to different failures. */
    public enum Kind {
        /** The job's description is wrong or contradicts itself. */
        OPTIONS,
        /** An input is missing, unreadable, malformed, or changed while it was read. */
        INPUT,
        /** The output or a temporary file could not be written. */
        OUTPUT,
        /** Whoever was reading the output has gone away. */
        OUTPUT_CLOSED,
        /** The job is past one of the documented limits. */
        LIMIT,
        /** A self-check failed: data was damaged on its way through the job. */
        CORRUPT,
        /** The thread that ran the job was interrupted. */
        CANCELLED,
        /** A Hadoop job could not be run. */
        CLUSTER
    }

    private final Kind kind;

    /** Creates a failure that has no underlying exception. */
    public SortException(Kind kind, String message) {
        this(kind, message, null);
    }

    /** Creates a failure. Control characters in the message, which may quote data, are escaped. */
    public SortException(Kind kind, String message, @Nullable Throwable cause) {
        super(Printable.of(message), cause);
        this.kind = kind;
    }

    /** Returns the category of this failure. */
    public Kind kind() {
        return kind;
    }
}
