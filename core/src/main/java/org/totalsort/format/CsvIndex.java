package org.totalsort.format;

import java.util.Arrays;
import org.totalsort.bytes.ByteSearch;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Positions;
import org.totalsort.bytes.Words;
import org.totalsort.key.Ascii;

/**
 * Finds the rows of CSV and their cells in one pass, 64 bytes at a time, where quotes stand only around whole cells. The
 * parity of the quotes before a byte then tells whether it is quoted. Any other row is left to the framing and to the
 * finder that walks cells, which have the last word on what is allowed.
 */
final class CsvIndex implements ValueFinder {
    private static final int BLOCK_BYTES = ByteSearch.BLOCK_BYTES;

    /** Where one row is unusual, the next ones are likely to be. */
    private static final int ROWS_AFTER_UNUSUAL = 16;

    /** For the same reason, searches start short and then double. */
    private static final int FIRST_SEARCH_BYTES = 4 * BLOCK_BYTES;

    private final byte terminator;
    private final int[] columns;
    private final int cellsNeeded;
    private final int width;
    private final ValueFinder walker;
    private final ByteSearch quoteSearch;
    private final ByteSearch separatorSearch;
    private final ByteSearch terminatorSearch;

    /** A row is usual if its own end is among these. */
    private final Positions cellEnds = new Positions();

    /** How many rows of the last scan have not been given to {@link #find} yet. */
    private int rowsLeft;

    /** What one block hands to the next: all ones inside quotes, and a bit for a cell's start and after a closing quote. */
    private long quotedBefore;

    private long boundBefore;
    private long closingBefore;

    CsvIndex(Syntax syntax, int[] columns, int width, ValueFinder walker) {
        this.width = width;
        this.columns = columns;
        this.walker = walker;
        terminator = syntax.terminator();
        cellsNeeded = Arrays.stream(columns).max().orElse(0) + 1;
        quoteSearch = new ByteSearch(CsvFraming.QUOTE, ByteSearch.MOST_BLOCKS);
        separatorSearch = new ByteSearch(syntax.separator(), ByteSearch.MOST_BLOCKS);
        terminatorSearch = new ByteSearch(terminator, ByteSearch.MOST_BLOCKS);
    }

    @Override
    public int scan(Framing framing, byte[] data, int from, int to, int limit, Items records) {
        int before = records.count();
        int at = from;
        rowsLeft = 0;
        cellEnds.reset(from, to);
        while (at < to && records.count() < limit) {
            at = scanUsual(data, from, at, to, limit, records);
            at = framing.scan(data, at, to, Math.min(limit, records.count() + ROWS_AFTER_UNUSUAL), records);
        }
        rowsLeft = records.count() - before;
        return at;
    }

    /** Adds rows until a block is unusual, or the end or the limit is near, and returns where the next row starts. */
    private int scanUsual(byte[] data, int origin, int from, int to, int limit, Items records) {
        int rowStart = from;
        int at = from - (from - origin) % BLOCK_BYTES;
        quotedBefore = 0;
        boundBefore = 1L << (from - at);
        closingBefore = 0;
        while (true) {
            int bytes = Math.min(to - 1 - at, at - from + FIRST_SEARCH_BYTES);
            int blocks = ByteSearch.blocksIn(bytes, limit - records.count());
            long[] rowEnds = terminatorSearch.find(data, at, blocks);
            int usual = index(data, at, Math.max(from - at, 0), blocks, rowEnds);
            rowStart = records.addLines(rowStart, rowEnds, usual, at);
            if (usual < blocks || blocks == 0) {
                return rowStart;
            }
            at += blocks * BLOCK_BYTES;
        }
    }

    /**
     * Notes the ends of cells in the blocks at {@code from}, of which the first bytes may be {@code skipped}, and clears the
     * {@code terminators} that are quoted. Returns how many blocks were usual.
     */
    private int index(byte[] data, int from, int skipped, int blocks, long[] terminators) {
        long[] allQuotes = quoteSearch.find(data, from, blocks);
        long[] separators = separatorSearch.find(data, from, blocks);
        long wanted = -1L << skipped;
        for (int block = 0; block < blocks; block++) {
            long quotes = allQuotes[block] & wanted;
            long quoted = parities(quotes) ^ quotedBefore;
            long bounds = (separators[block] | terminators[block]) & wanted & ~quoted;
            long opening = quotes & quoted;
            long closing = quotes & ~quoted;
            long afterClosing = closing << 1 | closingBefore;
            long strays =
                    (opening & ~(bounds << 1 | boundBefore | afterClosing)) | (afterClosing & ~(bounds | opening));
            int at = from + block * BLOCK_BYTES;
            if (strays != 0 && !areLineEnds(data, at, strays)) {
                return block;
            }
            quotedBefore = quoted >> 63;
            boundBefore = bounds >>> 63;
            closingBefore = closing >>> 63;
            wanted = -1L;
            terminators[block] &= bounds;
            cellEnds.setBlock(at, bounds);
        }
        return blocks;
    }

    /** Each bit becomes the parity of itself and all below it. */
    private static long parities(long bits) {
        long parities = bits ^ bits << 1;
        parities ^= parities << 2;
        parities ^= parities << 4;
        parities ^= parities << 8;
        parities ^= parities << 16;
        return parities ^ parities << 32;
    }

    private boolean areLineEnds(byte[] data, int block, long places) {
        for (long left = places; left != 0; left &= left - 1) {
            int at = block + Words.lowestBit(left);
            if (data[at] != '\r' || data[at + 1] != terminator) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void find(byte[] data, int from, int to, Value[] values) {
        int cells = rowsLeft > 0 && cellEnds.contains(to) ? cellEnds.count(from, to) + 1 : 0;
        rowsLeft = Math.max(rowsLeft - 1, 0);
        // A row that starts with a blank may be nothing but blanks, and then has no cells.
        if (cells < cellsNeeded || cells > width || Ascii.isBlank(data[from])) {
            walker.find(data, from, to, values);
            return;
        }
        for (int key = 0; key < columns.length; key++) {
            int start = columns[key] == 0 ? from : cellEnds.next(from, columns[key] - 1) + 1;
            int bound = cellEnds.next(start, 0);
            int end = bound == to && to > start && data[to - 1] == '\r' ? to - 1 : bound;
            int quotes = data[start] == CsvFraming.QUOTE ? 1 : 0;
            Cells.read(data, start + quotes, end - quotes, quotes == 1, values[key]);
        }
    }
}
