package org.totalsort.model;

import java.io.DataInput;
import java.io.IOException;

/**
 * Makes an object of the bytes that an {@link ObjectWriter} wrote.
 *
 * @param <T> the objects
 */
@FunctionalInterface
public interface ObjectReader<T> {
    /** Reads one object. The input ends where that object's bytes do. */
    T read(DataInput in) throws IOException;
}
