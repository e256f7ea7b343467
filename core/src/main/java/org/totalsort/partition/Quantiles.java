package org.totalsort.partition;

/**
 * Split points that were chosen from a {@link Sample}.
 *
 * @param positions where in the input the record of each point starts
 */
public record Quantiles(SplitPoints points, long[] positions) {}
