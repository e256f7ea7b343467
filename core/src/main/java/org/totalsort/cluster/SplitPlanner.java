package org.totalsort.cluster;

import static java.util.Objects.requireNonNull;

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
    private final List<RecordInput> inputs;
    private final int longestRow;
    private final int threads;

    /** In CSV, a stretch without a quote that is longer than {@code longestRow} is taken to lie outside quotes. */
    SplitPlanner(Dataset dataset, int longestRow, int threads) {
        this.dataset = dataset;
        this.longestRow = longestRow;
        this.threads = threads;
        inputs = dataset.inputs();
    }

    /** About how many times as large as a split its blocks are. Encoded keys travel with their records. */
    double growth() {
        return dataset.schema().layout().encoded() ? 1.6 : 1.05;
    }

    List<RangeSplit> plan(long splitBytes) {
        // Reading a header also checks it.
        Workers.forEach(
                threads, inputs.size(), (worker, index) -> inputs.get(index).start());
        long[][] cuts = cuts(splitBytes);
        boolean sized = dataset.size() != Source.STREAM;
        List<List<Range>> groups = new ArrayList<>(List.of(new ArrayList<>()));
        List<Source> firstFiles = new ArrayList<>();
        long groupBytes = 0;
        long position = 0;
        for (int index = 0; index < cuts.length; index++) {
            RecordInput input = inputs.get(index);
            for (Range range : ranges(input, cuts[index], position)) {
                if (!firstFiles.isEmpty() && groupBytes + range.fileBytes() > splitBytes) {
                    groups.add(new ArrayList<>());
                    groupBytes = 0;
                }
                if (firstFiles.size() < groups.size()) {
                    firstFiles.add(input.file());
                }
                groups.get(groups.size() - 1).add(range);
                groupBytes += range.fileBytes();
            }
            position += sized ? input.size() : Math.max(input.size(), 1L << UNKNOWN_SIZE_BITS);
        }
        RangeSplit[] splits = new RangeSplit[groups.size()];
        Workers.forEach(threads, splits.length, (worker, index) -> {
            List<Range> ranges = List.copyOf(groups.get(index));
            List<String> hosts = ranges.isEmpty()
                    ? List.of()
                    : firstFiles
                            .get(index)
                            .hostsAt(ranges.get(0).start() + ranges.get(0).fileBytes() / 4);
            splits[index] =
                    new RangeSplit(index, ranges, hosts.stream().sorted().toList(), growth());
        });
        return List.of(splits);
    }

    private static List<Range> ranges(RecordInput input, long[] cuts, long position) {
        URI uri = requireNonNull(input.file().uri());
        long start = input.start();
        if (input.size() == Source.STREAM) {
            return List.of(new Range(
                    uri,
                    input.name(),
                    input.encoding().layers(),
                    start,
                    Source.STREAM,
                    position,
                    input.file().size()));
        }
        return IntStream.range(1, cuts.length)
                .mapToObj(i -> new Range(
                        uri,
                        input.name(),
                        List.of(),
                        start + cuts[i - 1],
                        start + cuts[i],
                        position + cuts[i - 1],
                        cuts[i] - cuts[i - 1]))
                .toList();
    }

    /** For each input, the starts of its ranges and its end. A large one is searched by all threads, a stretch each. */
    private long[][] cuts(long splitBytes) {
        long[][] cuts = new long[inputs.size()][];
        List<Runnable> searches = new ArrayList<>();
        for (int index = 0; index < cuts.length; index++) {
            RecordInput input = inputs.get(index);
            long last = input.size() > splitBytes ? input.size() - splitBytes / 16 : 0;
            LongStream inner =
                    LongStream.iterate(splitBytes - input.start() % splitBytes, at -> at < last, at -> at + splitBytes);
            long[] own = LongStream.concat(inner, LongStream.of(0, Math.max(input.size(), 0)))
                    .sorted()
                    .toArray();
            cuts[index] = own;
            for (int from = 1; from < own.length - 1; from += CUTS_PER_SEARCH) {
                int first = from;
                searches.add(() -> moveToRecords(input, own, first, Math.min(first + CUTS_PER_SEARCH, own.length - 1)));
            }
        }
        Workers.forEach(
                threads, searches.size(), (worker, index) -> searches.get(index).run());
        Arrays.setAll(
                cuts, index -> Arrays.stream(cuts[index]).sorted().distinct().toArray());
        return cuts;
    }

    /** A cut whose record cannot be found nearby is left out, which only makes one split larger. */
    private void moveToRecords(RecordInput input, long[] cuts, int from, int to) {
        try (RecordWindow window = new RecordWindow(input, dataset.schema(), longestRow, MOST_REACH)) {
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
