package org.totalsort.format;

import java.util.Arrays;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Words;
import org.totalsort.key.Ascii;

/**
 * Finds the rows of CSV and their cells in one pass, 64 bytes at a time, where quotes stand only around whole cells. The
 * parity of the quotes before a byte then tells whether it is quoted. Any other row is left to the framing and to the
 * finder that walks cells, which have the last word on what is allowed.
 */
final class CsvIndex implements ValueFinder {
    private static final int BLOCK_BYTES = 64;
    private static final long QUOTES = Words.repeat(CsvFraming.QUOTE);

    /** Where one row is unusual, the next ones are likely to be. */
    private static final int ROWS_AFTER_UNUSUAL = 16;

    private final Syntax syntax;
    private final int[] columns;
    private final int cellsNeeded;
    private final int width;

    /** One cell past the width is enough to know that a row is too wide. */
    private final int cellsNoted;

    private final ValueFinder walker;

    /** The end of each of a row's first cells, for one row after another. */
    private int[] cellEnds = new int[4 * BLOCK_BYTES];

    /** For each row of the last scan, and for one more, where its cells begin in {@link #cellEnds}. */
    private int[] firstCells = new int[4 * BLOCK_BYTES];

    private int rows;
    private int nextRow;

    CsvIndex(Syntax syntax, int[] columns, int width, ValueFinder walker) {
        this.width = width;
        this.syntax = syntax;
        this.columns = columns;
        this.walker = walker;
        cellsNeeded = Arrays.stream(columns).max().orElse(0) + 1;
        cellsNoted = width == CellFinder.ANY_WIDTH ? cellsNeeded : width + 1;
    }

    @Override
    public int scan(Framing framing, byte[] data, int from, int to, int limit, Items records) {
        rows = 0;
        nextRow = 0;
        int at = from;
        // Many files have no quotes, and that is much quicker to tell than where they are.
        int lastQuote = Words.lastIndexOf(data, from, to, CsvFraming.QUOTE);
        while (at < to && records.count() < limit) {
            at = scanUsual(data, at, to, lastQuote, limit, records);
            int before = records.count();
            at = framing.scan(data, at, to, Math.min(limit, before + ROWS_AFTER_UNUSUAL), records);
            reserve(firstCells[rows]);
            for (int row = before; row < records.count(); row++, rows++) {
                firstCells[rows + 1] = firstCells[rows];
            }
        }
        return at;
    }

    /** Adds rows until a block is unusual, or the end or the limit is near, and returns where the next row starts. */
    private int scanUsual(byte[] data, int from, int to, int lastQuote, int limit, Items records) {
        long separators = Words.repeat(syntax.separator());
        byte terminator = syntax.terminator();
        long terminators = Words.repeat(terminator);
        int rowStart = from;
        int cell = firstCells[rows];
        int lastCell = cell + cellsNoted;
        long quotedBefore = 0;
        long boundBefore = 1;
        long closingBefore = 0;
        for (int at = from; to - at > BLOCK_BYTES && limit - records.count() >= BLOCK_BYTES; at += BLOCK_BYTES) {
            long quotes = at > lastQuote ? 0 : Words.matchBlock(data, at, QUOTES);
            long quoted = parities(quotes) ^ quotedBefore;
            long bounds = Words.matchEither(data, at, separators, terminators) & ~quoted;
            long opening = quotes & quoted;
            long closing = quotes & ~quoted;
            long afterClosing = closing << 1 | closingBefore;
            long strays =
                    (opening & ~(bounds << 1 | boundBefore | afterClosing)) | (afterClosing & ~(bounds | opening));
            if (strays != 0 && !areLineEnds(data, at, strays)) {
                break;
            }
            quotedBefore = quoted >> 63;
            boundBefore = bounds >>> 63;
            closingBefore = closing >>> 63;
            reserve(cell);
            for (; bounds != 0; bounds &= bounds - 1) {
                int end = at + Words.lowestBit(bounds);
                cellEnds[cell] = end;
                cell += (cell - lastCell) >>> 31;
                if (data[end] == terminator) {
                    records.add(rowStart, end);
                    rowStart = end + 1;
                    firstCells[++rows] = cell;
                    lastCell = cell + cellsNoted;
                }
            }
        }
        return rowStart;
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
            if (data[at] != '\r' || data[at + 1] != syntax.terminator()) {
                return false;
            }
        }
        return true;
    }

    /** Makes room for what one block can add. */
    private void reserve(int cells) {
        if (cells + BLOCK_BYTES >= cellEnds.length) {
            cellEnds = Arrays.copyOf(cellEnds, 2 * cellEnds.length);
        }
        if (rows + BLOCK_BYTES + 1 >= firstCells.length) {
            firstCells = Arrays.copyOf(firstCells, 2 * firstCells.length);
        }
    }

    @Override
    public void find(byte[] data, int from, int to, Value[] values) {
        int row = nextRow < rows ? nextRow++ : -1;
        int cells = row < 0 ? 0 : firstCells[row + 1] - firstCells[row];
        // A row that starts with a blank may be nothing but blanks, and then has no cells.
        if (cells < cellsNeeded || cells > width || Ascii.isBlank(data[from])) {
            walker.find(data, from, to, values);
            return;
        }
        for (int key = 0; key < columns.length; key++) {
            int cell = firstCells[row] + columns[key];
            int start = columns[key] == 0 ? from : cellEnds[cell - 1] + 1;
            int end = cellEnds[cell] == to && to > start && data[to - 1] == '\r' ? to - 1 : cellEnds[cell];
            int quotes = data[start] == CsvFraming.QUOTE ? 1 : 0;
            Cells.read(data, start + quotes, end - quotes, quotes == 1, values[key]);
        }
    }
}
