package org.totalsort.stream;

import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Buffer;

/**
 * One key of a program's objects.
 *
 * @param <T> the objects
 * @param <V> the key's values
 */
public record ObjectKey<T, V>(
        Function<? super T, ? extends @Nullable V> function,
        BiConsumer<V, Buffer> encoder,
        boolean descending,
        boolean nullsFirst) {
    public ObjectKey<T, V> reversed() {
        return new ObjectKey<>(function, encoder, true, nullsFirst);
    }

    public ObjectKey<T, V> withNullsFirst() {
        return new ObjectKey<>(function, encoder, descending, true);
    }

    void encode(T object, Buffer out) {
        V value = function.apply(object);
        out.write((value == null) == nullsFirst ? 0 : 1);
        if (value != null) {
            int start = out.length();
            encoder.accept(value, out);
            if (descending) {
                out.invert(start);
            }
        }
    }
}
