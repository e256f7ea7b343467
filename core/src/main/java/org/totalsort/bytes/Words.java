package org.totalsort.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Reads, searches and copies byte arrays eight bytes at a time.
 *
 * <p>These methods may touch up to {@link #PADDING} bytes past the range they are given, so that they need no loop for
 * the tail. Every array passed here must have that much room after its content, except to {@link #keyWord},
 * {@link #commonPrefix} and {@link #compare}, which also serve keys that belong to Hadoop.
 */
public final class Words {
    public static final int PADDING = 32;

    /** Key bytes in one {@link #keyWord}. */
    public static final int KEY_WORD_BYTES = 7;

    private static final long ONES = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7f7f7f7f7f7f7f7fL;
    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

    private static final VarHandle LITTLE = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    /** Each shift of this leaves other bits in the top six. */
    private static final long DE_BRUIJN = 0x03f79d71b4cb0a89L;

    private static final byte[] BIT_BY_WINDOW = new byte[Long.SIZE];

    static {
        for (byte bit = 0; bit < Long.SIZE; bit++) {
            BIT_BY_WINDOW[windowOf(1L << bit)] = bit;
        }
    }

    private Words() {}

    /** Eight bytes, the first in the lowest bits. */
    public static long load(byte[] data, int at) {
        return (long) LITTLE.get(data, at);
    }

    /** Like {@link #load}, but an array that ends too soon seems to go on with zeros. */
    private static long loadUpTo(byte[] data, int at) {
        return at <= data.length - 8 ? load(data, at) : loadTail(data, at);
    }

    private static long loadTail(byte[] data, int at) {
        if (data.length >= 8 && at < data.length) {
            return load(data, data.length - 8) >>> (8 * (at + 8 - data.length));
        }
        long word = 0;
        for (int i = data.length - 1; i >= at; i--) {
            word = (word << 8) | (data[i] & 0xff);
        }
        return word;
    }

    public static void store(byte[] data, int at, long word) {
        LITTLE.set(data, at, word);
    }

    public static int loadInt(byte[] data, int at) {
        return (int) INT.get(data, at);
    }

    public static void storeInt(byte[] data, int at, int value) {
        INT.set(data, at, value);
    }

    /**
     * The next seven bytes of a key that ends at {@code end}, as a non-negative number that orders as the key does. The
     * low four bits hold how many bytes are left, up to eight, which tells a key that has ended from one that goes on
     * with zeros.
     */
    public static long keyWord(byte[] data, int at, int end) {
        int left = Math.min(end - at, 8);
        // Two shifts, because one shift by 64 would shift by nothing.
        long beyondEnd = (-1L >>> (left << 2)) >>> (left << 2);
        return (((Long.reverseBytes(loadUpTo(data, at)) & ~beyondEnd) >>> 8) << 4) | left;
    }

    /** Ones in the bits of a word's first {@code bytes}, which may be any number. */
    public static long maskOf(int bytes) {
        return bytes >= Long.BYTES ? -1 : (1L << (Byte.SIZE * Math.max(bytes, 0))) - 1;
    }

    /** Whether the key has more bytes than this key word holds. */
    public static boolean continues(long keyWord) {
        return (keyWord & 8) != 0;
    }

    /** Whether two key words are equal and {@link #continues continue}, in one branch. */
    public static boolean tieAndContinue(long keyWord, long other) {
        return ((keyWord ^ other) | (~keyWord & 8)) == 0;
    }

    /** A word that holds {@code value} in each byte. */
    public static long repeat(byte value) {
        return (value & 0xffL) * ONES;
    }

    /** A word whose bytes have their high bit set where {@code word} equals the {@link #repeat repeated} byte. */
    public static long matches(long word, long repeated) {
        long difference = word ^ repeated;
        return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    }

    /** The index in its word of the first of the {@link #matches}, or 8. The multiplication counts the bytes below it. */
    public static int firstMatch(long matches) {
        return (int) ((((~matches & (matches - 1)) >>> 7 & ONES) * ONES) >>> 56);
    }

    /**
     * The index of the lowest bit that is set, or 0. {@link Long#numberOfTrailingZeros} and {@link Long#bitCount} take
     * several times as long until the optimising compiler has run, which a small job does without.
     */
    public static int lowestBit(long bits) {
        return BIT_BY_WINDOW[windowOf(bits & -bits)];
    }

    private static int windowOf(long bit) {
        return (int) ((bit * DE_BRUIJN) >>> 58);
    }

    /** One bit for each of the 32 bytes from {@code at}, the first in the lowest, set where it is the repeated byte. */
    public static int matchBits(byte[] data, int at, long repeated) {
        long first = matches(load(data, at), repeated);
        long second = matches(load(data, at + 8), repeated);
        long third = matches(load(data, at + 16), repeated);
        long fourth = matches(load(data, at + 24), repeated);
        return toBits(first) | (toBits(second) << 8) | (toBits(third) << 16) | (toBits(fourth) << 24);
    }

    /** Whether any of the 32 bytes from {@code at} is the repeated one, which is quicker to tell than where. */
    private static boolean anyMatch(byte[] data, int at, long repeated) {
        long first = load(data, at) ^ repeated;
        long second = load(data, at + 8) ^ repeated;
        long third = load(data, at + 16) ^ repeated;
        long fourth = load(data, at + 24) ^ repeated;
        return ((((first - ONES) & ~first)
                                | ((second - ONES) & ~second)
                                | ((third - ONES) & ~third)
                                | ((fourth - ONES) & ~fourth))
                        & ~LOW_BITS)
                != 0;
    }

    /** Like {@link #matchBits}, for either of two ASCII bytes. */
    public static int eitherBits(byte[] data, int at, long one, long other) {
        return toBits(either(load(data, at), one, other))
                | toBits(either(load(data, at + 8), one, other)) << 8
                | toBits(either(load(data, at + 16), one, other)) << 16
                | toBits(either(load(data, at + 24), one, other)) << 24;
    }

    private static long either(long word, long one, long other) {
        long low = word & LOW_BITS;
        return ~((((low ^ one) + LOW_BITS) & ((low ^ other) + LOW_BITS)) | word | LOW_BITS);
    }

    /** The multiplication moves the high bit of each byte into the top byte. */
    private static int toBits(long matches) {
        return (int) ((matches * 0x0002040810204081L) >>> 56);
    }

    /** The first position of {@code value}, or {@code to}. */
    public static int indexOf(byte[] data, int from, int to, byte value) {
        long repeated = repeat(value);
        for (int at = from; at < to; at += 8) {
            long matches = matches(load(data, at), repeated);
            if (matches != 0) {
                return Math.min(at + firstMatch(matches), to);
            }
        }
        return to;
    }

    /** Like {@link #indexOf}, and quicker where the value is far away. */
    public static int indexOfDistant(byte[] data, int from, int to, byte value) {
        long repeated = repeat(value);
        int at = from;
        while (at < to - 32 && !anyMatch(data, at, repeated)) {
            at += 32;
        }
        return indexOf(data, at, to, value);
    }

    /** The first position of either value, or {@code to}. */
    public static int indexOfEither(byte[] data, int from, int to, byte one, byte other) {
        long ones = repeat(one);
        long others = repeat(other);
        for (int at = from; at < to; at += 8) {
            long word = load(data, at);
            long matches = matches(word, ones) | matches(word, others);
            if (matches != 0) {
                return Math.min(at + firstMatch(matches), to);
            }
        }
        return to;
    }

    /** The last position of {@code value}, or {@code from - 1}. */
    public static int lastIndexOf(byte[] data, int from, int to, byte value) {
        long repeated = repeat(value);
        int at = to;
        while (at - 32 >= from && !anyMatch(data, at - 32, repeated)) {
            at -= 32;
        }
        while (at - 8 >= from && matches(load(data, at - 8), repeated) == 0) {
            at -= 8;
        }
        do {
            at--;
        } while (at >= from && data[at] != value);
        return at;
    }

    public static int count(byte[] data, int from, int to, byte value) {
        long repeated = repeat(value);
        int count = 0;
        int at = from;
        for (; at + 8 <= to; at += 8) {
            count += Long.bitCount(matches(load(data, at), repeated));
        }
        for (; at < to; at++) {
            count += data[at] == value ? 1 : 0;
        }
        return count;
    }

    /** How many of the first {@code limit} bytes two ranges have in common. */
    public static int commonPrefix(byte[] left, int leftAt, byte[] right, int rightAt, int limit) {
        for (int same = 0; same < limit; same += 8) {
            long difference = loadUpTo(left, leftAt + same) ^ loadUpTo(right, rightAt + same);
            if (difference != 0) {
                return Math.min(same + firstMatch(difference), limit);
            }
        }
        return limit;
    }

    /** Compares two ranges as unsigned bytes. */
    public static int compare(byte[] left, int leftFrom, int leftTo, byte[] right, int rightFrom, int rightTo) {
        int shorter = Math.min(leftTo - leftFrom, rightTo - rightFrom);
        int same = commonPrefix(left, leftFrom, right, rightFrom, shorter);
        return same == shorter
                ? (leftTo - leftFrom) - (rightTo - rightFrom)
                : (left[leftFrom + same] & 0xff) - (right[rightFrom + same] & 0xff);
    }

    /** A hash of a range, all of whose bits depend on all of its bytes and on the seed. */
    public static int hash(byte[] data, int from, int to, long seed) {
        long hash = seed;
        for (int at = from; at < to; at += KEY_WORD_BYTES) {
            hash = (hash ^ keyWord(data, at, to)) * GOLDEN_RATIO;
            hash ^= hash >>> 32;
        }
        return (int) ((hash * GOLDEN_RATIO) >>> 32);
    }

    /** Copies between different arrays. It also overwrites up to {@link #PADDING} bytes that follow in the target. */
    public static void copy(byte[] source, int from, byte[] target, int at, int length) {
        if (length <= PADDING) {
            store(target, at, load(source, from));
            store(target, at + 8, load(source, from + 8));
            store(target, at + 16, load(source, from + 16));
            store(target, at + 24, load(source, from + 24));
        } else {
            // The JVM's copy would branch on each low bit of the length, and mispredict.
            System.arraycopy(source, from, target, at, (length + PADDING - 1) & -PADDING);
        }
    }
}
