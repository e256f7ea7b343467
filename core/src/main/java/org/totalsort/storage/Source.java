package org.totalsort.storage;

import java.io.InputStream;
import java.net.URI;
import java.util.List;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.SortException;

/** The bytes of one input. */
public interface Source {
    /** The size of an input that can only be read from its start, and perhaps only once. */
    long STREAM = -1;

    /** See {@link #seekBytes}. */
    int NEVER = Integer.MAX_VALUE;

    /** How many reads of {@linkplain #isRemote remote} sources are worth having under way at once. */
    int REMOTE_READS = 16;

    /** What messages call it. */
    String name();

    /** The number of bytes, or {@link #STREAM}. */
    long size();

    SourceReader open();

    /** Only for sources that have a size. */
    default PositionalReader openPositional() {
        throw new IllegalStateException(name() + " is a stream");
    }

    /** The bytes from a position on, in sequence. Only for sources that have a size. */
    default SourceReader openFrom(long position) {
        return openPositional().from(position).stream(size() - position);
    }

    /** Whether each read is a request that takes tens of milliseconds, so that reads must be few, large or side by side. */
    default boolean isRemote() {
        return false;
    }

    /** Where another process can read the same bytes, if anywhere. */
    default @Nullable URI uri() {
        return null;
    }

    /**
     * How many bytes in sequence cost as much as one more read at another position, or {@link #NEVER} where the bytes must
     * not be counted on to stay.
     */
    default int seekBytes() {
        return NEVER;
    }

    /** The hosts that store the byte at a position, where a store has such. */
    default List<String> hostsAt(long position) {
        return List.of();
    }

    /** Throws if the input is not what it was when the job began. */
    default void checkUnchanged() {}

    /** Writes all bytes to {@code target}, and returns their CRC-32C. */
    default long copyTo(PendingFile target) {
        CRC32C crc = new CRC32C();
        byte[] block = new byte[128 << 10];
        try (SourceReader reader = open()) {
            for (int count = block.length; count == block.length; ) {
                count = reader.fill(block, 0, block.length);
                crc.update(block, 0, count);
                target.write(block, 0, count);
            }
        }
        checkUnchanged();
        return crc.getValue();
    }

    static SortException changed(String name) {
        return new SortException(
                SortException.Kind.INPUT,
                name + " changed while it was read; sort a copy, or wait until it is complete");
    }

    static SortException unfinished(String name) {
        return new SortException(SortException.Kind.INPUT, name + " is still being written; wait until it is complete");
    }

    /** A stream that {@code opener} opens. */
    static Source ofStream(String name, Supplier<InputStream> opener) {
        return new Source() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public long size() {
                return STREAM;
            }

            @Override
            public SourceReader open() {
                return new SourceReader(name, opener.get());
            }
        };
    }
}
