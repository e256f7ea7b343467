package org.totalsort.key;

import java.lang.ref.WeakReference;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;
import org.totalsort.model.RawText;

/** A value's place in a list. One that is listed twice has its first place. */
final class ListEncoder implements KeyEncoder {
    /** An open hash table, whose slots hold a place plus one. */
    private record Table(List<String> listed, List<Buffer> values, int[] slots) {}

    /** A job makes many encoders, and a list may have a million contigs. */
    private static volatile WeakReference<@Nullable Table> latest = new WeakReference<>(null);

    private final Table table;
    private final int width;

    @SuppressWarnings("ReferenceEquality")
    ListEncoder(List<String> listed) {
        Table known = latest.get();
        table = known != null && known.listed == listed ? known : tableOf(listed);
        width = (Integer.SIZE - Integer.numberOfLeadingZeros(listed.size())) / 8 + 1;
    }

    private static Table tableOf(List<String> listed) {
        List<Buffer> values =
                listed.stream().map(value -> Buffer.of(RawText.encode(value))).toList();
        Table table = new Table(listed, values, new int[4 * Integer.highestOneBit(listed.size() + 1)]);
        for (int place = values.size() - 1; place >= 0; place--) {
            table.slots[
                    slotOf(
                            table,
                            values.get(place).array(),
                            0,
                            values.get(place).length())] = place + 1;
        }
        latest = new WeakReference<>(table);
        return table;
    }

    /** The slot that has the value, or the empty one that would. */
    private static int slotOf(Table table, byte[] data, int from, int to) {
        long hash = 0;
        for (int at = from; at < to; at += Words.KEY_WORD_BYTES) {
            hash = (hash + Words.keyWord(data, at, to)) * 0x9e3779b97f4a7c15L;
        }
        int mask = table.slots.length - 1;
        for (int slot = (int) (hash >>> Long.numberOfLeadingZeros(mask)); ; slot = (slot + 1) & mask) {
            Buffer value = table.slots[slot] == 0 ? null : table.values.get(table.slots[slot] - 1);
            if (value == null || Words.compare(value.array(), 0, value.length(), data, from, to) == 0) {
                return slot;
            }
        }
    }

    @Override
    public void encode(byte[] data, int from, int to, Buffer out) {
        int place = table.slots[slotOf(table, data, from, to)];
        if (place == 0) {
            throw new BadValueException("is not in the list that gives its order");
        }
        Decimals.writeBigEndian(place, width, out);
    }
}
