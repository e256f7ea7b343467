package org.totalsort.key;

import java.util.Set;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;
import org.totalsort.model.Key;

/** Drops and folds bytes before another encoder sees them. */
final class FilteringEncoder implements KeyEncoder {
    static final Set<Key.Filter> FILTERS = Set.of(Key.Filter.DICTIONARY, Key.Filter.FOLD_CASE, Key.Filter.PRINTABLE);

    private static final long HIGH_BITS = 0x8080808080808080L;

    private final KeyEncoder next;
    private final boolean folds;
    private final boolean drops;
    private final byte[] kept = new byte[256];
    private final Buffer filtered = new Buffer();

    FilteringEncoder(Set<Key.Filter> filters, KeyEncoder next) {
        this.next = next;
        boolean dictionary = filters.contains(Key.Filter.DICTIONARY);
        folds = filters.contains(Key.Filter.FOLD_CASE);
        drops = dictionary || filters.contains(Key.Filter.PRINTABLE);
        for (int value = 0; value < 0x7f; value++) {
            // Given both filters, GNU sort applies only the dictionary one, which keeps tabs.
            boolean keep =
                    dictionary ? Ascii.isLetter(value) || Ascii.isDigit(value) || Ascii.isBlank(value) : value >= ' ';
            kept[value] = (byte) (keep ? 1 : 0);
        }
    }

    @Override
    public void encode(byte[] data, int from, int to, Buffer out) {
        byte[] target = filtered.reserve(to - from);
        int length = drops ? drop(data, from, to, target) : to - from;
        if (folds) {
            fold(drops ? target : data, drops ? 0 : from, length, target);
        }
        next.encode(target, 0, length, out);
    }

    private int drop(byte[] data, int from, int to, byte[] target) {
        int length = 0;
        for (int at = from; at < to; at++) {
            target[length] = data[at];
            length += kept[data[at] & 0xff];
        }
        return length;
    }

    private static void fold(byte[] data, int from, int length, byte[] target) {
        for (int at = 0; at < length; at += 8) {
            Words.store(target, at, toUpper(Words.load(data, from + at)));
        }
    }

    private static long toUpper(long word) {
        long low = word & ~HIGH_BITS;
        long fromA = low + Words.repeat((byte) (0x80 - 'a'));
        long pastZ = low + Words.repeat((byte) (0x7f - 'z'));
        return word ^ ((fromA & ~pastZ & ~word & HIGH_BITS) >>> 2);
    }
}
