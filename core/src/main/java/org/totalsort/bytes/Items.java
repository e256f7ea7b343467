package org.totalsort.bytes;

import java.util.Arrays;

/** A reusable batch of {@linkplain Layout items}: positions in one padded array, with no object per record. */
public final class Items {
    private final Layout layout;
    private byte[] data = new byte[Words.PADDING];
    private int[] starts = new int[0];
    private int[] keyEnds = starts;
    private int[] ends = starts;
    private int count;

    /** Found only when they are asked for, since few sorts have groups and few steps look at them. */
    private int[] groupEnds = starts;

    private volatile int groupEndsFound;

    public Items(Layout layout) {
        this.layout = layout;
    }

    public Layout layout() {
        return layout;
    }

    public byte[] data() {
        return data;
    }

    public int count() {
        return count;
    }

    public int[] starts() {
        return starts;
    }

    public int[] ends() {
        return ends;
    }

    public int[] ends(Extent extent) {
        if (extent == Extent.KEY && layout.grouped()) {
            return groupEndsFound == count ? groupEnds : findGroupEnds();
        }
        return extent == Extent.KEY_AND_TIEBREAK && layout.recordBreaksTies() ? ends : keyEnds;
    }

    /** Threads that share split points may all ask at once. */
    private synchronized int[] findGroupEnds() {
        groupEnds = groupEnds.length < count ? Arrays.copyOf(groupEnds, starts.length) : groupEnds;
        for (int item = groupEndsFound; item < count; item++) {
            groupEnds[item] = Math.min(Words.indexOf(data, starts[item], keyEnds[item], (byte) 0) + 1, keyEnds[item]);
        }
        groupEndsFound = count;
        return groupEnds;
    }

    /** The ends of all keys together, whatever part of them names a group. */
    public int[] keyEnds() {
        return keyEnds;
    }

    public int[] recordStarts() {
        return layout.encoded() ? keyEnds : starts;
    }

    public int recordLength(int item) {
        return ends[item] - recordStarts()[item];
    }

    public byte[] copyOfRecord(int item) {
        return Arrays.copyOfRange(data, recordStarts()[item], ends[item]);
    }

    public void clear() {
        truncate(0);
    }

    /** Keeps only the first {@code kept} items. */
    public void truncate(int kept) {
        count = kept;
        if (groupEndsFound > kept) {
            groupEndsFound = 0;
        }
    }

    /** Names the array that the positions refer to. */
    public void pointAt(byte[] data) {
        this.data = data;
    }

    /** Adds a record that is its own key. */
    public void add(int start, int end) {
        add(start, start + Math.min(end - start, layout.keyLimit()), end);
    }

    public void add(int start, int keyEnd, int end) {
        int item = count;
        if (item == starts.length) {
            reserve(Math.max(16, item * 2));
        }
        starts[item] = start;
        keyEnds[item] = keyEnd;
        ends[item] = end;
        count = item + 1;
    }

    /**
     * Adds lines that are their own keys, the first of them at {@code start}, and returns where the next one starts. Their
     * ends are what a {@link ByteSearch} has {@code found} in the blocks at {@code from}.
     */
    public int addLines(int start, long[] found, int blocks, int from) {
        reserveMore(blocks * ByteSearch.BLOCK_BYTES);
        int end = ByteSearch.list(found, blocks, from, ends, count);
        int keyLimit = layout.keyLimit();
        for (int item = count; item < end; item++) {
            starts[item] = start;
            keyEnds[item] = start + Math.min(ends[item] - start, keyLimit);
            start = ends[item] + 1;
        }
        count = end;
        return start;
    }

    /** Adds the items {@code from..to} of another batch, for bytes that lie {@code shift} further on than they do there. */
    public void addShifted(Items source, int from, int to, int shift) {
        reserveMore(to - from);
        for (int item = from, own = count; item < to; item++, own++) {
            set(own, source.starts[item] + shift, source.keyEnds[item] + shift, source.ends[item] + shift);
        }
        count += to - from;
    }

    public void set(int item, int start, int keyEnd, int end) {
        starts[item] = start;
        keyEnds[item] = keyEnd;
        ends[item] = end;
    }

    /** Grows to the next power of two, so that the arrays seldom grow. */
    private void reserveMore(int more) {
        reserve(Integer.highestOneBit(2 * (count + more) - 1));
    }

    /** Makes room for {@code capacity} items in all. */
    public void reserve(int capacity) {
        if (capacity > starts.length) {
            starts = Arrays.copyOf(starts, capacity);
            ends = Arrays.copyOf(ends, capacity);
            keyEnds = layout.keyIsRecord() ? ends : Arrays.copyOf(keyEnds, capacity);
        }
    }

    /** Negative if {@code item} comes before {@code otherItem} in the output. */
    public int compare(int item, Items other, int otherItem, Extent extent) {
        return layout.direct(Words.compare(
                data,
                starts[item],
                ends(extent)[item],
                other.data,
                other.starts[otherItem],
                other.ends(extent)[otherItem]));
    }
}
