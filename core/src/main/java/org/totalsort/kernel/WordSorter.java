package org.totalsort.kernel;

import java.util.Arrays;

/**
 * Stably sorts non-negative words, each with an int that travels with it.
 *
 * <p>A pass spreads a range over about as many bins as it has words, by where each lies between the least and the
 * greatest, so bits that do not vary cost nothing. Only crowded bins need another pass; insertion finishes the rest.
 */
final class WordSorter {
    /** Up to here insertion beats clearing and summing bins. */
    private static final int INSERTION_LIMIT = 24;

    /** More bins than this would not fit the first-level cache. */
    private static final int MAX_DIGIT_BITS = 13;

    /** A pass over more than {@link #INSERTION_LIMIT} words settles at least five of a word's 63 bits. */
    private static final int MAX_PASSES = 14;

    private final int[][] binsByPass = new int[MAX_PASSES][0];
    private long[] spareWords = new long[0];
    private int[] spareValues = new int[0];

    void sort(long[] words, int[] values, int from, int to) {
        if (to - from > INSERTION_LIMIT) {
            if (spareWords.length < words.length) {
                spareWords = new long[words.length];
                spareValues = new int[words.length];
            }
            spread(words, values, from, to, 0);
        }
        insert(words, values, from, to);
    }

    /** Leaves every word fewer than {@link #INSERTION_LIMIT} places from where it belongs. */
    private void spread(long[] words, int[] values, int from, int to, int pass) {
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
        scatter(words, values, from, to, least, shift, bins);
        if (crowded && shift > 0) {
            int binStart = from;
            for (int bin = 0; bin < binCount; bin++) {
                if (bins[bin] - binStart > INSERTION_LIMIT) {
                    spread(words, values, binStart, bins[bin], pass + 1);
                }
                binStart = bins[bin];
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
    private static int toStarts(int[] bins, int binCount, int from) {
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
    private void scatter(long[] words, int[] values, int from, int to, long least, int shift, int[] bins) {
        for (int i = from; i < to; i++) {
            int place = bins[(int) ((words[i] - least) >>> shift)]++;
            spareWords[place] = words[i];
            spareValues[place] = values[i];
        }
        System.arraycopy(spareWords, from, words, from, to - from);
        System.arraycopy(spareValues, from, values, from, to - from);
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
