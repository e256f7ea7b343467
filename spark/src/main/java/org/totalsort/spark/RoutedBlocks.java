package org.totalsort.spark;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.totalsort.spi.SortTasks;
import org.totalsort.spi.Split;
import org.totalsort.spi.TaskContext;
import org.totalsort.storage.Background;
import org.totalsort.storage.Failures;
import scala.Tuple2;

/** The blocks of a split, each under its part. Spark pulls and the router pushes, so that runs on a thread of its own. */
final class RoutedBlocks implements Iterator<Tuple2<Integer, byte[]>>, AutoCloseable {
    private static final int MOST_WAITING = 4;
    private static final long POLL_MILLIS = 20;

    private final BlockingQueue<Tuple2<Integer, byte[]>> waiting = new ArrayBlockingQueue<>(MOST_WAITING);
    private final Background background = new Background(1);
    private final Future<Split> routing;
    private @Nullable Tuple2<Integer, byte[]> next;

    RoutedBlocks(SortTasks tasks, Split split, TaskContext context) {
        routing = background.start(() -> {
            tasks.route(split, context, this::put);
            return split;
        });
    }

    /** A block travels with its number after it. */
    private void put(int part, long number, byte[] bytes, int length) {
        try {
            waiting.put(new Tuple2<>(
                    part,
                    ByteBuffer.allocate(length + Long.BYTES)
                            .put(bytes, 0, length)
                            .putLong(number)
                            .array()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failures.cancelled();
        }
    }

    /** The blocks that Spark has brought to a part, in whatever order it fetched them. */
    static SortTasks.BlockSource arriving(Iterator<Tuple2<Integer, byte[]>> blocks) {
        return new SortTasks.BlockSource() {
            @Override
            public boolean next(SortTasks.BlockSink sink) {
                if (!blocks.hasNext()) {
                    return false;
                }
                Tuple2<Integer, byte[]> block = blocks.next();
                int length = block._2().length - Long.BYTES;
                sink.accept(block._1(), ByteBuffer.wrap(block._2()).getLong(length), block._2(), length);
                return true;
            }

            @Override
            public boolean isInOrder() {
                return false;
            }
        };
    }

    @Override
    public boolean hasNext() {
        try {
            while (next == null && !(routing.isDone() && waiting.isEmpty())) {
                next = waiting.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failures.cancelled();
        }
        if (next == null) {
            Background.await(routing);
        }
        return next != null;
    }

    @Override
    public Tuple2<Integer, byte[]> next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        Tuple2<Integer, byte[]> block = requireNonNull(next);
        next = null;
        return block;
    }

    @Override
    public void close() {
        background.close();
    }
}
