package org.totalsort.hadoop.engine;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.totalsort.read.Dataset;
import org.totalsort.read.RecordInput;
import org.totalsort.read.RecordWindow;
import org.totalsort.runtime.Workers;
import org.totalsort.storage.Source;

/** Divides a dataset into splits that begin and end between records. Small files share a split. */
final class SplitPlanner {
    /** Where sizes are unknown, each input gets this much room among the positions: 4 TB. */
    private static final int UNKNOWN_SIZE_BITS = 42;

    private static final int CUTS_PER_SEARCH = 16;
    private static final int MOST_REACH = 8 << 20;

    private final Dataset dataset;
    private final long splitBytes;
    private final int longestRow;

    /** In CSV, a stretch without a quote that is longer than {@code longestRow} is taken to lie outside quotes. */
    SplitPlanner(Dataset dataset, long splitBytes, int longestRow) {
        this.longestRow = longestRow;
        this.dataset = dataset;
        this.splitBytes = splitBytes;
    }

    List<RangeSplit> plan(int threads) throws IOException {
        List<RecordInput> bodies = dataset.inputs();
        // Reading a header also checks it.
        Workers.forEach(
                threads, bodies.size(), (worker, index) -> bodies.get(index).start());
        long[][] cuts = cuts(threads);
        boolean sized = dataset.size() != Source.STREAM;
        List<RangeSplit> splits = new ArrayList<>();
        List<Range> ranges = new ArrayList<>();
        List<String> hosts = List.of();
        long weight = 0;
        long position = 0;
        for (int index = 0; index < cuts.length; index++) {
            RecordInput body = bodies.get(index);
            for (Range range : ranges(body, cuts[index], position)) {
                if (!ranges.isEmpty() && weight + range.weight() > splitBytes) {
                    splits.add(new RangeSplit(splits.size(), ranges, hosts));
                    ranges.clear();
                    weight = 0;
                }
                if (ranges.isEmpty() && body.file() instanceof HadoopFile file) {
                    hosts = file.hostsAt(range.start() + range.weight() / 4);
                }
                ranges.add(range);
                weight += range.weight();
            }
            position += sized ? body.size() : Math.max(body.size(), 1L << UNKNOWN_SIZE_BITS);
        }
        splits.add(new RangeSplit(splits.size(), ranges, hosts));
        return splits;
    }

    private static List<Range> ranges(RecordInput body, long[] cuts, long position) {
        URI uri = requireNonNull(body.file().uri());
        if (body.size() == Source.STREAM) {
            return List.of(new Range(
                    uri,
                    body.name(),
                    body.encoding(),
                    body.start(),
                    Source.STREAM,
                    position,
                    body.file().size()));
        }
        return IntStream.range(1, cuts.length)
                .mapToObj(i -> new Range(
                        uri,
                        body.name(),
                        body.encoding(),
                        body.start() + cuts[i - 1],
                        body.start() + cuts[i],
                        position + cuts[i - 1],
                        cuts[i] - cuts[i - 1]))
                .toList();
    }

    /** For each body, the starts of its ranges and its end. A large one is searched by all threads, a stretch each. */
    private long[][] cuts(int threads) {
        List<RecordInput> bodies = dataset.inputs();
        long[][] cuts = new long[bodies.size()][];
        List<Runnable> searches = new ArrayList<>();
        for (int index = 0; index < cuts.length; index++) {
            RecordInput body = bodies.get(index);
            long first = splitBytes - body.start() % splitBytes;
            long[] own = LongStream.concat(
                            LongStream.iterate(
                                    first,
                                    at -> body.size() > splitBytes && at < body.size() - splitBytes / 16,
                                    at -> at + splitBytes),
                            LongStream.of(0, Math.max(body.size(), 0)))
                    .sorted()
                    .toArray();
            cuts[index] = own;
            for (int from = 1; from < own.length - 1; from += CUTS_PER_SEARCH) {
                int start = from;
                searches.add(() -> moveToRecords(body, own, start, Math.min(start + CUTS_PER_SEARCH, own.length - 1)));
            }
        }
        Workers.forEach(
                threads, searches.size(), (worker, index) -> searches.get(index).run());
        Arrays.setAll(
                cuts, index -> Arrays.stream(cuts[index]).sorted().distinct().toArray());
        return cuts;
    }

    /** A cut whose record cannot be found nearby is left out, which only makes one split larger. */
    private void moveToRecords(RecordInput body, long[] cuts, int from, int to) {
        try (RecordWindow window = new RecordWindow(body, dataset.schema(), longestRow, MOST_REACH)) {
            long known = 0;
            for (int cut = from; cut < to; cut++) {
                try {
                    known = window.startOfRecordAt(cuts[cut], known);
                } catch (RecordWindow.OutOfReach e) {
                    // The cut falls on the previous one.
                }
                cuts[cut] = known;
            }
        }
    }
}
