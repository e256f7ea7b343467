package org.totalsort;

import java.util.Random;
import java.util.SplittableRandom;

/** The randomness of a property test's tries. */
public final class Seeds {
    private Seeds() {}

    /** The seed is mixed, since the first draws from neighbouring seeds are alike. */
    public static Random random(long seed) {
        return new Random(new SplittableRandom(seed).nextLong());
    }
}
