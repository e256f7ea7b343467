package org.totalsort.hadoop.engine;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.totalsort.engine.Workers;
import org.totalsort.io.Source;
import org.totalsort.read.Body;
import org.totalsort.read.Dataset;
import org.totalsort.read.RecordWindow;

/** Divides a dataset into splits that begin and end between records. Small files share a split. */
final class SplitPlanner {
    /** Where sizes are unknown, each input gets this much room among the positions: 4 TB. */
    private static final int UNKNOWN_SIZE_BITS = 42;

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
        List<Body> bodies = dataset.bodies();
        long[][] cuts = new long[bodies.size()][];
        Workers.forEach(threads, cuts.length, (worker, index) -> cuts[index] = cuts(bodies.get(index)));
        boolean sized = dataset.size() != Source.STREAM;
        List<RangeSplit> splits = new ArrayList<>();
        List<Range> ranges = new ArrayList<>();
        List<String> hosts = List.of();
        long weight = 0;
        long position = 0;
        for (int index = 0; index < cuts.length; index++) {
            Body body = bodies.get(index);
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

    private static List<Range> ranges(Body body, long[] cuts, long position) {
        URI uri = requireNonNull(body.file().uri());
        if (body.size() == Source.STREAM) {
            return List.of(new Range(
                    uri,
                    body.name(),
                    body.start(),
                    Source.STREAM,
                    position,
                    body.file().size()));
        }
        return IntStream.range(1, cuts.length)
                .mapToObj(i -> new Range(
                        uri,
                        body.name(),
                        body.start() + cuts[i - 1],
                        body.start() + cuts[i],
                        position + cuts[i - 1],
                        cuts[i] - cuts[i - 1]))
                .toList();
    }

    /** The starts of a body's ranges, and its end. Reading its header here also checks that header. */
    private long[] cuts(Body body) {
        long start = body.start();
        LongStream.Builder cuts = LongStream.builder().add(0);
        if (body.size() > splitBytes) {
            try (RecordWindow window = new RecordWindow(body, dataset.schema(), longestRow)) {
                long known = 0;
                for (long at = splitBytes - start % splitBytes; at < body.size() - splitBytes / 16; at += splitBytes) {
                    known = window.startOfRecordAt(at, known);
                    cuts.add(known);
                }
            }
        }
        return cuts.add(Math.max(body.size(), 0)).build().distinct().toArray();
    }
}
