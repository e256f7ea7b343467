package org.totalsort.runtime;

import org.totalsort.model.Limits;
import org.totalsort.model.SortException;

/** A record that cannot be sorted. Of several that threads meet at once, the earliest is the one to report. */
public final class BadRecordException extends SortException {
    private static final long serialVersionUID = 1;

    public static final String TOO_LONG = "is longer than the limit of " + (Limits.RECORD_BYTES >> 20) + " MiB";

    private final long sequence;

    public BadRecordException(Kind kind, String message, long sequence) {
        super(kind, message);
        this.sequence = sequence;
    }

    public boolean precedes(BadRecordException other) {
        return sequence < other.sequence;
    }
}
