package org.totalsort.bytes;

/**
 * Items back to back, as they are kept in memory, spilled and shuffled. Each is its length, then its key's length if
 * the key is encoded, then its bytes. Packed runs can be joined by joining their bytes. The form never outlives a job.
 */
public final class PackedItems {
    /** A length below this is one byte; others are this byte and then four. */
    private static final int LONG_LENGTH = 0xff;

    private PackedItems() {}

    /** The most that packing adds to {@code count} items of {@code bytes} bytes in all. */
    public static int mostOverhead(int count, int bytes) {
        return 2 * count + 8 * Math.min(count, bytes / LONG_LENGTH);
    }

    /** Appends one item {@code copies} times. */
    public static void appendCopies(Items items, int item, int copies, Buffer packed) {
        int length = items.ends()[item] - items.starts()[item];
        int[] order = {item};
        for (int copy = 0; copy < copies; copy++) {
            packed.setLength(
                    pack(items, order, 0, 1, packed.reserve(length + mostOverhead(1, length)), packed.length()));
        }
    }

    /** Writes the items {@code order[from..to)} at {@code at}, where there must be room, and returns their end. */
    public static int pack(Items items, int[] order, int from, int to, byte[] target, int at) {
        byte[] data = items.data();
        int[] starts = items.starts();
        int[] keyEnds = items.ends(Extent.KEY);
        int[] ends = items.ends();
        boolean encoded = items.layout().encoded();
        for (int i = from; i < to; i++) {
            int item = order[i];
            int start = starts[item];
            int length = ends[item] - start;
            at = writeLength(target, at, length);
            if (encoded) {
                at = writeLength(target, at, keyEnds[item] - start);
            }
            Words.copy(data, start, target, at, length);
            at += length;
        }
        return at;
    }

    private static int writeLength(byte[] target, int at, int length) {
        if (length < LONG_LENGTH) {
            target[at] = (byte) length;
            return at + 1;
        }
        target[at] = (byte) LONG_LENGTH;
        Words.storeInt(target, at + 1, length);
        return at + 5;
    }

    /** Makes {@code items} the at most {@code limit} items from {@code at} on, and returns where the next starts. */
    public static int unpack(Buffer packed, int at, int limit, Items items) {
        byte[] data = packed.array();
        int end = packed.length();
        boolean encoded = items.layout().encoded();
        items.clear();
        items.pointAt(data);
        for (int left = limit; left > 0 && at < end; left--) {
            int length = readLength(data, at);
            at += widthOf(length);
            if (encoded) {
                int keyLength = readLength(data, at);
                at += widthOf(keyLength);
                items.add(at, at + keyLength, at + length);
            } else {
                items.add(at, at + length);
            }
            at += length;
        }
        return at;
    }

    private static int readLength(byte[] data, int at) {
        int length = data[at] & 0xff;
        return length < LONG_LENGTH ? length : Words.loadInt(data, at + 1);
    }

    private static int widthOf(int length) {
        return length < LONG_LENGTH ? 1 : 5;
    }
}
