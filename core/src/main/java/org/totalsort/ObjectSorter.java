package org.totalsort;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;
import org.totalsort.job.JobRules;
import org.totalsort.key.ObjectKeys;
import org.totalsort.model.ObjectReader;
import org.totalsort.model.ObjectWriter;
import org.totalsort.model.Progress;
import org.totalsort.model.SortException;
import org.totalsort.spi.Resources;
import org.totalsort.stream.ObjectJob;
import org.totalsort.stream.ObjectKey;
import org.totalsort.stream.ObjectSort;

/**
 * Sorts a program's own objects, also far more than fit its heap. It is immutable, and may run many sorts at once.
 *
 * <pre>{@code
 * ObjectSorter<Event> sorter = ObjectSorter.<Event>of(Event::write, Event::read)
 *         .byString(Event::user)
 *         .byLong(Event::time);
 * try (Stream<Event> sorted = sorter.sort(events)) {
 *     sorted.forEachOrdered(System.out::println);
 * }
 * }</pre>
 *
 * <p>Keys compare in turn, each as its type's {@code compareTo} does, and nulls come last. The sort is stable. Each key
 * function and the writer are called once for each object, and the reader once for each that is taken from the stream, all on
 * the caller's thread.
 *
 * <p>An {@link IOException} of theirs becomes the cause of a {@link SortException}, and whatever else they throw passes
 * through. To cancel a sort, close it or interrupt its thread. None of these leaves a file, a thread or memory behind.
 *
 * @param <T> the objects
 */
public final class ObjectSorter<T> {
    private final ObjectJob<T> job;

    private ObjectSorter(ObjectJob<T> job) {
        this.job = job;
    }

    /** Returns a sorter that still needs a key. The reader must read what the writer wrote. */
    public static <T> ObjectSorter<T> of(ObjectWriter<? super T> writer, ObjectReader<? extends T> reader) {
        return new ObjectSorter<>(new ObjectJob<>(
                requireNonNull(writer),
                requireNonNull(reader),
                List.of(),
                false,
                Resources.DEFAULT,
                progress -> {},
                null));
    }

    /** Adds a key in the order of {@link String#compareTo}, which is that of UTF-16 units and not of code points. */
    public ObjectSorter<T> byString(Function<? super T, ? extends @Nullable String> key) {
        return by(key, ObjectKeys::writeString);
    }

    /** Adds a key that is a {@code long}, an {@code int}, a {@code short} or a {@code byte}. */
    public ObjectSorter<T> byLong(Function<? super T, ? extends @Nullable Number> key) {
        return this.<Number>by(key, (value, out) -> ObjectKeys.writeLong(whole(value), out));
    }

    private static long whole(Number value) {
        if (value instanceof Long || value instanceof Integer || value instanceof Short || value instanceof Byte) {
            return value.longValue();
        }
        throw new SortException(
                SortException.Kind.OPTIONS,
                "byLong would cut a " + value.getClass().getSimpleName() + " short; use byDouble or byBigDecimal");
    }

    /** Adds a key in the order of {@link Double#compare}, in which -0.0 precedes 0.0 and NaN is the greatest. */
    public ObjectSorter<T> byDouble(Function<? super T, ? extends @Nullable Number> key) {
        return this.<Number>by(key, (value, out) -> ObjectKeys.writeDouble(value.doubleValue(), out));
    }

    /** Adds a key of unsigned bytes. */
    public ObjectSorter<T> byBytes(Function<? super T, byte @Nullable []> key) {
        return by(key, ObjectKeys::writeBytes);
    }

    /** Adds a key in the order of {@link BigDecimal#compareTo}, in which 2.0 equals 2.00. */
    public ObjectSorter<T> byBigDecimal(Function<? super T, ? extends @Nullable BigDecimal> key) {
        return by(key, ObjectKeys::writeDecimal);
    }

    /** Adds a key that is an instant. */
    public ObjectSorter<T> byInstant(Function<? super T, ? extends @Nullable Instant> key) {
        return by(key, ObjectKeys::writeInstant);
    }

    private <V> ObjectSorter<T> by(Function<? super T, ? extends @Nullable V> key, BiConsumer<V, Buffer> encoder) {
        List<ObjectKey<T, ?>> keys = new ArrayList<>(job.keys());
        keys.add(new ObjectKey<T, V>(requireNonNull(key), encoder, false, false));
        return with(keys, job.unique());
    }

    /** Puts greater values of the last key first. Its nulls stay where they are. */
    public ObjectSorter<T> descending() {
        return withLastKey(ObjectKey::reversed);
    }

    /** Puts the nulls of the last key first. */
    public ObjectSorter<T> nullsFirst() {
        return withLastKey(ObjectKey::withNullsFirst);
    }

    private ObjectSorter<T> withLastKey(UnaryOperator<ObjectKey<T, ?>> change) {
        requireKey();
        List<ObjectKey<T, ?>> keys = new ArrayList<>(job.keys());
        keys.add(change.apply(keys.remove(keys.size() - 1)));
        return with(keys, job.unique());
    }

    private void requireKey() {
        if (job.keys().isEmpty()) {
            throw new SortException(
                    SortException.Kind.OPTIONS, "the sorter has no key; add one first, as with byString");
        }
    }

    /** Keeps, of objects whose keys are all equal, only the one that was added first. */
    public ObjectSorter<T> unique() {
        return with(job.keys(), true);
    }

    /** Sets the memory budget. A sort takes only what it needs, and never more than the heap can give. */
    public ObjectSorter<T> memory(long bytes) {
        return with(
                Math.max(bytes, 1), job.resources().threads(), job.resources().temporaryDirectories());
    }

    /** Sets the number of threads that sort, which is otherwise one for each core. */
    public ObjectSorter<T> threads(int count) {
        return with(
                job.resources().memoryBytes(),
                JobRules.checkThreads(count),
                job.resources().temporaryDirectories());
    }

    /** Adds a directory for temporary files. All that are added are used. */
    public ObjectSorter<T> temporaryDirectory(Path directory) {
        Resources resources = job.resources();
        return with(
                resources.memoryBytes(),
                resources.threads(),
                Stream.concat(resources.temporaryDirectories().stream(), Stream.of(directory))
                        .toList());
    }

    /** Compresses temporary files, which trades some time for space. */
    public ObjectSorter<T> compressTemporaryFiles() {
        Resources resources = job.resources();
        return with(
                new Resources(
                        resources.memoryBytes(), resources.threads(), resources.temporaryDirectories(), true, false),
                job.listener(),
                job.executor());
    }

    /** Sets a listener, which is called about ten times a second, from any of the sort's threads but never two at once. */
    public ObjectSorter<T> onProgress(Consumer<Progress> listener) {
        return with(job.resources(), requireNonNull(listener), job.executor());
    }

    /**
     * Has the key functions, the writer and the reader called side by side on an executor, which pays where they are slow.
     * They must then be thread-safe, and an object must not change once it has been added.
     */
    public ObjectSorter<T> callingOn(Executor executor) {
        return with(job.resources(), job.listener(), requireNonNull(executor));
    }

    private ObjectSorter<T> with(List<ObjectKey<T, ?>> keys, boolean unique) {
        return new ObjectSorter<>(new ObjectJob<>(
                job.writer(),
                job.reader(),
                List.copyOf(keys),
                unique,
                job.resources(),
                job.listener(),
                job.executor()));
    }

    private ObjectSorter<T> with(long memoryBytes, int threads, List<Path> directories) {
        return with(
                new Resources(memoryBytes, threads, directories, job.resources().compressesSpills(), false),
                job.listener(),
                job.executor());
    }

    private ObjectSorter<T> with(Resources resources, Consumer<Progress> listener, @Nullable Executor executor) {
        return new ObjectSorter<>(
                new ObjectJob<>(job.writer(), job.reader(), job.keys(), job.unique(), resources, listener, executor));
    }

    /** Takes all the objects now, and returns them in order as they are asked for. The stream is to be closed. */
    public Stream<T> sort(Iterator<? extends T> objects) {
        return sortAll(objects::forEachRemaining);
    }

    /** Like {@link #sort(Iterator)}. */
    public Stream<T> sort(Iterable<? extends T> objects) {
        return sort(objects.iterator());
    }

    /** Like {@link #sort(Iterator)}. The given stream is left for the caller to close. */
    public Stream<T> sort(Stream<? extends T> objects) {
        // An iterator over a stream would hold all that a flatMap gives for one element.
        return sortAll(objects.sequential()::forEachOrdered);
    }

    private Stream<T> sortAll(Consumer<Consumer<T>> source) {
        Sorting<T> sorting = start();
        try {
            source.accept(sorting::add);
            return sorting.sorted();
        } catch (RuntimeException | Error e) {
            sorting.close();
            throw e;
        }
    }

    /** Starts a sort to which the caller adds objects one by one. */
    public Sorting<T> start() {
        requireKey();
        return new Sorting<>(new ObjectSort<>(job));
    }

    /**
     * A sort that is under way. It belongs to one thread at a time.
     *
     * @param <T> the objects
     */
    public static final class Sorting<T> implements AutoCloseable {
        private final ObjectSort<T> sort;

        private Sorting(ObjectSort<T> sort) {
            this.sort = sort;
        }

        /** Adds an object. It is written at once, so the caller may change and add it again. */
        public void add(T object) {
            sort.add(object);
        }

        /** Ends the adding, and returns the objects in order. Closing either this or the stream frees everything. */
        public Stream<T> sorted() {
            return sort.sorted();
        }

        @Override
        public void close() {
            sort.close();
        }
    }
}
