package org.totalsort.tabix;

import java.util.Arrays;
import java.util.List;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;
import org.totalsort.codec.Compressor;
import org.totalsort.key.Ascii;
import org.totalsort.model.Preset;
import org.totalsort.model.Printable;
import org.totalsort.model.RawText;
import org.totalsort.model.SortException;

/**
 * Finds what each line of a genome format covers. It errs on the side of more, which costs a reader only time: tabix looks
 * at each line again, and its versions differ in what they take from INFO. It belongs to one thread.
 */
public final class FeatureScanner {
    private static final long LAST_POSITION = (1L << 38) - 1;
    private static final int INFO_FIELD = 7;
    private static final byte TAB = '\t';

    private final Preset preset;
    private final int[] fieldStarts = new int[INFO_FIELD + 2];
    private byte[] data = new byte[0];
    private int firstWindow;
    private int lastWindow;

    public FeatureScanner(Preset preset) {
        this.preset = preset;
    }

    /** The stretches of whole lines, given the block gzip that they have become from {@code blocksStart} on. */
    public List<Stretch> scan(Buffer lines, Buffer blocks, int blocksStart) {
        data = lines.array();
        int[] blockStarts = Compressor.blockStarts(blocks, blocksStart);
        Stretches stretches = new Stretches();
        byte[] contig = new byte[0];
        String name = "";
        for (int start = 0, end; start < lines.length(); start = end + 1) {
            end = Words.indexOf(data, start, lines.length(), (byte) '\n');
            if (!read(start, end)) {
                continue;
            }
            if (!Arrays.equals(contig, 0, contig.length, data, start, fieldStarts[1] - 1)) {
                contig = Arrays.copyOfRange(data, start, fieldStarts[1] - 1);
                name = RawText.decode(contig);
            }
            long after = end + 1 == lines.length()
                    ? (long) (blocks.length() - blocksStart) << Stretch.OFFSET_BITS
                    : place(end + 1, blockStarts);
            stretches.add(new Stretch(
                    name,
                    Stretch.levelOf(firstWindow, lastWindow),
                    firstWindow,
                    lastWindow,
                    place(start, blockStarts),
                    after,
                    1));
        }
        return stretches.list();
    }

    private static long place(int position, int[] blockStarts) {
        return ((long) blockStarts[position / Compressor.BGZIP_BLOCK_BYTES] << Stretch.OFFSET_BITS)
                | (position % Compressor.BGZIP_BLOCK_BYTES);
    }

    /** Returns false for a line that is no feature. */
    private boolean read(int start, int end) {
        fieldStarts[0] = start;
        int needed = preset == Preset.VCF ? INFO_FIELD + 1 : preset == Preset.BED ? 3 : 5;
        for (int field = 1; field <= needed; field++) {
            fieldStarts[field] = Words.indexOf(data, fieldStarts[field - 1], end, TAB) + 1;
        }
        boolean oneField = fieldStarts[1] > end;
        if (data[start] == '#'
                || (preset == Preset.GFF && (oneField || data[start] == '>'))
                || Ascii.skipBlanks(data, start, end) >= end - 1) {
            return false;
        }
        long first = position(fieldStarts[preset == Preset.GFF ? 3 : 1], end) - (preset == Preset.BED ? 0 : 1);
        long past = preset == Preset.VCF ? variantEnd(first, end) : position(fieldStarts[needed - 1], end);
        if (first < (preset == Preset.BED ? 0 : -1) || past < 0 || Math.max(first, past) > LAST_POSITION) {
            throw new SortException(
                    SortException.Kind.INPUT,
                    "--index needs whole positions below 2^38, in fields that tabs set off; not '"
                            + Printable.excerpt(data, start, end) + "'");
        }
        firstWindow = (int) (Math.max(first, 0) >> Stretch.WINDOW_BITS);
        lastWindow = (int) (Math.max(Math.max(past - 1, first), 0) >> Stretch.WINDOW_BITS);
        return true;
    }

    private long variantEnd(long first, int end) {
        long past = first + Math.max(fieldStarts[4] - 1 - fieldStarts[3], 1);
        int infoEnd = fieldStarts[INFO_FIELD + 1] - 1;
        for (int at = fieldStarts[INFO_FIELD]; at < infoEnd; at = Words.indexOf(data, at, infoEnd, (byte) ';') + 1) {
            if (Ascii.startsWith(data, at, infoEnd, "END=")) {
                past = Math.max(past, number(at + 4, end));
            } else if (Ascii.startsWith(data, at, infoEnd, "SVLEN=")) {
                int valueEnd = Words.indexOf(data, at, infoEnd, (byte) ';');
                for (int value = at + 6;
                        value < valueEnd;
                        value = Words.indexOf(data, value, valueEnd, (byte) ',') + 1) {
                    past = Math.max(past, first + 1 + number(data[value] == '-' ? value + 1 : value, end));
                }
            }
        }
        return past;
    }

    /** A field that is only digits, or -1. R writes 1e+05, which sorts as a number but which tabix misreads. */
    private long position(int from, int end) {
        int after = Ascii.skipDigits(data, from, end);
        return after == end || Ascii.isBlank(data[after]) || data[after] == '\r' ? number(from, end) : -1;
    }

    /** The digits at a position, held just past the last position, or -1 if there are none. */
    private long number(int from, int end) {
        long number = -1;
        for (int at = from; at < end && Ascii.isDigit(data[at]); at++) {
            number = Math.min(Math.max(number, 0) * 10 + data[at] - '0', LAST_POSITION + 2);
        }
        return number;
    }
}
