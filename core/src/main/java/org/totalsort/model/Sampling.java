package org.totalsort.model;

/**
 * How split points are chosen from a sample.
 *
 * @param method where the sample is taken
 * @param samples how many records to take, or 0 for a number that grows with the number of parts
 * @param splits how many places to take them from, or 0 for the method's default
 * @param seed the same seed gives the same sample
 */
public record Sampling(Method method, int samples, int splits, long seed) {
    /** The most even parts that the engine can make. */
    public static final Sampling DEFAULT = of(Method.AUTO);

    /** Where a sample is taken. */
    public enum Method {
        /** No sample where the engine can cut exactly, as the embedded one does; elsewhere {@link #RANDOM}. */
        AUTO,
        /** Random positions across all input, weighted by size. Reads little. */
        RANDOM,
        /** The heads of evenly spaced splits, as TeraSort does. Reads least, but is skewed on sorted input. */
        SPLIT,
        /** Regular intervals through evenly spaced splits, by default through all input. */
        INTERVAL
    }

    /** Checks the counts. */
    public Sampling {
        Options.require(samples >= 0 && splits >= 0, "--samples and --sample-splits cannot be negative");
    }

    /** Returns a method with its defaults. */
    public static Sampling of(Method method) {
        return new Sampling(method, 0, 0, 0);
    }
}
