package org.totalsort.sort;

import java.util.Arrays;
import org.totalsort.bytes.BlockPool;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Words;

/**
 * The first item so far of each of some groups, by their hashes. Items have encoded keys, which rise. Not thread-safe.
 *
 * <p>A group is either held, so that none of its items goes on, or let go for good. Once the table has refused a new group, it
 * refuses all. So an item that it holds never ties with one that it does not.
 */
final class GroupTable {
    /** The most hashes to {@link #touch} at once. */
    static final int LOOKAHEAD = 128;

    /** An entry is the item's place, the room for the item, the length of its key, its own length, and then its bytes. */
    private static final int ROOM = 8;

    private static final int KEY_LENGTH = 12;
    private static final int LENGTH = 16;
    private static final int HEADER_BYTES = 20;

    /** In place of the length, where the group has been let go, or has moved to a larger entry. */
    private static final int NOT_HELD = -1;

    private static final int MOST_PAGE_SHIFT = 19;

    private final BlockPool pool;
    private final long mostBytes;
    private final int pageShift;

    /** Each is 0, or else a hash and then one more than the address of an entry. */
    private long[] slots = new long[8];

    private byte[][] pages = new byte[0][];
    private int end;
    private int groups;

    private boolean closed;

    private final int[] addresses = new int[LOOKAHEAD];

    /** Keeps the compiler from dropping loads that only fill the cache. */
    @SuppressWarnings("unused")
    private long touched;

    /** It takes {@code mostBytes} at most, which it sets aside from the pool as it grows. */
    GroupTable(long mostBytes, BlockPool pool) {
        this.mostBytes = Math.min(mostBytes, 1 << 30);
        this.pool = pool;
        pageShift = Math.min(63 - Long.numberOfLeadingZeros(mostBytes / 4 + 1), MOST_PAGE_SHIFT);
    }

    /** About what a group takes whose item has this length. */
    static long bytesPerGroup(long length) {
        return HEADER_BYTES + roomFor(length) + 2 * Long.BYTES;
    }

    /** A little more, so that few of the items that follow it need a new entry. */
    private static long roomFor(long length) {
        return length + length / 8;
    }

    /**
     * Only loads the slots and entries of some hashes, so that the processor waits for their cache misses together. It looks
     * ahead by so many instructions, and so the loops that miss do nothing else.
     */
    void touch(int[] hashes, int from, int to) {
        if (pages.length == 0) {
            return;
        }
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += slots[hashes[i] & (slots.length - 1)];
        }
        for (int i = from; i < to; i++) {
            addresses[i - from] = Math.max((int) slots[slotOf(hashes[i], hashes[i])] - 1, 0);
        }
        for (int i = 0; i < to - from; i++) {
            byte[] page = pageOf(addresses[i]);
            sum += page[offsetOf(addresses[i]) + KEY_LENGTH] + page[offsetOf(addresses[i]) + 2 * HEADER_BYTES];
        }
        touched = sum;
    }

    /** The first slot from {@code first} on that has the hash or is free. */
    private int slotOf(int hash, int first) {
        int slot = first & (slots.length - 1);
        while ((int) (slots[slot] >>> 32) != hash && slots[slot] != 0) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    /** Returns whether the item is dealt with: held, or beaten by one that is. Its group's key ends at {@code groupEnd}. */
    boolean absorb(Items items, int item, int groupEnd, int hash, long place) {
        int start = items.starts()[item];
        int keyLength = items.keyEnds()[item] - start;
        int slot = slotOf(hash, hash);
        for (; slots[slot] != 0; slot = slotOf(hash, slot + 1)) {
            int address = (int) slots[slot] - 1;
            byte[] page = pageOf(address);
            int entry = offsetOf(address);
            int shorter = Math.min(keyLength, Words.loadInt(page, entry + KEY_LENGTH));
            int same = Words.commonPrefix(items.data(), start, page, entry + HEADER_BYTES, shorter);
            if (start + same >= groupEnd) {
                boolean wins = same == shorter
                        ? place < Words.load(page, entry)
                        : Byte.compareUnsigned(items.data()[start + same], page[entry + HEADER_BYTES + same]) < 0;
                return Words.loadInt(page, entry + LENGTH) != NOT_HELD && (!wins || replace(slot, items, item, place));
            }
        }
        closed = closed || !append(slot, hash, items, item, place);
        if (!closed && ++groups > slots.length / 2) {
            grow();
        }
        return !closed;
    }

    private boolean replace(int slot, Items items, int item, long place) {
        int address = (int) slots[slot] - 1;
        if (items.ends()[item] - items.starts()[item] <= Words.loadInt(pageOf(address), offsetOf(address) + ROOM)) {
            write(address, items, item, place);
            return true;
        }
        Words.storeInt(pageOf(address), offsetOf(address) + LENGTH, NOT_HELD);
        return append(slot, (int) (slots[slot] >>> 32), items, item, place);
    }

    /** Returns false if there is no room. */
    private boolean append(int slot, int hash, Items items, int item, long place) {
        int room = (int) Math.min(roomFor(items.ends()[item] - items.starts()[item]), 1 << MOST_PAGE_SHIFT);
        if ((long) end + HEADER_BYTES + room > (long) pages.length << pageShift && !addPage(HEADER_BYTES + room)) {
            return false;
        }
        Words.storeInt(pageOf(end), offsetOf(end) + ROOM, room);
        write(end, items, item, place);
        slots[slot] = (long) hash << 32 | (end + 1);
        end += HEADER_BYTES + room;
        return true;
    }

    private boolean addPage(int entryBytes) {
        int pageBytes = 1 << pageShift;
        if (entryBytes > pageBytes || (pages.length + 1L) * pageBytes + (long) Long.BYTES * slots.length > mostBytes) {
            return false;
        }
        pool.setAside(pageBytes);
        end = pages.length << pageShift;
        pages = Arrays.copyOf(pages, pages.length + 1);
        pages[pages.length - 1] = new byte[pageBytes + Words.PADDING];
        return true;
    }

    private void write(int address, Items items, int item, long place) {
        byte[] page = pageOf(address);
        int entry = offsetOf(address);
        int start = items.starts()[item];
        Words.store(page, entry, place);
        Words.storeInt(page, entry + KEY_LENGTH, items.keyEnds()[item] - start);
        Words.storeInt(page, entry + LENGTH, items.ends()[item] - start);
        System.arraycopy(items.data(), start, page, entry + HEADER_BYTES, items.ends()[item] - start);
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        pool.setAside((long) Long.BYTES * old.length);
        for (long used : old) {
            int slot = (int) (used >>> 32) & (slots.length - 1);
            while (used != 0 && slots[slot] != 0) {
                slot = (slot + 1) & (slots.length - 1);
            }
            slots[slot] |= used;
        }
    }

    /** Takes a page out of the table, which is then of no more use, and returns false if none is left. */
    boolean removePage(Items items) {
        if (pages.length == 0) {
            return false;
        }
        byte[] page = pages[pages.length - 1];
        pages = Arrays.copyOf(pages, pages.length - 1);
        items.pointAt(page);
        for (int entry = 0, room; (room = Words.loadInt(page, entry + ROOM)) > 0; entry += HEADER_BYTES + room) {
            int start = entry + HEADER_BYTES;
            int length = Words.loadInt(page, entry + LENGTH);
            if (length != NOT_HELD) {
                items.add(start, start + Words.loadInt(page, entry + KEY_LENGTH), start + length);
            }
        }
        return true;
    }

    private byte[] pageOf(int address) {
        return pages[address >>> pageShift];
    }

    private int offsetOf(int address) {
        return address & ((1 << pageShift) - 1);
    }
}
