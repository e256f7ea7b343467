package org.totalsort.kernel;

import java.util.Arrays;

/**
 * Stably sorts many words by their first 24 bits that vary, in two passes without a branch.
 *
 * <p>Text wastes most of its bits: decimal digits differ in four of eight. Gathering only the bits that vary lets these
 * two passes see six digits where plain radix passes would see three.
 */
final class LeadingBitsSorter {
    private static final int DIGIT_BITS = 12;
    private static final int DIGIT_MASK = (1 << DIGIT_BITS) - 1;

    /** A word's index shares an int with its second digit. */
    static final int MOST_WORDS = 1 << (32 - DIGIT_BITS);

    /** Stretches of neighbouring bits that are gathered. Each costs three instructions a word. */
    private static final int FIELDS = 6;

    private final long[] masks = new long[FIELDS];
    private final int[] shifts = new int[FIELDS];
    private final int[] lowBins = new int[1 << DIGIT_BITS];
    private final int[] highBins = new int[1 << DIGIT_BITS];
    private int[] digits = new int[0];
    private int[] byLowDigit = new int[0];

    /** Writes the words in order into {@code sortedWords}, and returns how many low bits it did not look at. */
    int sort(Pairs pairs, Pairs sorted, int from, int to, long varying) {
        if (digits.length < to - from) {
            digits = new int[pairs.words().length];
            byLowDigit = new int[digits.length];
        }
        int ignored = chooseFields(varying);
        Arrays.fill(lowBins, 0);
        Arrays.fill(highBins, 0);
        gatherDigits(pairs.words(), from, to - from);
        WordSorter.toStarts(lowBins, lowBins.length, 0);
        WordSorter.toStarts(highBins, highBins.length, from);
        scatterByLowDigit(to - from);
        scatterByHighDigit(pairs, sorted, from, to - from);
        return ignored;
    }

    private int chooseFields(long varying) {
        Arrays.fill(masks, 0);
        long left = varying;
        int room = 2 * DIGIT_BITS;
        for (int field = 0; field < FIELDS && room > 0 && left != 0; field++) {
            int top = 64 - Long.numberOfLeadingZeros(left);
            int width = Math.min(Long.numberOfLeadingZeros(~(left << (64 - top))), room);
            room -= width;
            masks[field] = ((1L << width) - 1) << (top - width);
            shifts[field] = top - width - room;
            left &= ~masks[field];
        }
        return 64 - Long.numberOfLeadingZeros(left);
    }

    private void gatherDigits(long[] words, int from, int count) {
        for (int i = 0; i < count; i++) {
            long word = words[from + i];
            int digit = (int) (field(word, 0)
                    | field(word, 1)
                    | field(word, 2)
                    | field(word, 3)
                    | field(word, 4)
                    | field(word, 5));
            digits[i] = digit;
            lowBins[digit & DIGIT_MASK]++;
            highBins[digit >>> DIGIT_BITS]++;
        }
    }

    /** A rotation, because a field low in the word may have to move up. */
    private long field(long word, int field) {
        return Long.rotateRight(word & masks[field], shifts[field]);
    }

    private void scatterByLowDigit(int count) {
        for (int i = 0; i < count; i++) {
            byLowDigit[lowBins[digits[i] & DIGIT_MASK]++] = (i << DIGIT_BITS) | (digits[i] >>> DIGIT_BITS);
        }
    }

    private void scatterByHighDigit(Pairs pairs, Pairs sorted, int from, int count) {
        for (int i = 0; i < count; i++) {
            int entry = byLowDigit[i];
            int source = from + (entry >>> DIGIT_BITS);
            int place = highBins[entry & DIGIT_MASK]++;
            sorted.words()[place] = pairs.words()[source];
            sorted.values()[place] = pairs.values()[source];
        }
    }
}
