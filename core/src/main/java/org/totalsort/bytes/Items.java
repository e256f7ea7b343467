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
        return extent == Extent.KEY_AND_TIEBREAK && layout.recordBreaksTies() ? ends : keyEnds;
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
        count = 0;
    }

    /** Keeps only the first {@code kept} items. */
    public void truncate(int kept) {
        count = kept;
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

    public void set(int item, int start, int keyEnd, int end) {
        starts[item] = start;
        keyEnds[item] = keyEnd;
        ends[item] = end;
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
