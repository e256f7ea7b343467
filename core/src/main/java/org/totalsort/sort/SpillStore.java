package org.totalsort.sort;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.runtime.SpillFile;
import org.totalsort.runtime.TempSpace;

/** The blocks of each bucket that are on disk, in a few files that workers write side by side. */
final class SpillStore implements AutoCloseable {
    /** More files would gain little, and each level of splitting holds its own open. */
    private static final int MOST_FILES_PER_DIRECTORY = 4;

    /** A block is three longs in its bucket's index, because a large job has millions of blocks. */
    private static final int ENTRY_LONGS = 3;

    private final TempSpace space;
    private final @Nullable SpillFile[] files;
    private final long[][] entries;
    private final int[] entryLengths;

    SpillStore(TempSpace space, int bucketCount, int threads) {
        this.space = space;
        int directories = space.directoryCount();
        files = new SpillFile
                [directories * Math.min((threads + directories - 1) / directories, MOST_FILES_PER_DIRECTORY)];
        entries = new long[bucketCount][];
        Arrays.fill(entries, new long[0]);
        entryLengths = new int[bucketCount];
    }

    int fileCount() {
        return files.length;
    }

    /** Odd buckets are mostly empty, so buckets are dealt to the files in pairs. */
    int fileOf(int bucket) {
        return bucket / 2 % files.length;
    }

    /** One thread writes all the buckets of a file. */
    void write(int bucket, int lane, Buffer content, Buffer scratch) {
        SpillFile file = files[fileOf(bucket)];
        if (file == null) {
            file = space.newFile();
            files[fileOf(bucket)] = file;
        }
        SpillFile.Block block = file.append(content, scratch);

        int at = entryLengths[bucket];
        if (at == entries[bucket].length) {
            entries[bucket] = Arrays.copyOf(entries[bucket], Math.max(2 * at, ENTRY_LONGS));
        }
        entries[bucket][at] = block.position();
        entries[bucket][at + 1] = (long) block.storedBytes() << 32 | block.bytes();
        entries[bucket][at + 2] = (long) block.crc32c() << 32 | lane;
        entryLengths[bucket] += ENTRY_LONGS;
    }

    void addSlices(int bucket, List<Slice> slices) {
        long[] index = entries[bucket];
        for (int at = 0; at < entryLengths[bucket]; at += ENTRY_LONGS) {
            SpillFile.Block block = new SpillFile.Block(
                    index[at], (int) (index[at + 1] >> 32), (int) index[at + 1], (int) (index[at + 2] >> 32));
            slices.add(new Slice.Spilled((int) index[at + 2], requireNonNull(files[fileOf(bucket)]), block));
        }
    }

    @Override
    public void close() {
        Arrays.stream(files).filter(Objects::nonNull).forEach(SpillFile::close);
    }
}
