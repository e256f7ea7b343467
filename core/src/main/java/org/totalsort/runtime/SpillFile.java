package org.totalsort.runtime;

import com.github.luben.zstd.Zstd;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.model.SortException;
import org.totalsort.storage.Failures;
import org.totalsort.storage.FileAccess;
import org.totalsort.storage.Location;
import org.totalsort.storage.SystemMessages;

/**
 * A temporary file of checksummed blocks. It is private to the user, and its name is removed as soon as it is open, so
 * that it disappears however the process ends. Thread-safe.
 */
public final class SpillFile implements AutoCloseable {
    private static final int MOST_BYTES_PER_CALL = 256 << 10;
    private static final int FASTEST_LEVEL = 1;

    /**
     * Where a block is, and how to tell that it came back intact.
     *
     * @param position its place in the file
     * @param storedBytes its size there
     * @param bytes its size before compression
     * @param crc32c the checksum of what is stored
     */
    public record Block(long position, int storedBytes, int bytes, int crc32c) {}

    private final Path directory;
    private final boolean compressed;
    private final FileChannel channel;
    private final TempSpace space;
    private final @Nullable SpillCipher cipher;
    private final long cipherFile;
    private final AtomicLong size = new AtomicLong();

    SpillFile(Path directory, TempSpace space) {
        this.directory = directory;
        this.space = space;
        compressed = space.isCompressed();
        cipher = space.cipher();
        cipherFile = cipher == null ? 0 : cipher.nextFile();
        try {
            channel = FileChannel.open(
                    directory.resolve(Location.temporaryName()),
                    Set.of(
                            StandardOpenOption.CREATE_NEW,
                            StandardOpenOption.READ,
                            StandardOpenOption.WRITE,
                            StandardOpenOption.DELETE_ON_CLOSE),
                    FileAccess.mode(directory, "rw-------"));
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public long size() {
        return size.get();
    }

    /** Appends the content of {@code block}, which may use {@code scratch}. */
    public Block append(Buffer block, Buffer scratch) {
        byte[] stored = block.array();
        int length = block.length();
        if (compressed) {
            int bound = (int) Zstd.compressBound(length);
            scratch.clear();
            stored = scratch.reserve(bound);
            length = (int) Zstd.compressByteArray(stored, 0, bound, block.array(), 0, block.length(), FASTEST_LEVEL);
        }
        long position = size.getAndAdd(length);
        if (cipher != null) {
            byte[] plain = stored;
            scratch.clear();
            stored = scratch.reserve(length);
            cipher.apply(cipherFile, position, plain, 0, length, stored, 0);
        }
        Block written = new Block(position, length, block.length(), checksum(stored, 0, length));
        try {
            for (int done = 0; done < length; ) {
                done += channel.write(
                        ByteBuffer.wrap(stored, done, Math.min(length - done, MOST_BYTES_PER_CALL)), position + done);
            }
        } catch (IOException e) {
            throw failure(e);
        }
        space.countWritten(length);
        return written;
    }

    /** Appends a block's content to {@code target}, which may use {@code scratch}. */
    public void read(Block block, Buffer target, Buffer scratch) {
        byte[] content = target.reserve(block.bytes);
        if (compressed) {
            scratch.clear();
            byte[] stored = scratch.reserve(block.storedBytes);
            readChecked(block, stored, 0);
            Zstd.decompressByteArray(content, target.length(), block.bytes, stored, 0, block.storedBytes);
        } else {
            readChecked(block, content, target.length());
        }
        target.setLength(target.length() + block.bytes);
    }

    private void readChecked(Block block, byte[] target, int at) {
        int done = 0;
        try {
            for (int count = 0; count >= 0 && done < block.storedBytes; done += Math.max(count, 0)) {
                int length = Math.min(block.storedBytes - done, MOST_BYTES_PER_CALL);
                count = channel.read(ByteBuffer.wrap(target, at + done, length), block.position + done);
            }
        } catch (IOException e) {
            throw Failures.reading("a temporary file in " + directory, e);
        }
        if (done < block.storedBytes || checksum(target, at, done) != block.crc32c) {
            throw new SortException(
                    SortException.Kind.CORRUPT,
                    "a temporary file in " + directory
                            + " came back damaged; check that disk, or choose another with -T");
        }
        if (cipher != null) {
            cipher.apply(cipherFile, block.position, target, at, done, target, at);
        }
    }

    private static int checksum(byte[] bytes, int from, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, from, length);
        return (int) crc.getValue();
    }

    private SortException failure(IOException cause) {
        SortException failure = Failures.writing("a temporary file in " + directory, cause);
        String advice = SystemMessages.isDiskFull(cause) ? "; " + space.need() : "";
        return failure.kind() == SortException.Kind.CANCELLED
                ? failure
                : new SortException(
                        failure.kind(), failure.getMessage() + advice + "; choose a directory with -T", cause);
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            // Its content is no longer wanted, so nothing can have been lost.
        }
    }
}
