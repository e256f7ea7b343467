package org.totalsort.sort;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.Layout;
import org.totalsort.output.Batch;
import org.totalsort.output.Cutter;
import org.totalsort.output.OutputEncoding;
import org.totalsort.output.Sink;
import org.totalsort.output.Sorted;
import org.totalsort.partition.SplitPoints;
import org.totalsort.runtime.JobContext;
import org.totalsort.runtime.Tuning;
import org.totalsort.runtime.Workers;

/** Sorts buckets one by one on all workers and writes them in order. A bucket that is too large is split first. */
final class RangeSorter {
    /** From here on, a run of one key is worth a batch of its own, in which it need not be sorted. */
    private static final int LEAST_SETTLED_RECORDS = 256;

    private final JobContext context;
    private final Tuning tuning;
    private final OutputEncoding encoding;
    private final Layout layout;
    private final int terminatorBytes;
    private final Distributor distributor;

    private final AtomicLong recordsHandled = new AtomicLong();

    /** What one worker turns into one batch. */
    private record Task(long records, long bytes, BiConsumer<WorkerBuffers, Batch> work) {}

    /** The tasks that wait to be run for one writer. */
    private record Queue(OrderedWriter writer, List<Task> tasks) {}

    private final List<Queue> queues = new ArrayList<>();

    /** Those of the last queue, to which tasks are added. */
    private List<Task> tasks = new ArrayList<>();

    RangeSorter(JobContext context, OutputEncoding encoding) {
        this.context = context;
        this.tuning = context.tuning();
        this.encoding = encoding;
        layout = encoding.schema().layout();
        terminatorBytes = encoding.schema().framing().terminatorBytes();
        distributor = new Distributor(context, encoding.schema(), tuning.innerSpillFiles());
    }

    /** The records that were written, dropped as duplicates, or counted. */
    long recordsHandled() {
        return recordsHandled.get();
    }

    /** Writes all buckets. */
    void write(Buckets buckets, Cutter cutter, Sink sink) {
        List<OutputLane> lanes = OutputLane.of(buckets, cutter, sink, tuning);
        for (OutputLane lane : lanes) {
            tasks = new ArrayList<>();
            queues.add(new Queue(
                    new OrderedWriter(lane.sink(), (tuning.threads() + lanes.size() - 1) / lanes.size()), tasks));
            int own = queues.size() == 1 ? lane.from() : lane.from() + 1;
            addSorted(buckets, lane.from(), own, cutter, lane.offset(), Role.SHARED_AGAIN);
            add(buckets, own, lane.to(), cutter, lane.offset() + outputBytes(buckets, lane.from(), own));
            addSorted(
                    buckets,
                    lane.to(),
                    Math.min(lane.to() + 1, buckets.count()),
                    cutter,
                    lane.offset() + outputBytes(buckets, lane.from(), lane.to()),
                    Role.SHARED);
        }
        runTasks();
    }

    /** Adds the tasks of the buckets {@code first..end}, whose records start at {@code offset} in the sorted output. */
    private void add(Buckets buckets, int first, int end, Cutter cutter, long offset) {
        for (int from = first, to; from < end; from = to) {
            to = from + 1;
            if (isSettled(buckets, from)) {
                addSettled(buckets, from, cutterForKey(buckets, from, cutter, offset), offset);
            } else if (encoding.joinsGroups()
                    && SplitPoints.isEquality(from)
                    && buckets.load(from).exceeds(tuning.target())) {
                addFirstOfGroup(buckets, from, cutterForKey(buckets, from, cutter, offset));
            } else if (buckets.load(from).exceeds(tuning.limit()) && buckets.records(from) > 1) {
                splitAndWrite(buckets, from, cutter, offset);
            } else {
                to = Math.min(endOfGroup(buckets, from), end);
                addSorted(buckets, from, to, cutter, offset, Role.ONLY);
            }
            offset += outputBytes(buckets, from, to);
        }
    }

    /** Whether a bucket is one run of equal items that is large enough to be written as it is. */
    private boolean isSettled(Buckets buckets, int bucket) {
        return SplitPoints.isEquality(bucket)
                && layout.settles(buckets.points().extent())
                && (buckets.records(bucket) >= LEAST_SETTLED_RECORDS
                        || buckets.load(bucket).exceeds(tuning.target()));
    }

    /** Small neighbours are sorted together, so that batches are large enough to write and compress well. */
    private int endOfGroup(Buckets buckets, int from) {
        Tuning.Load load = buckets.load(from);
        int to = from + 1;
        for (; to < buckets.count() && !isSettled(buckets, to); to++) {
            load = load.plus(buckets.load(to));
            boolean negligible = buckets.records(to) <= 1 && !load.exceeds(tuning.limit());
            if (load.exceeds(tuning.target()) && !negligible) {
                break;
            }
        }
        return to;
    }

    private long outputBytes(Buckets buckets, int from, int to) {
        long bytes = 0;
        for (int bucket = from; bucket < to; bucket++) {
            bytes += buckets.recordBytes(bucket) + buckets.records(bucket) * terminatorBytes;
        }
        return bytes;
    }

    /** For an equality bucket that is written in several batches: a key that stays whole gets its part just once. */
    private Cutter cutterForKey(Buckets buckets, int bucket, Cutter cutter, long offset) {
        if (!cutter.keepsKeysWhole()) {
            return cutter;
        }
        long bytes = outputBytes(buckets, bucket, bucket + 1);
        Items items = buckets.points().points();
        int item = bucket / 2;
        // A hot key is named from a whole record, which a long point may not be.
        if (!buckets.points().isCounted(bucket)
                && items.ends()[item] - items.starts()[item] >= tuning.leastSampledItemBytes()) {
            items = earliestItems(buckets.slices(bucket, bucket + 1), WorkerBuffers.of(context, 0, encoding.schema()));
            item = 0;
        }
        return new Cutter.Whole(cutter.partOfKey(items, item, offset, buckets.records(bucket), bytes));
    }

    private void splitAndWrite(Buckets buckets, int bucket, Cutter cutter, long offset) {
        runTasks();
        boolean oneKey = SplitPoints.isEquality(bucket);
        // Before the split, which frees the items that this may read.
        Cutter finerCutter = oneKey ? cutterForKey(buckets, bucket, cutter, offset) : cutter;
        try (Buckets finer = distributor.split(
                buckets,
                bucket,
                oneKey ? Extent.KEY_AND_TIEBREAK : buckets.points().extent())) {
            add(finer, 0, finer.count(), finerCutter, offset);
            runTasks();
        }
    }

    /** Whether a task is the only one to sort its buckets, or the first or second of two lanes' tasks. */
    private enum Role {
        ONLY,
        SHARED,
        SHARED_AGAIN
    }

    private void addSorted(Buckets buckets, int from, int to, Cutter cutter, long offset, Role role) {
        long records = IntStream.range(from, to).mapToLong(buckets::records).sum();
        if (records == 0) {
            return;
        }
        tasks.add(new Task(0, role == Role.SHARED_AGAIN ? 0 : outputBytes(buckets, from, to), (buffers, batch) -> {
            Sorted sorted = buffers.output(buckets.loadAndSort(from, to, buffers, role == Role.ONLY));
            cutter.cut(sorted, offset, batch);
            recordsHandled.addAndGet(
                    role == Role.SHARED_AGAIN ? 0 : sorted.items().count());
        }));
    }

    private void addSettled(Buckets buckets, int bucket, Cutter cutter, long offset) {
        long records = buckets.records(bucket);
        long bytes = outputBytes(buckets, bucket, bucket + 1);
        long start = offset;
        if (buckets.points().isCounted(bucket)) {
            addRepeats(buckets.points().points(), bucket / 2, records, cutter, offset);
            return;
        }
        List<Slice> slices = buckets.slices(bucket, bucket + 1);
        if (encoding.schema().dropsDuplicates()) {
            tasks.add(new Task(
                    records,
                    bytes,
                    (buffers, batch) ->
                            cutter.cut(new Sorted(earliestItems(slices, buffers), new int[1], 1), offset, batch)));
            return;
        }
        for (int from = 0, to = 0; from < slices.size(); from = to) {
            for (long size = 0;
                    to < slices.size()
                            && size
                                    <= Math.min(
                                            tuning.target().bytes(),
                                            8 * tuning.target().records());
                    to++) {
                size += slices.get(to).bytes();
            }
            List<Slice> group = slices.subList(from, to);
            long groupOffset = start;
            tasks.add(new Task(0, to == slices.size() ? bytes : 0, (buffers, batch) -> {
                Sorted sorted = inInputOrder(group, buffers);
                group.forEach(Slice::release);
                cutter.cut(sorted, groupOffset, batch);
                recordsHandled.addAndGet(sorted.count());
            }));
            // Only a key that is spread over parts needs to know where its later batches lie.
            start += cutter instanceof Cutter.Whole
                    ? 0
                    : outputBytes(inInputOrder(group, WorkerBuffers.of(context, 0, encoding.schema()))
                            .items());
        }
    }

    /** A group of any size need not be sorted for its first record. */
    private void addFirstOfGroup(Buckets buckets, int bucket, Cutter cutter) {
        long records = buckets.records(bucket);
        List<Slice> slices = buckets.slices(bucket, bucket + 1);
        tasks.add(new Task(records, outputBytes(buckets, bucket, bucket + 1), (buffers, batch) -> {
            Sorted first = new Sorted(buffers.least(slices), new int[1], 1);
            int part = cutter.partOfKey(first.items(), 0, 0, 1, 0);
            if (encoding.counted()) {
                batch.addCounted(part, first, records);
            } else {
                batch.add(part, first, 0, 1);
            }
        }));
    }

    private long outputBytes(Items items) {
        return IntStream.range(0, items.count())
                .mapToLong(item -> items.recordLength(item) + terminatorBytes)
                .sum();
    }

    private static Items earliestItems(List<Slice> slices, WorkerBuffers buffers) {
        return inInputOrder(slices.subList(0, 1), buffers).items();
    }

    private static Sorted inInputOrder(List<Slice> slices, WorkerBuffers buffers) {
        Items items = buffers.load(slices);
        return new Sorted(items, buffers.sorter.inputOrder(items.count()), items.count());
    }

    private void addRepeats(Items points, int point, long records, Cutter cutter, long offset) {
        int size = points.recordLength(point) + terminatorBytes;
        if (encoding.counted() || encoding.schema().dropsDuplicates()) {
            Sorted once = new Sorted(points, new int[] {point}, 1);
            int part = cutter.partOfKey(points, point, offset, 1, size);
            tasks.add(new Task(records, records * size, (buffers, batch) -> {
                if (encoding.counted()) {
                    batch.addCounted(part, once, records);
                } else {
                    batch.add(part, once, 0, 1);
                }
            }));
            return;
        }
        long most =
                Math.max(Math.min(tuning.target().bytes() / size, tuning.limit().records()), 1);
        for (long done = 0; done < records; done += most) {
            int count = (int) Math.min(most, records - done);
            long start = offset + done * size;
            tasks.add(new Task(
                    count,
                    (long) count * size,
                    (buffers, batch) ->
                            cutter.cut(new Sorted(points, buffers.sorter.repeat(point, count), count), start, batch)));
        }
    }

    /** Takes a task from each queue in turn, so that all writers are busy. */
    private void runTasks() {
        long[] firsts = queues.stream().mapToLong(queue -> queue.writer.next()).toArray();
        int rounds = queues.stream().mapToInt(queue -> queue.tasks.size()).max().orElse(0);
        Workers.forEach(tuning.threads(), rounds * queues.size(), (worker, index) -> {
            Queue queue = queues.get(index % queues.size());
            int round = index / queues.size();
            if (round < queue.tasks.size()) {
                Task task = queue.tasks.get(round);
                long number = firsts[index % queues.size()] + round;
                task.work.accept(WorkerBuffers.of(context, worker, encoding.schema()), queue.writer.acquire(number));
                queue.writer.publish(number);
                recordsHandled.addAndGet(task.records);
                context.stepDone(task.bytes);
            }
        });
        queues.forEach(queue -> queue.tasks.clear());
    }
}
