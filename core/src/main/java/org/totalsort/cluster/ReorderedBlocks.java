package org.totalsort.cluster;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.runtime.JobContext;
import org.totalsort.runtime.SpillFile;
import org.totalsort.spi.SortTasks;
import org.totalsort.storage.Failures;

/** Takes all of a part's blocks into a temporary file, and gives them back in the order of their numbers. */
final class ReorderedBlocks implements SortTasks.BlockSource, AutoCloseable {
    private record Stored(int part, long number, SpillFile.Block block) {}

    private final SortTasks.BlockSource arriving;
    private final JobContext context;
    private final Queue<Stored> stored = new PriorityQueue<>(Comparator.comparingLong(Stored::number));
    private final Buffer content = new Buffer();
    private final Buffer scratch = new Buffer();
    private @Nullable SpillFile file;

    ReorderedBlocks(SortTasks.BlockSource arriving, JobContext context) {
        this.arriving = arriving;
        this.context = context;
    }

    @Override
    public boolean next(SortTasks.BlockSink sink) {
        SpillFile all = file == null ? takeAll() : file;
        Stored first = stored.poll();
        if (first == null) {
            all.close();
            return false;
        }
        content.clear();
        all.read(first.block, content, scratch);
        sink.accept(first.part, first.number, content.array(), content.length());
        return true;
    }

    private SpillFile takeAll() {
        SpillFile all = context.space().newFile();
        file = all;
        SortTasks.BlockSink keep = (part, number, bytes, length) -> {
            content.clear();
            content.write(bytes, 0, length);
            stored.add(new Stored(part, number, all.append(content, scratch)));
        };
        while (arriving.next(keep)) {
            Failures.checkCancelled();
        }
        return all;
    }

    @Override
    public void close() {
        if (file != null) {
            file.close();
        }
    }
}
