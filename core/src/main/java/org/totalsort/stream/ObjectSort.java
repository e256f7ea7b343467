package org.totalsort.stream;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;

/**
 * One sort of objects: they are added, and then streamed. Any failure closes it.
 *
 * @param <T> the objects
 */
public final class ObjectSort<T> implements AutoCloseable {
    private static final int OBJECTS_PER_TASK = 1024;

    private final ObjectJob<T> job;
    private final ItemSort items;
    private final ObjectPacker<T> packer;
    private final @Nullable Tasks<Buffer> packing;
    private List<T> unpacked = new ArrayList<>();
    private boolean adding = true;
    private @Nullable Stream<T> sorted;

    public ObjectSort(ObjectJob<T> job) {
        this.job = job;
        items = new ItemSort(job);
        packer = new ObjectPacker<>(job);
        packing = job.executor() == null
                ? null
                : new Tasks<>(job.executor(), job.resources().threadCount());
    }

    public void add(T object) {
        requireAdding();
        try {
            if (packing == null) {
                packer.pack(object, items.packed());
                items.added();
            } else if (unpacked.add(object) && unpacked.size() == OBJECTS_PER_TASK) {
                packLater(packing);
            }
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    private void requireAdding() {
        if (!adding) {
            throw new IllegalStateException("this sort has ended, or its objects have been asked for");
        }
    }

    private void packLater(Tasks<Buffer> tasks) {
        List<T> objects = unpacked;
        unpacked = new ArrayList<>(OBJECTS_PER_TASK);
        if (tasks.isFull()) {
            addPacked(tasks.take());
        }
        tasks.start(() -> {
            ObjectPacker<T> own = new ObjectPacker<>(job);
            Buffer packed = new Buffer();
            objects.forEach(object -> own.pack(object, packed));
            return packed;
        });
    }

    private void addPacked(Buffer packed) {
        items.packed().write(packed.array(), 0, packed.length());
        items.added();
    }

    /** Ends the adding. */
    public Stream<T> sorted() {
        requireAdding();
        try {
            if (packing != null) {
                packLater(packing);
                while (!packing.isEmpty()) {
                    addPacked(packing.take());
                }
            }
            items.endInput();
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
        adding = false;
        sorted = (job.executor() == null ? new Reading() : new ReadingAhead(job.executor())).stream();
        return sorted;
    }

    @Override
    public void close() {
        adding = false;
        Stream<T> stream = sorted;
        try (items;
                packing;
                stream) {
            unpacked.clear();
        }
    }

    private final class Reading extends Cursor<T> {
        private final ObjectUnpacker<T> unpacker = new ObjectUnpacker<>(job.reader());

        @Override
        boolean next(Consumer<? super T> action) {
            while (!unpacker.hasNext()) {
                Buffer records = items.next();
                if (records == null) {
                    return false;
                }
                unpacker.start(records);
            }
            action.accept(unpacker.next());
            return true;
        }

        @Override
        void release() {
            items.close();
        }
    }

    private final class ReadingAhead extends Cursor<T> {
        private final Tasks<List<T>> tasks;
        private Iterator<T> objects = Collections.emptyIterator();

        ReadingAhead(Executor executor) {
            tasks = new Tasks<>(executor, job.resources().threadCount());
        }

        @Override
        boolean next(Consumer<? super T> action) {
            while (!objects.hasNext()) {
                for (Buffer records; !tasks.isFull() && (records = items.next()) != null; ) {
                    Buffer own = Buffer.of(records.toByteArray());
                    tasks.start(() -> readAll(own));
                }
                if (tasks.isEmpty()) {
                    return false;
                }
                objects = tasks.take().iterator();
            }
            action.accept(objects.next());
            return true;
        }

        private List<T> readAll(Buffer records) {
            ObjectUnpacker<T> unpacker = new ObjectUnpacker<>(job.reader());
            List<T> all = new ArrayList<>();
            for (unpacker.start(records); unpacker.hasNext(); ) {
                all.add(unpacker.next());
            }
            return all;
        }

        @Override
        void release() {
            try (tasks) {
                items.close();
            }
        }
    }
}
