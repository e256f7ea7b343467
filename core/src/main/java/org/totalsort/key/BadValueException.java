package org.totalsort.key;

/** A value that its comparison cannot place. The message continues a sentence that starts with the value. */
public final class BadValueException extends RuntimeException {
    private static final long serialVersionUID = 1;

    BadValueException(String predicate) {
        super(predicate, null, false, false);
    }
}
