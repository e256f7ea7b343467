package org.totalsort.stream;

import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.PackedItems;
import org.totalsort.bytes.Words;
import org.totalsort.model.Limits;
import org.totalsort.model.SortException;
import org.totalsort.runtime.BadRecordException;
import org.totalsort.storage.Failures;

/**
 * Makes {@linkplain PackedItems packed items} of objects. An item's record is its object's bytes, after their number as
 * {@link ObjectUnpacker} reads it. It belongs to one thread.
 *
 * @param <T> the objects
 */
final class ObjectPacker<T> {
    /** A length below this is one byte; others are this byte and then four. */
    static final int LONG_LENGTH = 0xff;

    private final ObjectJob<T> job;
    private final Buffer item = new Buffer();
    private final DataOutput out = new DataOutputStream(item);

    ObjectPacker(ObjectJob<T> job) {
        this.job = job;
    }

    void pack(T object, Buffer packed) {
        item.clear();
        for (int key = 0; key < job.keys().size(); key++) {
            job.keys().get(key).encode(object, item);
        }
        int keyEnd = item.length();
        item.write(LONG_LENGTH);
        try {
            job.writer().write(object, out);
        } catch (IOException e) {
            throw Failures.writing("an object", e);
        }
        putLength(keyEnd);
        byte[] target = packed.reserve(PackedItems.sizeOf(item.length(), keyEnd, true));
        packed.setLength(PackedItems.pack(item.array(), 0, item.length(), keyEnd, true, target, packed.length()));
    }

    private void putLength(int at) {
        int length = item.length() - at - 1;
        if (length < LONG_LENGTH) {
            item.array()[at] = (byte) length;
            return;
        }
        if (length > Limits.RECORD_BYTES) {
            throw new SortException(SortException.Kind.LIMIT, "an object " + BadRecordException.TOO_LONG);
        }
        byte[] bytes = item.reserve(Integer.BYTES);
        System.arraycopy(bytes, at + 1, bytes, at + 1 + Integer.BYTES, length);
        Words.storeInt(bytes, at + 1, length);
        item.setLength(item.length() + Integer.BYTES);
    }
}
