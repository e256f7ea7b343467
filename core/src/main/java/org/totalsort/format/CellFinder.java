package org.totalsort.format;

import java.util.Arrays;

/** Finds keys by their column in a table. */
final class CellFinder implements ValueFinder {
    private final Cells cells;
    private final int[] columns;
    private final int lastColumn;

    CellFinder(Cells cells, int[] columns) {
        this.cells = cells;
        this.columns = columns;
        this.lastColumn = Arrays.stream(columns).max().orElse(0);
    }

    @Override
    public void find(byte[] data, int from, int to, Value[] values) {
        cells.reset(data, from, to);
        for (int column = 0; column <= lastColumn; column++) {
            boolean present = cells.advance();
            for (int key = 0; key < columns.length; key++) {
                if (columns[key] == column && present) {
                    cells.read(values[key]);
                } else if (columns[key] == column) {
                    values[key].setEmpty();
                }
            }
        }
    }
}
