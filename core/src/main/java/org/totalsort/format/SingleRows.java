package org.totalsort.format;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Words;
import org.totalsort.codec.Charsets;
import org.totalsort.model.Format;

/** Tells whether what a program gives as a record of CSV is one row, and no less or more. It belongs to one thread. */
public final class SingleRows {
    private static final byte LINE_FEED = '\n';

    private final Format.Table table;
    private final Items rows = new Items(Schema.PLAIN_RECORDS);
    private @Nullable Byte separator;

    public SingleRows(Format.Table table) {
        this.table = table;
        separator = table.separator();
    }

    /** Takes the next record, which has its line feed. */
    public boolean isOne(byte[] data, int from, int to) {
        if (separator == null) {
            separator = TableRows.USUAL_SEPARATORS.stream()
                    .filter(each -> Words.count(data, from, to, each) > 0)
                    .max(Comparator.comparingInt(each -> Words.count(data, from, to, each)))
                    .orElse(null);
        }
        rows.clear();
        try {
            TableRows.quoting(table, separator == null ? LINE_FEED : separator, LINE_FEED)
                    .framing(Charsets.ofRecords(table), false)
                    .scan(data, from, to, 2, rows);
            return rows.count() == 1 && rows.ends()[0] < to;
        } catch (MalformedException strayQuote) {
            return false;
        }
    }
}
