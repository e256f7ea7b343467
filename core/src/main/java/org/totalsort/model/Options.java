package org.totalsort.model;

/** Checks on the values that describe a job. */
final class Options {
    private Options() {}

    static void require(boolean condition, String message) {
        if (!condition) {
            throw new SortException(SortException.Kind.OPTIONS, message);
        }
    }
}
