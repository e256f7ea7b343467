package org.totalsort.stream;

import java.io.DataInput;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Words;
import org.totalsort.model.ObjectReader;
import org.totalsort.model.SortException;
import org.totalsort.storage.Failures;

/**
 * Reads the objects of some records that an {@link ObjectPacker} made. Each reading sees only its own object's bytes. It
 * belongs to one thread.
 *
 * @param <T> the objects
 */
final class ObjectUnpacker<T> extends InputStream {
    private final ObjectReader<? extends T> reader;
    private final DataInput in = new DataInputStream(this);
    private byte[] data = new byte[0];
    private int at;
    private int objectEnd;
    private int end;

    ObjectUnpacker(ObjectReader<? extends T> reader) {
        this.reader = reader;
    }

    void start(Buffer records) {
        data = records.array();
        objectEnd = 0;
        end = records.length();
    }

    boolean hasNext() {
        return objectEnd < end;
    }

    T next() {
        int length = data[objectEnd] & 0xff;
        at = objectEnd + 1;
        if (length == ObjectPacker.LONG_LENGTH) {
            length = Words.loadInt(data, at);
            at += Integer.BYTES;
        }
        objectEnd = at + length;
        try {
            return reader.read(in);
        } catch (EOFException e) {
            throw new SortException(
                    SortException.Kind.INPUT,
                    "cannot read an object: the reader wants more bytes than the writer wrote",
                    e);
        } catch (IOException e) {
            throw Failures.reading("an object", e);
        }
    }

    @Override
    public int read() {
        return at < objectEnd ? data[at++] & 0xff : -1;
    }

    @Override
    public int read(byte[] target, int from, int length) {
        int count = Math.min(length, objectEnd - at);
        System.arraycopy(data, at, target, from, count);
        at += count;
        return count == 0 && length > 0 ? -1 : count;
    }
}
