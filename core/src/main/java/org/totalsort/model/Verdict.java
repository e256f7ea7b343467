package org.totalsort.model;

import java.math.BigInteger;
import java.util.List;

/**
 * The result of checking an output.
 *
 * @param records the number of records checked
 * @param checksum the sum of their CRC-32s, as valsort and TeraValidate compute it
 * @param problems one line for each thing that is wrong
 */
public record Verdict(long records, BigInteger checksum, List<String> problems) {
    /** Copies the problems. */
    public Verdict {
        problems = List.copyOf(problems);
    }

    /** Returns whether nothing is wrong. */
    public boolean isGood() {
        return problems.isEmpty();
    }
}
