package org.totalsort.sort;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.totalsort.bytes.Buffer;
import org.totalsort.partition.Sampler;
import org.totalsort.runtime.SpillFile;
import org.totalsort.runtime.TempSpace;

/**
 * The blocks of each bucket that are on disk. Neighbouring buckets share a file, and workers write the files side by
 * side. A file's space is given back once its last block has been read, which is long before the job ends.
 */
final class SpillStore implements AutoCloseable {
    /** A block is four longs in its bucket's index, because a large job has millions of blocks. */
    private static final int ENTRY_LONGS = 4;

    /** A file that holds more than this share of all is left for a new one, so that no file keeps much space for long. */
    private static final int LARGEST_SHARE = 5;

    /** A file, and how many of its blocks are still to be read. */
    record SharedFile(SpillFile content, AtomicLong blocks) {
        void releaseBlock() {
            if (blocks.decrementAndGet() == 0) {
                content.close();
            }
        }
    }

    private final TempSpace space;
    private final long leastFileBytes;
    private final List<SharedFile> files = new CopyOnWriteArrayList<>();

    /** For each group of buckets, the file that it is written to now, or -1. */
    private final int[] current;

    private final AtomicLong written = new AtomicLong();
    private final long[][] entries;
    private final int[] entryLengths;

    SpillStore(TempSpace space, int bucketCount, int groups, long leastFileBytes) {
        this.space = space;
        this.leastFileBytes = leastFileBytes;
        current = new int[Math.max(groups, space.directoryCount())];
        Arrays.fill(current, -1);
        entries = new long[bucketCount][];
        Arrays.fill(entries, new long[0]);
        entryLengths = new int[bucketCount];
    }

    int groupCount() {
        return current.length;
    }

    int firstBucketOf(int group) {
        return (int) Sampler.share(entries.length, group, current.length);
    }

    /** One thread writes all the buckets of a group. */
    void write(int group, int bucket, long place, Buffer content, Buffer scratch) {
        SharedFile file = fileOf(group);
        file.blocks.incrementAndGet();
        SpillFile.Block block = file.content.append(content, scratch);
        written.addAndGet(block.storedBytes());
        int at = entryLengths[bucket];
        if (at == entries[bucket].length) {
            entries[bucket] = Arrays.copyOf(entries[bucket], Math.max(2 * at, ENTRY_LONGS));
        }
        entries[bucket][at] = block.position();
        entries[bucket][at + 1] = (long) block.storedBytes() << 32 | block.bytes();
        entries[bucket][at + 2] = (long) block.crc32c() << 32 | current[group];
        entries[bucket][at + 3] = place;
        entryLengths[bucket] += ENTRY_LONGS;
    }

    private SharedFile fileOf(int group) {
        SharedFile file = current[group] < 0 ? null : files.get(current[group]);
        if (file == null
                || file.blocks.get() == 0
                || file.content.size() > Math.max(leastFileBytes, written.get() / largestShare())) {
            file = new SharedFile(space.newFile(), new AtomicLong());
            synchronized (files) {
                current[group] = files.size();
                files.add(file);
            }
        }
        return file;
    }

    /** Where the groups are few, each is bound to hold much. */
    private int largestShare() {
        return Math.max(Math.min(LARGEST_SHARE, current.length - 2), 1);
    }

    void addSlices(int bucket, List<Slice> slices) {
        long[] index = entries[bucket];
        for (int at = 0; at < entryLengths[bucket]; at += ENTRY_LONGS) {
            SpillFile.Block block = new SpillFile.Block(
                    index[at], (int) (index[at + 1] >> 32), (int) index[at + 1], (int) (index[at + 2] >> 32));
            slices.add(new Slice.Spilled(index[at + 3], files.get((int) index[at + 2]), block));
        }
    }

    @Override
    public void close() {
        files.forEach(file -> file.content.close());
    }
}
