package org.totalsort.query;

import java.util.List;
import org.totalsort.bytes.Items;
import org.totalsort.format.Schema;
import org.totalsort.model.FileRange;
import org.totalsort.model.Limits;
import org.totalsort.model.Order;
import org.totalsort.model.RawText;
import org.totalsort.model.SortException;
import org.totalsort.read.BatchCursor;
import org.totalsort.read.Dataset;
import org.totalsort.read.RecordInput;
import org.totalsort.read.RecordWindow;
import org.totalsort.runtime.ReadLimits;
import org.totalsort.storage.Source;

/** Looks at the two ends of a file of lines that no manifest describes. */
public final class FileEnds {
    private FileEnds() {}

    /** A file that is not text has only its size, and one that can only be scanned has no last line. */
    public static FileRange of(String name, Source file) {
        try (Dataset dataset = Dataset.open(List.of(file), Order.lines(), ReadLimits.none())) {
            RecordInput input = dataset.inputs().get(0).searchable();
            String first;
            try (BatchCursor cursor = new BatchCursor(input, dataset.schema())) {
                Items head = cursor.next();
                first = head == null ? null : RawText.decode(head.copyOfRecord(0));
            }
            return new FileRange(
                    name,
                    first == null ? 0 : file.size(),
                    first,
                    input.size() > 0 ? RawText.decode(last(input, dataset.schema())) : null);
        } catch (SortException e) {
            if (e.kind() != SortException.Kind.INPUT) {
                throw e;
            }
            return new FileRange(name, file.size(), null, null);
        }
    }

    /** The last record of a file that can be read by position. */
    static byte[] last(RecordInput input, Schema schema) {
        try (RecordWindow window = new RecordWindow(input, schema, Limits.RECORD_BYTES, 2 * Limits.RECORD_BYTES)) {
            long start = window.startOfRecordAt(input.size() - 1, 0);
            window.read(start, start + 1);
            return window.itemOf(0).copyOfRecord(0);
        }
    }
}
