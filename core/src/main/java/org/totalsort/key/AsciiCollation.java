package org.totalsort.key;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RuleBasedCollator;
import com.ibm.icu.text.UnicodeSet;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;

/**
 * Writes a collator's own sort keys for ASCII text, several times as fast, from pieces of keys that it has asked the collator
 * for. It belongs to one thread.
 *
 * <p>A key has three levels: a weight for each letter, then the accents, then the letter cases. In the last two, a run of
 * ordinary characters has a code that depends only on its length and on whether it ends the text.
 */
final class AsciiCollation {
    static final int LONGEST_TEXT = 400;

    private static final int MOST_WEIGHT_BYTES = 3;
    private static final int LENGTH_SHIFT = 8 * MOST_WEIGHT_BYTES;
    private static final int HAS_CASE = 1 << 31;

    private final RuleBasedCollator collator;

    /** For each byte its weight, the weight's length and {@link #HAS_CASE}, or 0 if the collator must see the text. */
    private final int[] weights = new int[256];

    private final Buffer[] cases = new Buffer[128];

    /** By the length of a run: all that stands between the first level and the last, and the two codes of the last. */
    private final Buffer[] accents = new Buffer[LONGEST_TEXT + 1];

    private final Buffer[] innerRuns = new Buffer[LONGEST_TEXT + 1];
    private final Buffer[] lastRuns = new Buffer[LONGEST_TEXT + 1];

    private final int[] casedPlaces = new int[LONGEST_TEXT + 1];

    /** A sort key, and where its first level ends and its last begins. */
    private record Levels(byte[] key, int endOfFirst, int startOfLast) {
        Buffer piece(int from, int to) {
            return Buffer.of(Arrays.copyOfRange(key, from, to));
        }
    }

    private AsciiCollation(RuleBasedCollator collator) {
        this.collator = collator;
        Levels capital = levelsOf("A");
        int caseAndEnd = capital.key.length - capital.startOfLast;
        for (int length = 0; length <= LONGEST_TEXT; length++) {
            Levels run = levelsOf("a".repeat(length));
            accents[length] = run.piece(run.endOfFirst, run.startOfLast);
            lastRuns[length] = run.piece(run.startOfLast, run.key.length);
            Levels inner = levelsOf("a".repeat(length) + "A");
            innerRuns[length] = inner.piece(inner.startOfLast, inner.key.length - caseAndEnd);
        }
        learn('a');
        for (char character = 0; character < cases.length; character++) {
            learn(character);
        }
    }

    /** Returns null if the collator's keys have other levels, or if it takes some ASCII letters together, as Czech does "ch". */
    static @Nullable AsciiCollation of(RuleBasedCollator collator) {
        boolean usualLevels = collator.getStrength() == Collator.TERTIARY
                && !collator.isAlternateHandlingShifted()
                && !collator.isCaseLevel()
                && !collator.isUpperCaseFirst()
                && !collator.isLowerCaseFirst()
                && !collator.isFrenchCollation();
        return usualLevels && !contractsAscii(collator) ? new AsciiCollation(collator) : null;
    }

    private static boolean contractsAscii(RuleBasedCollator collator) {
        UnicodeSet contractions = new UnicodeSet();
        try {
            collator.getContractionsAndExpansions(contractions, null, true);
        } catch (Exception e) {
            throw new IllegalStateException("ICU cannot list its contractions", e);
        }
        return contractions.strings().stream().anyMatch(US_ASCII.newEncoder()::canEncode);
    }

    private byte[] keyOf(String text) {
        return collator.getCollationKey(text).toByteArray();
    }

    /** A byte of 1 stands between two levels, and nowhere else. */
    private Levels levelsOf(String text) {
        byte[] key = keyOf(text);
        byte[] padded = Buffer.of(key).array();
        return new Levels(
                key,
                Words.indexOf(padded, 0, key.length, (byte) 1),
                Words.lastIndexOf(padded, 0, key.length, (byte) 1) + 1);
    }

    private void learn(char character) {
        Levels alone = levelsOf(String.valueOf(character));
        if (alone.endOfFirst == 0 || alone.endOfFirst > MOST_WEIGHT_BYTES) {
            return;
        }
        boolean hasCase = alone.key[alone.startOfLast] != lastRuns[1].array()[0];
        cases[character] = alone.piece(alone.startOfLast, alone.key.length - 1);
        weights[character] = Words.loadInt(alone.piece(0, alone.endOfFirst).array(), 0)
                | alone.endOfFirst << LENGTH_SHIFT
                | (hasCase ? HAS_CASE : 0);
        // A digit in natural order is one of those whose weight depends on their neighbours.
        if (!agreesOn("a" + character + character + "a") || !agreesOn(String.valueOf(character))) {
            weights[character] = 0;
        }
    }

    private boolean agreesOn(String text) {
        Buffer key = new Buffer();
        return encode(text.getBytes(US_ASCII), 0, text.length(), key) && Arrays.equals(key.toByteArray(), keyOf(text));
    }

    /** Appends the sort key, or else returns false and leaves {@code out} as it was. */
    boolean encode(byte[] data, int from, int to, Buffer out) {
        if (to - from > LONGEST_TEXT) {
            return false;
        }
        byte[] target = out.reserve(MOST_WEIGHT_BYTES * (to - from));
        int length = out.length();
        int cased = 0;
        for (int at = from; at < to; at++) {
            int weight = weights[data[at] & 0xff];
            if (weight == 0) {
                return false;
            }
            Words.storeInt(target, length, weight);
            length += (weight >>> LENGTH_SHIFT) & MOST_WEIGHT_BYTES;
            casedPlaces[cased] = at;
            cased += weight >>> 31;
        }
        out.setLength(length);
        append(accents[to - from], out);
        int run = from;
        for (int i = 0; i < cased; run = casedPlaces[i++] + 1) {
            append(innerRuns[casedPlaces[i] - run], out);
            append(cases[data[casedPlaces[i]]], out);
        }
        append(lastRuns[to - run], out);
        return true;
    }

    private static void append(Buffer piece, Buffer out) {
        out.append(piece.array(), 0, piece.length());
    }
}
