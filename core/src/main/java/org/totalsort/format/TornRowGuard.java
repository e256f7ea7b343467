package org.totalsort.format;

import org.totalsort.bytes.Words;

/**
 * Refuses the pieces of a row whose quoted cell holds a separator or line end that the framing could not know to be
 * quoted. Sorting them apart would destroy the row.
 *
 * @param finder what finds the keys in rows that are whole
 * @param advice the way out
 */
record TornRowGuard(ValueFinder finder, Cells cells, int columns, String advice) implements ValueFinder {
    @Override
    public void find(byte[] data, int from, int to, Value[] values) {
        if (Words.indexOf(data, from, to, CsvFraming.QUOTE) < to && cells.looksTorn(data, from, to, columns)) {
            throw new MalformedException(
                    "the row does not have " + columns + " cells, and a quote in it may belong to a cell that goes on; "
                            + advice,
                    from);
        }
        finder.find(data, from, to, values);
    }
}
