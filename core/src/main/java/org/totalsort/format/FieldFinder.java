package org.totalsort.format;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Words;
import org.totalsort.key.Ascii;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Selector;

/** Finds keys by position, with GNU sort's rules for fields and blanks. */
final class FieldFinder implements ValueFinder {
    private final Selector[] selectors;
    private final boolean separated;
    private final byte separator;
    private final boolean lineFeedIsBlank;
    private final int fieldsNeeded;

    private int[] fieldEnds = new int[16];
    private int fieldCount;

    FieldFinder(List<Key> keys, Format.Lines lines) {
        selectors = keys.stream().map(Key::selector).toArray(Selector[]::new);
        separated = lines.separator() != null;
        separator = Objects.requireNonNullElse(lines.separator(), (byte) 0);
        lineFeedIsBlank = lines.zeroTerminated();
        int needed = 0;
        for (Selector selector : selectors) {
            if (selector instanceof Selector.Fields fields) {
                needed = Math.max(needed, fields.start().field() - 1);
                needed =
                        Math.max(needed, fields.end() == null ? 0 : fields.end().field());
            }
        }
        fieldsNeeded = needed;
    }

    @Override
    public void find(byte[] data, int from, int to, Value[] values) {
        split(data, from, to);
        for (int key = 0; key < selectors.length; key++) {
            if (selectors[key] instanceof Selector.Fields fields) {
                int start =
                        advance(data, fields.start(), Math.max(fields.start().character() - 1, 0), from, to);
                values[key].set(data, start, Math.max(start, end(data, fields.end(), from, to)));
            } else if (selectors[key] instanceof Selector.Bytes bytes) {
                int start = from + Math.min(bytes.offset(), to - from);
                values[key].set(data, start, start + Math.min(bytes.length(), to - start));
            }
        }
    }

    private void split(byte[] data, int from, int to) {
        int count = 0;
        for (int at = from; count < fieldsNeeded && at < to; count++) {
            int end = separated ? Words.indexOf(data, at, to, separator) : endOfWord(data, at, to);
            if (count == fieldEnds.length) {
                fieldEnds = Arrays.copyOf(fieldEnds, count * 2);
            }
            fieldEnds[count] = end;
            at = separated ? end + 1 : end;
        }
        fieldCount = count;
    }

    private int endOfWord(byte[] data, int from, int to) {
        int start = Ascii.skipBlanks(data, from, to);
        int end = Words.indexOfEither(data, start, to, (byte) ' ', (byte) '\t');
        return lineFeedIsBlank ? Words.indexOf(data, start, end, (byte) '\n') : end;
    }

    private int end(byte[] data, Selector.@Nullable Position end, int from, int to) {
        if (end == null) {
            return to;
        }
        return end.character() == 0 ? endOfField(end.field(), to) : advance(data, end, end.character(), from, to);
    }

    /** The place some characters into a field, which may lie past the field's end but not the line's. */
    private int advance(byte[] data, Selector.Position position, int characters, int from, int to) {
        int at =
                position.field() == 1 ? from : Math.min(endOfField(position.field() - 1, to) + (separated ? 1 : 0), to);
        at = position.skipBlanks() ? Ascii.skipBlanks(data, at, to) : at;
        return at + Math.min(characters, to - at);
    }

    private int endOfField(int field, int to) {
        return field <= fieldCount ? fieldEnds[field - 1] : to;
    }
}
