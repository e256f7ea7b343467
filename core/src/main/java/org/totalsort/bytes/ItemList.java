package org.totalsort.bytes;

/** Items copied out of their batches, so that they outlive them. */
public final class ItemList {
    private final Buffer bytes = new Buffer();
    private final Items items;

    public ItemList(Layout layout) {
        items = new Items(layout);
    }

    public Items items() {
        return items;
    }

    public int byteCount() {
        return bytes.length();
    }

    public void add(Items source, int item) {
        add(source.data(), source.starts()[item], source.keyEnds()[item], source.ends()[item]);
    }

    public void add(byte[] padded, int start, int keyEnd, int end) {
        int shift = bytes.length() - start;
        bytes.append(padded, start, end);
        items.add(start + shift, keyEnd + shift, end + shift);
        items.pointAt(bytes.array());
    }

    public void clear() {
        bytes.clear();
        items.clear();
    }
}
