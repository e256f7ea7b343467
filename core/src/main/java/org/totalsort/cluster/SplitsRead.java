package org.totalsort.cluster;

import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.totalsort.parts.Json;
import org.totalsort.sort.BlockRouter;
import org.totalsort.sort.RecordCounts;

/**
 * What was read of some splits. It travels through the shuffle as a split's last block, so that it is as certain as the
 * records to come from the one attempt that counts.
 *
 * @param splits how many splits this is about
 * @param routed how much of what was read has been passed on
 * @param seenKeys the keys that any of their records had
 */
record SplitsRead(int splits, RecordCounts counts, RecordCounts routed, BitSet seenKeys, List<SplitRejects> rejects) {
    static final SplitsRead NONE = ofWhole(0, List.of());

    /** What is to be said of whole splits, beside what their ranges held. */
    static SplitsRead ofWhole(int splits, List<SplitRejects> rejects) {
        return new SplitsRead(splits, new RecordCounts(0, 0), new RecordCounts(0, 0), new BitSet(), rejects);
    }

    static SplitsRead ofRange(BlockRouter.Result range) {
        return new SplitsRead(0, range.read(), range.routed(), range.seenKeys(), List.of());
    }

    SplitsRead plus(SplitsRead other) {
        BitSet both = (BitSet) seenKeys.clone();
        both.or(other.seenKeys);
        return new SplitsRead(
                splits + other.splits,
                counts.plus(other.counts),
                routed.plus(other.routed),
                both,
                Stream.concat(rejects.stream(), other.rejects.stream()).toList());
    }

    long rejected() {
        return rejects.stream().mapToLong(SplitRejects::records).sum();
    }

    Json toJson() {
        return new Json()
                .put("splits", splits)
                .put("records", counts.records())
                .put("bytes", counts.bytes())
                .put("routedRecords", routed.records())
                .put("routedBytes", routed.bytes())
                .put("rejects", rejects.stream().map(SplitRejects::toJson).toList())
                .put("seenKeys", seenKeys.stream().boxed().toList());
    }

    static SplitsRead of(Json json) {
        BitSet seenKeys = new BitSet();
        json.getList("seenKeys", Long.class).forEach(key -> seenKeys.set(key.intValue()));
        return new SplitsRead(
                json.getInt("splits"),
                new RecordCounts(json.get("records", Long.class), json.get("bytes", Long.class)),
                new RecordCounts(json.get("routedRecords", Long.class), json.get("routedBytes", Long.class)),
                seenKeys,
                json.getList("rejects", Json.class).stream()
                        .map(SplitRejects::of)
                        .toList());
    }
}
