package org.totalsort.sort;

import java.util.Arrays;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Layout;
import org.totalsort.runtime.JobContext;

/**
 * Thins out a source of which only the first item of each group is wanted. It holds that item for as many groups as fit, and
 * passes them on when the source has ended. The items of all other groups pass at once, for the sort to choose among.
 */
final class Winners implements ItemSource {
    private final ItemSource source;
    private final JobContext context;
    private final Layout layout;
    private final long mostBytes;

    /** Several for each thread, so that few wait for a lock. */
    private final GroupTable[] tables;

    /** Shared by those who read the source. */
    private final ReentrantReadWriteLock reading = new ReentrantReadWriteLock();

    private @Nullable Boolean pays;

    Winners(ItemSource source, long mostBytes, Layout layout, JobContext context) {
        this.source = source;
        this.context = context;
        this.layout = layout;
        this.mostBytes = mostBytes;
        tables = new GroupTable[Integer.highestOneBit(3 * context.threads())];
        Arrays.setAll(tables, table -> new GroupTable(mostBytes / tables.length, context.pool()));
    }

    @Override
    public boolean read(int worker, Receiver receiver) {
        if (readSource(worker, receiver)) {
            return true;
        }
        Items held = nextHeld();
        if (held != null && held.count() > 0) {
            // They tie with nothing, but a spill takes the places of a lane to rise as its batches come.
            receiver.accept(held, SECOND_ROUND - 1, null);
        }
        return held != null;
    }

    private boolean readSource(int worker, Receiver receiver) {
        GroupSieve sieve = context.ofWorker(worker, GroupSieve.class, () -> new GroupSieve(layout));
        reading.readLock().lock();
        try {
            return source.read(worker, (items, place, origin) -> {
                Items left = pays(items, sieve) ? sieve.sift(items, place, tables, 2 * worker) : items;
                if (left.count() > 0) {
                    receiver.accept(left, place, left.count() == items.count() ? origin : null);
                }
            });
        } finally {
            reading.readLock().unlock();
        }
    }

    /** The first batch tells whether most groups will fit. As with birthdays, n items of g groups have about n * n / 2g repeats. */
    private synchronized boolean pays(Items items, GroupSieve sieve) {
        if (pays == null) {
            long count = items.count();
            long fitting = mostBytes / GroupTable.bytesPerGroup(items.ends()[items.count() - 1] / count);
            pays = 3 * fitting * sieve.repeatsIn(items) >= count * count;
        }
        return pays;
    }

    /** Waits for the last batches of the source to be absorbed. */
    private @Nullable Items nextHeld() {
        reading.writeLock().lock();
        try {
            Items held = new Items(layout);
            return Arrays.stream(tables).anyMatch(table -> table.removePage(held)) ? held : null;
        } finally {
            reading.writeLock().unlock();
        }
    }
}
