package org.totalsort.stream;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.ObjectReader;
import org.totalsort.model.ObjectWriter;
import org.totalsort.model.Progress;
import org.totalsort.spi.Resources;

/**
 * A sort of a program's objects.
 *
 * @param executor where the program's functions are called, or null for the caller's thread
 * @param <T> the objects
 */
public record ObjectJob<T>(
        ObjectWriter<? super T> writer,
        ObjectReader<? extends T> reader,
        List<ObjectKey<T, ?>> keys,
        boolean unique,
        Resources resources,
        Consumer<Progress> listener,
        @Nullable Executor executor) {}
