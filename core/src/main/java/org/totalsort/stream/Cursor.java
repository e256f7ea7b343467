package org.totalsort.stream;

import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Sorted values that are made as they are asked for. It frees what it holds at its end, on a failure, and when it is closed.
 *
 * @param <T> the values
 */
abstract class Cursor<T> extends Spliterators.AbstractSpliterator<T> {
    private boolean ended;
    private boolean closed;

    Cursor() {
        super(Long.MAX_VALUE, ORDERED);
    }

    /** Passes on the next value, or returns false if none is left. */
    abstract boolean next(Consumer<? super T> action);

    abstract void release();

    @Override
    public final boolean tryAdvance(Consumer<? super T> action) {
        if (ended) {
            return false;
        }
        if (closed) {
            throw new IllegalStateException("the sorted stream is closed");
        }
        boolean more = false;
        try {
            more = next(action);
            ended = !more;
            return more;
        } finally {
            if (!more) {
                close();
            }
        }
    }

    private void close() {
        if (!closed) {
            closed = true;
            release();
        }
    }

    final Stream<T> stream() {
        return StreamSupport.stream(this, false).onClose(this::close);
    }
}
