package org.totalsort.partition;

import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import org.totalsort.bytes.Items;
import org.totalsort.format.RecordKeys;
import org.totalsort.format.Schema;
import org.totalsort.model.Manifest;

/** Collects the keys whose records fill at least half a part. Thread-safe. */
public final class HotKeys {
    private static final int MOST_KEPT = 20;

    private final RecordKeys keys;
    private final Shares shares;
    private final TreeSet<Manifest.HotKey> largestFirst = new TreeSet<>(
            Comparator.comparingDouble(Manifest.HotKey::share).reversed().thenComparing(Manifest.HotKey::key));

    public HotKeys(Schema schema, Shares shares) {
        this.keys = schema.newKeys();
        this.shares = shares;
    }

    boolean isHot(long bytes) {
        return shares.parts() > 1 && bytes > shares.total() / shares.parts() / 2;
    }

    /** Notes that several records, {@code bytes} in all, share the key of {@code item}. */
    public synchronized void consider(Items items, int item, long bytes) {
        if (isHot(bytes)) {
            largestFirst.add(
                    new Manifest.HotKey(keys.describeGroup(items.copyOfRecord(item)), (double) bytes / shares.total()));
        }
        if (largestFirst.size() > MOST_KEPT) {
            largestFirst.pollLast();
        }
    }

    public synchronized List<Manifest.HotKey> list() {
        return List.copyOf(largestFirst);
    }
}
