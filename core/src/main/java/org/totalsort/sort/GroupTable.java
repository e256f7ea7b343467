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

    /** Only loads the slot of a hash. Doing so for many lets the processor wait for their cache misses at once. */
    int touchSlot(int hash) {
        return (int) slots[hash & (slots.length - 1)];
    }

    /** The same for the entry in that slot, with no branch that the processor could guess wrong. */
    int touchEntry(int hash) {
        int address = Math.max(touchSlot(hash) - 1, 0);
        return pages.length == 0
                ? 0
                : pageOf(address)[offsetOf(address)] + pageOf(address)[offsetOf(address) + 2 * HEADER_BYTES];
    }

    /** Returns whether the item is dealt with: held, or beaten by one that is. Its group's key ends at {@code groupEnd}. */
    boolean absorb(Items items, int item, int groupEnd, int hash, long place) {
        int start = items.starts()[item];
        int keyLength = items.keyEnds()[item] - start;
        int slot = hash & (slots.length - 1);
        for (; slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            if ((int) (slots[slot] >>> 32) != hash) {
                continue;
            }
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
