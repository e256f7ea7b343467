package org.totalsort.format;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.ItemList;
import org.totalsort.bytes.Layout;
import org.totalsort.bytes.Words;
import org.totalsort.key.BadValueException;
import org.totalsort.key.KeyEncoder;
import org.totalsort.model.Comparison;
import org.totalsort.model.Key;
import org.totalsort.model.Printable;
import org.totalsort.model.Selector;
import org.totalsort.model.SortException;

/** Makes {@linkplain Layout items} of records, and of key values that users give. It belongs to one thread. */
public final class RecordKeys {
    /** Puts a key that is only begun before all its completions where greater bytes come first. */
    private static final int DESCENDING_PAD = 64;

    private final Layout layout;
    private final Key[] keys;
    private final ValueFinder finder;
    private final Value[] values;
    private final KeyEncoder[] encoders;
    private final byte valueSeparator;
    private final Buffer keyed = new Buffer();

    RecordKeys(Dialect dialect, Layout layout) {
        this.layout = layout;
        keys = dialect.order().keys().toArray(new Key[0]);
        finder = dialect.newFinder();
        valueSeparator = dialect.valueSeparator();
        values = new Value[keys.length];
        encoders = new KeyEncoder[keys.length];
        for (int i = 0; i < keys.length; i++) {
            values[i] = new Value();
            encoders[i] = keys[i].selector() instanceof Selector.Column
                    ? new ColumnEncoder(keys[i], dialect.notation(), values[i])
                    : KeyEncoder.of(keys[i], dialect.notation());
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

    private void encodeValues(int count, int position, Buffer out) {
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

    /** Adds an item that no record with these {@linkplain #encodeGiven values} precedes. Its record is the values. */
    public void addGiven(byte[] given, ItemList items) {
        if (!layout.encoded()) {
            items.add(Buffer.of(given).array(), 0, given.length, given.length);
            return;
        }
        Buffer item = encodeGiven(given);
        for (int i = 0; layout.descending() && i < DESCENDING_PAD; i++) {
            item.write(0xff);
        }
        int keyEnd = item.length();
        item.write(given);
        items.add(item.array(), 0, keyEnd, item.length());
    }

    /** The bytes that a key starts with if its first values are these, which a separator sets apart. */
    public Buffer encodeGiven(byte[] given) {
        Buffer text = Buffer.of(given);
        if (!layout.encoded()) {
            return text;
        }
        int count = 0;
        for (int at = 0; at <= given.length; count++) {
            int end = count == keys.length - 1
                    ? given.length
                    : Words.indexOf(text.array(), at, given.length, valueSeparator);
            values[count].set(text.array(), at, end);
            values[count].jsonNumber = false;
            at = end + 1;
        }
        Buffer key = new Buffer();
        try {
            encodeValues(count, 0, key);
        } catch (MalformedException e) {
            throw new SortException(SortException.Kind.OPTIONS, String.valueOf(e.getMessage()), e);
        }
        return key;
    }

    /** The bytes that a key starts with if its text starts with {@code prefix}. */
    public Buffer encodePrefix(byte[] prefix) {
        int given = Words.count(Buffer.of(prefix).array(), 0, prefix.length, valueSeparator) + 1;
        if (layout.encoded() && keys[Math.min(given, keys.length) - 1].comparison() != Comparison.TEXT) {
            throw new SortException(SortException.Kind.OPTIONS, "--prefix needs a text key; use --from and --to");
        }
        Buffer key = prefix.length == 0 ? new Buffer() : encodeGiven(prefix);
        if (layout.encoded() && prefix.length > 0) {
            key.setLength(key.length() - 1);
        }
        return key;
    }

    /** The values of a record's keys, as printable text. */
    public String describe(byte[] record) {
        if (keys.length == 0) {
            return Printable.excerpt(record);
        }
        finder.find(Buffer.of(record).array(), 0, record.length, values);
        return Arrays.stream(values).map(Value::excerpt).collect(Collectors.joining(", "));
    }
}
