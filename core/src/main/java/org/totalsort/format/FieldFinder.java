package org.totalsort.format;

import java.util.ArrayList;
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
    private static final int BLOCK_BYTES = 32;
    private static final long SPACES = Words.repeat((byte) ' ');
    private static final long TABS = Words.repeat((byte) '\t');
    private static final long LINE_FEEDS = Words.repeat((byte) '\n');

    /**
     * One end of a key.
     *
     * @param fields how many fields lie before it
     * @param gap 1 if it also lies after the separator that follows them
     * @param characters how far it lies beyond that, which may be past the field's end but not the line's
     */
    private record Mark(int fields, int gap, boolean skipsBlanks, int characters) {
        static Mark atByte(long offset) {
            return new Mark(0, 0, false, (int) Math.min(offset, Integer.MAX_VALUE));
        }
    }

    /** The start and then the end of each key. */
    private final Mark[] marks;

    private final boolean separated;
    private final long separators;
    private final boolean lineFeedIsBlank;
    private final int fieldsNeeded;

    /** The start of the line, and then the end of each field. */
    private int[] ends = new int[2 * BLOCK_BYTES];

    private int fieldCount;

    FieldFinder(List<Key> keys, Format.Lines lines) {
        separated = lines.separator() != null;
        separators = Words.repeat(Objects.requireNonNullElse(lines.separator(), (byte) 0));
        lineFeedIsBlank = lines.zeroTerminated();
        List<Mark> all = new ArrayList<>();
        for (Key key : keys) {
            if (key.selector() instanceof Selector.Fields fields) {
                all.add(inField(fields.start(), Math.max(fields.start().character() - 1, 0)));
                all.add(endOf(fields.end()));
            } else if (key.selector() instanceof Selector.Bytes bytes) {
                all.add(Mark.atByte(bytes.offset()));
                all.add(Mark.atByte((long) bytes.offset() + bytes.length()));
            }
        }
        marks = all.toArray(new Mark[0]);
        fieldsNeeded = all.stream().mapToInt(Mark::fields).max().orElse(0);
    }

    private Mark inField(Selector.Position position, int characters) {
        return new Mark(
                position.field() - 1, separated && position.field() > 1 ? 1 : 0, position.skipBlanks(), characters);
    }

    private Mark endOf(Selector.@Nullable Position end) {
        if (end == null) {
            return Mark.atByte(Integer.MAX_VALUE);
        }
        return end.character() == 0 ? new Mark(end.field(), 0, false, 0) : inField(end, end.character());
    }

    @Override
    public void find(byte[] data, int from, int to, Value[] values) {
        split(data, from, to);
        for (int key = 0; key < values.length; key++) {
            int start = locate(marks[2 * key], data, to);
            values[key].set(data, start, Math.max(start, locate(marks[2 * key + 1], data, to)));
        }
    }

    private int locate(Mark mark, byte[] data, int to) {
        int at = mark.fields <= fieldCount ? Math.min(ends[mark.fields] + mark.gap, to) : to;
        if (mark.skipsBlanks) {
            at = Ascii.skipBlanks(data, at, to);
        }
        return at + Math.min(mark.characters, to - at);
    }

    /** Looks at a block at a time, so that the lengths of fields cause no branches. Ends may lie past the line. */
    private void split(byte[] data, int from, int to) {
        ends[0] = from;
        int count = 0;
        int afterBlank = 1;
        for (int at = from; count < fieldsNeeded && at < to; at += BLOCK_BYTES) {
            if (count + BLOCK_BYTES + 1 >= ends.length) {
                ends = Arrays.copyOf(ends, 2 * ends.length);
            }
            int bits;
            if (separated) {
                bits = Words.matchBits(data, at, separators);
            } else {
                int blanks = blanks(data, at);
                bits = blanks & ~((blanks << 1) | afterBlank);
                afterBlank = blanks >>> (BLOCK_BYTES - 1);
            }
            // The line's own end counts as one more, so that a last field takes the same path as any other.
            long found = Integer.toUnsignedLong(bits) | (1L << Math.min(to - at, BLOCK_BYTES));
            for (found &= 0xffffffffL; found != 0 && count < fieldsNeeded; found &= found - 1) {
                ends[++count] = at + Words.lowestBit(found);
            }
        }
        fieldCount = count;
    }

    private int blanks(byte[] data, int at) {
        int blanks = Words.eitherBits(data, at, SPACES, TABS);
        return lineFeedIsBlank ? blanks | Words.matchBits(data, at, LINE_FEEDS) : blanks;
    }
}
