package org.totalsort.cluster;

import java.io.OutputStream;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.Items;
import org.totalsort.bytes.PackedItems;
import org.totalsort.format.Schema;
import org.totalsort.model.Manifest;
import org.totalsort.model.SortException;
import org.totalsort.output.FileSink;
import org.totalsort.partition.PartClassifier;
import org.totalsort.partition.SplitPoints;
import org.totalsort.parts.Division;
import org.totalsort.parts.Json;
import org.totalsort.read.Dataset;
import org.totalsort.read.Rejects;
import org.totalsort.sort.BlockRouter;
import org.totalsort.sort.RecordCounts;
import org.totalsort.sort.Sorter;
import org.totalsort.spi.SortTasks;
import org.totalsort.spi.Split;
import org.totalsort.spi.TaskContext;
import org.totalsort.storage.PendingFile;

/**
 * The two tasks of a sort. One routes a split through the trie into blocks of packed items. The other hands a part's
 * blocks to the sort, as if they were a pipe. A block's number is its split's and then its own, so each part receives
 * its records in input order, and the engine sorts thousands of numbers in place of millions of keys.
 *
 * @param spec a {@link TaskSpec}
 * @param starts the split points, as packed items
 * @param positions if keys are spread, where in the input each split point lies; otherwise null
 * @param bare whether the parts will be joined, and so have neither header nor trailer
 * @param partBytes about how much each part receives
 */
record BlockTasks(byte[] spec, byte[] starts, long @Nullable [] positions, int parts, boolean bare, long partBytes)
        implements SortTasks {
    private static final int SPLIT_SHIFT = 32;

    /** The low bits of the number of a split's last block, which holds its {@link SplitsRead}. */
    private static final long LAST_BLOCK = (1L << SPLIT_SHIFT) - 1;

    static BlockTasks of(TaskSpec spec, Division division, boolean bare, long partBytes) {
        Buffer starts = new Buffer();
        for (int item = 0; item < division.starts().count(); item++) {
            PackedItems.appendCopies(division.starts(), item, 1, starts);
        }
        return new BlockTasks(
                spec.toBytes(), starts.toByteArray(), division.positions(), division.parts(), bare, partBytes);
    }

    @Override
    public void route(Split split, TaskContext task, BlockSink sink) {
        RangeSplit ranges = (RangeSplit) split;
        TaskSpec taskSpec = TaskSpec.parse(spec);
        PartClassifier classifier = classifier(taskSpec.schema());
        long first = (long) ranges.ordinal() << SPLIT_SHIFT;
        AtomicLong number = new AtomicLong(first);

        BlockRouter.BlockSink numbering = (part, block) -> {
            sink.accept(part, number.getAndIncrement(), block.array(), block.length());
            task.advance(block.length());
        };
        SplitsRead read = taskSpec.run(task, context -> {
            URI directory = taskSpec.rejects();
            Rejects rejects = new Rejects(context.space());
            SplitsRead sum = SplitsRead.NONE;
            for (Range range : ranges.ranges()) {
                Dataset input = range.open(taskSpec, task, context.space());
                sum = sum.plus(SplitsRead.ofRange(BlockRouter.route(
                        directory == null ? input : input.rejectingInto(rejects),
                        taskSpec.limit(),
                        offsets -> classifier.at(item -> range.position() + offsets.applyAsLong(item)),
                        context,
                        numbering)));
            }
            return sum.plus(SplitsRead.ofWhole(
                    1,
                    directory == null
                            ? List.of()
                            : SplitRejects.store(
                                    rejects, ranges.ordinal(), task.locate(directory, "the job's scratch directory"))));
        });
        byte[] last = read.toJson().toBytes();
        sink.accept(ranges.ordinal() % parts, first | LAST_BLOCK, last, last.length);
        task.count(TaskContext.Figure.RECORDS_IN, read.counts().records());
        task.count(TaskContext.Figure.BYTES_IN, read.counts().bytes());
    }

    private PartClassifier classifier(Schema schema) {
        Items points = new Items(schema.layout());
        PackedItems.unpack(Buffer.of(starts), 0, Integer.MAX_VALUE, points);
        return positions == null
                ? PartClassifier.keepingKeysWhole(new SplitPoints(points, Extent.KEY))
                : PartClassifier.spreading(points, positions);
    }

    @Override
    public byte[] sort(int part, TaskContext task, BlockSource blocks, OutputStream file) {
        TaskSpec taskSpec = TaskSpec.parse(spec);
        String name = Manifest.Part.nameOf(part, taskSpec.suffix());
        FileSink whole = new FileSink(PendingFile.borrowing(name, file), name, taskSpec.encoding(), true);
        FileSink sink = bare ? whole.bare() : whole;
        // Where only identical records tie, nothing depends on the order in which they arrive.
        boolean reorders = !blocks.isInOrder() && !taskSpec.schema().layout().coversRecord(Extent.KEY_AND_TIEBREAK);
        TaskReport report = taskSpec.run(task, context -> {
            try (ReorderedBlocks reordered = new ReorderedBlocks(blocks, context)) {
                Arrivals arrivals = new Arrivals(part, reorders ? reordered : blocks);
                RecordCounts sorted =
                        new Sorter(context, taskSpec.encoding()).sortPacked(arrivals::appendNext, partBytes, sink);
                sink.finish();
                return new TaskReport(
                        sink.describe(parts),
                        sorted.records(),
                        context.space().written(),
                        arrivals.read,
                        sink.stretches());
            }
        });
        task.count(TaskContext.Figure.RECORDS_SORTED, report.recordsSorted());
        task.count(TaskContext.Figure.RECORDS_OUT, sink.records());
        task.count(TaskContext.Figure.BYTES_OUT, sink.bytes());
        task.count(TaskContext.Figure.BYTES_SPILLED, report.bytesSpilled());
        return report.toBytes();
    }

    /** The blocks that come to one part. An engine that brings them wrongly causes an error, and never a wrong order. */
    private static final class Arrivals {
        private final int part;
        private final BlockSource blocks;
        private long previous = -1;
        private boolean ended;
        private SplitsRead read = SplitsRead.NONE;

        Arrivals(int part, BlockSource blocks) {
            this.part = part;
            this.blocks = blocks;
        }

        boolean appendNext(Buffer packed) {
            ended = ended
                    || !blocks.next((owner, number, bytes, length) -> {
                        if (owner != part || (number <= previous && blocks.isInOrder())) {
                            throw new SortException(
                                    SortException.Kind.CORRUPT,
                                    "self-check failed: a block reached part " + part + " out of turn");
                        }
                        previous = number;
                        if ((number & LAST_BLOCK) == LAST_BLOCK) {
                            read = read.plus(SplitsRead.of(Json.parse(Arrays.copyOf(bytes, length))));
                        } else {
                            packed.write(bytes, 0, length);
                        }
                    });
            return !ended;
        }
    }
}
