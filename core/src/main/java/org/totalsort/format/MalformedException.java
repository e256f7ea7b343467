package org.totalsort.format;

/** Input that does not follow its format. Whoever knows the file turns the position into a line. */
public final class MalformedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int position;

    public MalformedException(String message, int position) {
        super(message, null, false, false);
        this.position = position;
    }

    /** Where the fault lies in the array that was being read. */
    public int position() {
        return position;
    }
}
