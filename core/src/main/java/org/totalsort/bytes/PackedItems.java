package org.totalsort.bytes;

/**
 * Items back to back, as they are kept in memory, spilled and shuffled. Each is its length, then its key's length if
 * the key is encoded, then its bytes. Packed runs can be joined by joining their bytes. A key may be left out, to be
 * made again later, which a length of 0 shows. The form never outlives a job.
 */
public final class PackedItems {
    /** A length below this is one byte; others are this byte and then four. */
    private static final int LONG_LENGTH = 0xff;

    private PackedItems() {}

    /** The size of an item when it is packed. */
    public static int sizeOf(int length, int keyLength, boolean encoded) {
        return length + widthOf(length) + (encoded ? widthOf(keyLength) : 0);
    }

    /** Appends one item {@code copies} times. */
    public static void appendCopies(Items items, int item, int copies, Buffer packed) {
        int start = items.starts()[item];
        int length = items.ends()[item] - start;
        int keyLength = items.keyEnds()[item] - start;
        boolean encoded = items.layout().encoded();
        byte[] target = packed.reserve(copies * sizeOf(length, keyLength, encoded));
        for (int copy = 0; copy < copies; copy++) {
            packed.setLength(pack(items.data(), start, length, keyLength, encoded, target, packed.length()));
        }
    }

    /** Writes an item at {@code at} and returns its end. It may overwrite {@link Words#PADDING} bytes after that. */
    public static int pack(byte[] data, int start, int length, int keyLength, boolean encoded, byte[] target, int at) {
        at = writeLength(target, at, length);
        if (encoded) {
            at = writeLength(target, at, keyLength);
        }
        Words.copy(data, start, target, at, length);
        return at + length;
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

    /** Adds the at most {@code limit} items from {@code at} on, and returns where the next starts. */
    public static int unpack(Buffer packed, int at, int limit, Items items) {
        byte[] data = packed.array();
        int end = packed.length();
        boolean encoded = items.layout().encoded();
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
