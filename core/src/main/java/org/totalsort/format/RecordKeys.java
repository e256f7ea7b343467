package org.totalsort.format;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.Collectors;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.ItemList;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Layout;
import org.totalsort.key.BadValueException;
import org.totalsort.key.KeyEncoder;
import org.totalsort.key.ValueNotation;
import org.totalsort.model.Key;
import org.totalsort.model.Printable;
import org.totalsort.model.Selector;

/** Makes {@linkplain Layout items} of records. It belongs to one thread. */
public final class RecordKeys {

    private final Layout layout;
    private final Key[] keys;
    private final ValueFinder finder;
    private final Value[] values;
    private final KeyEncoder[] encoders;

    private final Buffer keyed = new Buffer();

    RecordKeys(Schema schema, Layout layout) {
        this.layout = layout;
        keys = schema.order().keys().toArray(new Key[0]);
        finder = schema.newFinder();

        values = new Value[keys.length];
        encoders = new KeyEncoder[keys.length];
        for (int i = 0; i < keys.length; i++) {
            values[i] = new Value();
            encoders[i] = keys[i].selector() instanceof Selector.Column
                    ? new ColumnEncoder(keys[i], schema.columns().get(i).notation(), values[i])
                    : KeyEncoder.of(keys[i], ValueNotation.NONE);
        }
    }

    /**
     * Appends the encoded key of a record.
     *
     * @throws MalformedException if a value is not of its key's type
     */
    public void encode(byte[] data, int from, int to, Buffer out) {
        finder.find(data, from, to, values);
        encodeValues(keys.length, from, out);
    }

    /** Finds records that are then to be {@linkplain #encode encoded} in turn; see {@link ValueFinder#scan}. */
    public int scan(Framing framing, byte[] data, int from, int to, int limit, Items records) {
        return finder.scan(framing, data, from, to, limit, records);
    }

    /** See {@link ValueFinder#seenKeys}. */
    public BitSet seenKeys() {
        return finder.seenKeys();
    }

    /** The value of each key in the record at hand. */
    Value[] values() {
        return values;
    }

    /** Appends the encoding of the first {@code count} {@link #values}. */
    void encodeValues(int count, int position, Buffer out) {
        for (int i = 0; i < count; i++) {
            Value value = values[i];
            int start = out.length();
            try {
                encoders[i].encode(value.data, value.from, value.to, out);
            } catch (BadValueException e) {
                String column = ((Selector.Column) keys[i].selector()).name();
                throw new MalformedException(
                        "column '" + column + "': '" + value.excerpt() + "' " + e.getMessage(), position);
            }
            if (keys[i].descending() != layout.descending()) {
                out.invert(start);
            }
        }
    }

    /** Adds the item of a whole record. */
    public void addRecord(byte[] record, ItemList items) {
        addRecord(Buffer.of(record).array(), 0, record.length, items);
    }

    /** Adds the item of the record at {@code from..to} of the padded {@code data}. */
    public void addRecord(byte[] data, int from, int to, ItemList items) {
        if (!layout.encoded()) {
            items.add(data, from, from + Math.min(to - from, layout.keyLimit()), to);
            return;
        }
        keyed.clear();
        encode(data, from, to, keyed);
        int keyEnd = keyed.length();
        keyed.append(data, from, to);
        items.add(keyed.array(), 0, keyEnd, keyed.length());
    }

    /** Sets the {@link #values} to those of a record. */
    void find(byte[] record) {
        finder.find(Buffer.of(record).array(), 0, record.length, values);
    }

    /** The values of a record's keys, as printable text. */
    public String describe(byte[] record) {
        if (keys.length == 0) {
            return Printable.excerpt(record);
        }
        find(record);
        return Arrays.stream(values).map(Value::excerpt).collect(Collectors.joining(", "));
    }
}
