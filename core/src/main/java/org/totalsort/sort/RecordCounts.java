package org.totalsort.sort;

import org.totalsort.model.SortException;
import org.totalsort.output.OutputEncoding;

/**
 * How much a job read.
 *
 * @param records the records
 * @param bytes their size, with terminators
 */
public record RecordCounts(long records, long bytes) {
    public RecordCounts plus(RecordCounts other) {
        return new RecordCounts(records + other.records, bytes + other.bytes);
    }

    /** Throws unless the output accounts for exactly these records. */
    public void reconcile(OutputEncoding encoding, long handled, long recordsOut, long bytesOut) {
        boolean keepsAll = !encoding.counted() && !encoding.schema().dropsDuplicates();
        if (handled != records || (keepsAll && (recordsOut != records || bytesOut != bytes))) {
            throw new SortException(
                    SortException.Kind.CORRUPT,
                    "self-check failed: " + records + " records of " + bytes + " bytes went in, but " + handled
                            + " were sorted and " + recordsOut + " of " + bytesOut + " bytes came out");
        }
    }
}
