package org.totalsort.kernel;

import java.util.Arrays;

/**
 * Stably sorts non-negative words with their values.
 *
 * <p>Many words go first to {@link LeadingBitsSorter}. Fewer are spread over about as many bins as there are words, by
 * where each lies between the least and the greatest. Only crowded bins need another pass; insertion finishes the rest.
 */
final class WordSorter {
    /** Up to here insertion beats clearing and summing bins. */
    private static final int INSERTION_LIMIT = 16;

    /** From here on, two passes over 4,096 bins each cost less than the branches that they save. */
    private static final int MANY_WORDS = 2048;

    /** More bins than this would not fit the first-level cache. */
    private static final int MAX_DIGIT_BITS = 12;

    /** A pass over more than {@link #INSERTION_LIMIT} words settles at least five of a word's 63 bits. */
    private static final int MAX_PASSES = 14;

    private final LeadingBitsSorter leadingBits = new LeadingBitsSorter();
    private final int[][] binsByPass = new int[MAX_PASSES][0];
    private Pairs spare = new Pairs(0);

    /** The words differ only in the bits of {@code varying}. */
    void sort(Pairs pairs, int from, int to, long varying) {
        if (spare.words().length < pairs.words().length) {
            spare = new Pairs(pairs.words().length);
        }
        if (to - from < MANY_WORDS || to - from > LeadingBitsSorter.MOST_WORDS) {
            sortFew(pairs, from, to);
            return;
        }
        int ignoredBits = leadingBits.sort(pairs, spare, from, to, varying);
        spare.copyTo(pairs, from, to);
        if (ignoredBits > 0) {
            finishRuns(pairs, from, to, ignoredBits);
        }
    }

    /** Sorts each run of words that agree in their leading bits but are out of order. */
    private void finishRuns(Pairs pairs, int from, int to, int ignoredBits) {
        long[] words = pairs.words();
        for (int descent = nextDescent(words, from + 1, to); descent < to; ) {
            long leading = words[descent] >>> ignoredBits;
            int start = descent - 1;
            while (start > from && words[start - 1] >>> ignoredBits == leading) {
                start--;
            }
            int end = descent + 1;
            while (end < to && words[end] >>> ignoredBits == leading) {
                end++;
            }
            sortFew(pairs, start, end);
            descent = nextDescent(words, end, to);
        }
    }

    private static int nextDescent(long[] words, int from, int to) {
        for (int i = from; i < to; i++) {
            if (words[i] < words[i - 1]) {
                return i;
            }
        }
        return to;
    }

    private void sortFew(Pairs pairs, int from, int to) {
        if (to - from > INSERTION_LIMIT) {
            spread(pairs, from, to, 0);
        }
        insert(pairs.words(), pairs.values(), from, to);
    }

    /** Leaves every word fewer than {@link #INSERTION_LIMIT} places from where it belongs. */
    private void spread(Pairs pairs, int from, int to, int pass) {
        long[] words = pairs.words();
        long least = words[from];
        long greatest = least;
        for (int i = from + 1; i < to; i++) {
            // Arithmetic in place of Math.min and Math.max, which branch on longs.
            long below = words[i] - least;
            long above = greatest - words[i];
            least += below & (below >> 63);
            greatest -= above & (above >> 63);
        }
        if (least == greatest) {
            return;
        }
        int digitBits = Math.min(33 - Integer.numberOfLeadingZeros(to - from), MAX_DIGIT_BITS);
        int shift = Math.max(64 - Long.numberOfLeadingZeros(greatest - least) - digitBits, 0);
        int binCount = (int) ((greatest - least) >>> shift) + 1;
        int[] bins = emptyBins(pass, binCount);
        count(words, from, to, least, shift, bins);
        boolean crowded = toStarts(bins, binCount, from) > INSERTION_LIMIT;
        scatter(pairs, from, to, least, shift, bins);
        for (int bin = 0, start = from; crowded && shift > 0 && bin < binCount; start = bins[bin++]) {
            if (bins[bin] - start > INSERTION_LIMIT) {
                spread(pairs, start, bins[bin], pass + 1);
            }
        }
    }

    private int[] emptyBins(int pass, int binCount) {
        if (binsByPass[pass].length == 0) {
            binsByPass[pass] = new int[1 << MAX_DIGIT_BITS];
        }
        Arrays.fill(binsByPass[pass], 0, binCount, 0);
        return binsByPass[pass];
    }

    private static void count(long[] words, int from, int to, long least, int shift, int[] bins) {
        for (int i = from; i < to; i++) {
            bins[(int) ((words[i] - least) >>> shift)]++;
        }
    }

    /** Turns counts into start positions and returns the largest count. */
    static int toStarts(int[] bins, int binCount, int from) {
        int largest = 0;
        int start = from;
        for (int bin = 0; bin < binCount; bin++) {
            int count = bins[bin];
            bins[bin] = start;
            start += count;
            largest = Math.max(largest, count);
        }
        return largest;
    }

    /** Leaves each bin's end in {@code bins}. */
    private void scatter(Pairs pairs, int from, int to, long least, int shift, int[] bins) {
        for (int i = from; i < to; i++) {
            long word = pairs.words()[i];
            int place = bins[(int) ((word - least) >>> shift)]++;
            spare.words()[place] = word;
            spare.values()[place] = pairs.values()[i];
        }
        spare.copyTo(pairs, from, to);
    }

    private static void insert(long[] words, int[] values, int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long word = words[i];
            if (word < words[i - 1]) {
                int value = values[i];
                int place = i;
                do {
                    words[place] = words[place - 1];
                    values[place] = values[place - 1];
                    place--;
                } while (place > from && word < words[place - 1]);
                words[place] = word;
                values[place] = value;
            }
        }
    }
}
