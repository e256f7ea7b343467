package org.totalsort.partition;

/**
 * Equal shares of the sorted output. Each boundary between them moves to the nearer end of the run of records that it
 * falls into, so a run's part depends only on where it lies, never on how the work was divided.
 *
 * @param total the size of the output
 * @param parts the number of shares
 */
public record Shares(long total, int parts) {
    /** Where the share of {@code part} ideally starts. */
    public long start(int part) {
        return Sampler.share(total, part, parts);
    }

    /** The part of the run at {@code offset}. Some parts may get no run. */
    public int partOf(long offset, long size) {
        return lastStartingBy(offset + size / 2);
    }

    /** The last part whose ideal start is at most {@code offset}, or the first. */
    public int lastStartingBy(long offset) {
        int low = 0;
        int high = parts - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (start(middle) <= offset) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }
}
