package org.totalsort.stream;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;
import org.totalsort.format.SingleRows;
import org.totalsort.format.ZeroFree;
import org.totalsort.model.Format;
import org.totalsort.model.SortException;
import org.totalsort.storage.BlockInput;

/** The bytes that a program's records would have in a file of their format. */
public final class RecordsInput extends BlockInput {
    private final Iterator<byte[]> records;
    private final Format format;
    private final Buffer bytes = new Buffer();
    private final @Nullable SingleRows rows;
    private int at;
    private long count;

    public RecordsInput(Iterator<byte[]> records, Format format) {
        this.records = records;
        this.format = format;
        rows = format instanceof Format.Table table && table.csv() ? new SingleRows(table) : null;
    }

    @Override
    public int read(byte[] target, int from, int length) {
        if (at == bytes.length()) {
            bytes.clear();
            at = 0;
            while (bytes.length() < length && records.hasNext()) {
                append(records.next());
            }
        }
        int taken = Math.min(length, bytes.length() - at);
        System.arraycopy(bytes.array(), at, target, from, taken);
        at += taken;
        return taken == 0 && length > 0 ? -1 : taken;
    }

    private void append(byte[] record) {
        count++;
        if (format instanceof Format.ByteArrays) {
            ZeroFree.encode(record, bytes);
            return;
        }
        int start = bytes.length();
        bytes.write(record);
        if (format instanceof Format.Fixed fixed) {
            require(record.length == fixed.bytes(), "does not have " + fixed.bytes() + " bytes");
            return;
        }
        byte terminator = (byte) (format instanceof Format.Lines lines && lines.zeroTerminated() ? 0 : '\n');
        bytes.write(terminator);
        if (rows != null) {
            require(rows.isOne(bytes.array(), start, bytes.length()), "is not one row, by its quotes and line ends");
        } else if (!(format instanceof Format.Lines lines && lines.recordStart() != null)) {
            require(
                    Words.indexOf(bytes.array(), start, bytes.length(), terminator) == bytes.length() - 1,
                    "holds a line end");
        }
    }

    private void require(boolean condition, String problem) {
        if (!condition) {
            throw new SortException(
                    SortException.Kind.INPUT,
                    "record " + count + " " + problem + "; Format.byteArrays() takes records of any bytes");
        }
    }
}
