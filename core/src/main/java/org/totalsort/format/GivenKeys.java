package org.totalsort.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.ItemList;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Layout;
import org.totalsort.bytes.Words;
import org.totalsort.key.Ascii;
import org.totalsort.model.Comparison;
import org.totalsort.model.Key;
import org.totalsort.model.Selector;
import org.totalsort.model.SortException;

/**
 * Encodes the key values that users give, in a query or as split points. It belongs to one thread.
 *
 * <p>Without {@code -t}, a field starts with the blanks before it, which nobody thinks to type. A value that lacks them
 * gets the blank that the data is known to have, and is refused if none is known.
 */
public final class GivenKeys {
    /** Puts a key that is only begun before all its completions where greater bytes come first. */
    private static final int DESCENDING_PAD = 64;

    private final Dialect dialect;
    private final Framing framing;
    private final boolean collates;
    private final Layout layout;
    private final @Nullable Byte blank;
    private final List<Key> keys;
    private final RecordKeys encoder;

    GivenKeys(Schema schema, Layout layout, @Nullable Byte blank) {
        dialect = schema.dialect();
        this.layout = layout;
        this.blank = blank;
        keys = schema.keys();
        framing = schema.framing();
        collates = schema.order().locale() != null;
        encoder = new RecordKeys(schema, layout);
    }

    /** Whether any key compares the blanks before its field. */
    public boolean comparesBlanks() {
        return keys.stream().anyMatch(this::startsWithBlanks);
    }

    private boolean startsWithBlanks(Key key) {
        return dialect instanceof Dialect.Plain plain
                && plain.framing().terminatorBytes() > 0
                && plain.lines().separator() == null
                && key.selector() instanceof Selector.Fields fields
                && fields.start().field() > 1
                && fields.start().character() == 0
                && !fields.start().skipBlanks()
                && !key.isTyped()
                && Set.of(Comparison.TEXT, Comparison.VERSION, Comparison.NATURAL)
                        .contains(key.comparison());
    }

    /** The one blank that stands before every such key in these records, or null if there is no such blank. */
    public @Nullable Byte blankIn(Items records) {
        Set<String> found = new HashSet<>();
        for (int record = 0; record < records.count(); record++) {
            encoder.find(records.copyOfRecord(record));
            for (int key = 0; key < keys.size(); key++) {
                Value value = encoder.values()[key];
                int text = Ascii.skipBlanks(value.data, value.from, value.to);
                if (startsWithBlanks(keys.get(key)) && text < value.to) {
                    found.add(new String(value.data, value.from, text - value.from, US_ASCII));
                }
            }
        }
        String only = String.join("", found);
        return only.length() == 1 ? Byte.valueOf((byte) only.charAt(0)) : null;
    }

    /** Adds an item that no record with these values precedes. Its record is the values. */
    public void add(byte[] given, ItemList items) {
        if (!layout.encoded()) {
            items.add(Buffer.of(given).array(), 0, given.length, given.length);
            return;
        }
        Buffer item = encode(given);
        for (int i = 0; layout.descending() && i < DESCENDING_PAD; i++) {
            item.write(0xff);
        }
        int keyEnd = item.length();
        item.write(given);
        items.add(item.array(), 0, keyEnd, item.length());
    }

    /** The bytes that a key starts with if its first values are these, which a separator sets apart. */
    public Buffer encode(byte[] given) {
        return layout.encoded() ? encodeValues(split(given)) : Buffer.of(given);
    }

    /** The bytes that a key starts with if its text starts with {@code prefix}. */
    public Buffer encodePrefix(byte[] prefix) {
        if (!layout.encoded()) {
            return Buffer.of(prefix);
        }
        int count = split(prefix);
        if (keys.get(count - 1).comparison() != Comparison.TEXT) {
            throw new SortException(
                    SortException.Kind.OPTIONS,
                    "--prefix needs a text key; use --from and --to" + quotingAdvice(count));
        }
        if (collates) {
            throw new SortException(
                    SortException.Kind.OPTIONS,
                    "a locale does not keep the keys of one prefix together; use --from and --to");
        }
        encoder.values()[count - 1].isBeginning = true;
        Buffer key = encodeValues(count);
        encoder.values()[count - 1].isBeginning = false;

        return key;
    }

    private Buffer encodeValues(int count) {
        Buffer key = new Buffer();
        try {
            encoder.encodeGiven(count, key);
        } catch (MalformedException e) {
            throw new SortException(SortException.Kind.OPTIONS, e.getMessage() + quotingAdvice(count), e);
        }
        return key;
    }

    private String quotingAdvice(int values) {
        return values > 1 && framing.hasQuoting() ? "; if this was meant as one value, put it in double quotes" : "";
    }

    /** Returns the number of values. Where a table has several keys, a value that holds the separator is quoted. */
    private int split(byte[] given) {
        byte[] text = Buffer.of(given).array();
        boolean quoting = keys.size() > 1 && framing.hasQuoting();
        int count = 0;
        for (int at = 0; at <= given.length && count < keys.size(); count++) {
            Value value = encoder.values()[count];
            int closing = quoting && text[at] == CsvFraming.QUOTE
                    ? Escapes.NONE.closingQuote(text, at, given.length)
                    : given.length;
            boolean quoted = closing < given.length;
            int end = count == keys.size() - 1
                    ? given.length
                    : Words.indexOf(
                            text,
                            quoted ? closing : Math.min(at + (startsWithBlanks(keys.get(count)) ? 1 : 0), given.length),
                            given.length,
                            dialect.valueSeparator());
            value.set(text, quoted ? at + 1 : at, quoted ? closing : end);
            value.quoted = true;
            if (quoted) {
                value.unescape(CsvFraming.QUOTE);
            }
            if (startsWithBlanks(keys.get(count)) && !value.isEmpty() && !Ascii.isBlank(text[at])) {
                addBlank(value);
            }
            value.jsonNumber = false;
            at = end + 1;
        }
        return count;
    }

    private void addBlank(Value value) {
        if (blank == null) {
            throw new SortException(
                    SortException.Kind.OPTIONS,
                    "without -t a field starts with the blanks before it; put them before '" + value.excerpt()
                            + "', or sort with -b or -t");
        }
        value.rewritten.clear();
        value.rewritten.write(blank);
        value.rewritten.append(value.data, value.from, value.to);
        value.setRewritten();
    }
}
