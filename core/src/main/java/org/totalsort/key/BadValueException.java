package org.totalsort.key;

/** A value that its comparison cannot place. The message continues a sentence that starts with the value. */
public final class BadValueException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String remedy;

    BadValueException(String predicate) {
        this(predicate, "");
    }

    BadValueException(String predicate, String remedy) {
        super(predicate, null, false, false);
        this.remedy = remedy;
    }

    /** The options under which the value can be read, or nothing if it is not of its type at all. */
    public String remedy() {
        return remedy;
    }
}
