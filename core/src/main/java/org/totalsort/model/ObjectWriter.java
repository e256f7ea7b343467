package org.totalsort.model;

import java.io.DataOutput;
import java.io.IOException;

/**
 * Turns an object into bytes.
 *
 * @param <T> the objects
 */
@FunctionalInterface
public interface ObjectWriter<T> {
    /** Writes all that its {@link ObjectReader} is to read. */
    void write(T object, DataOutput out) throws IOException;
}
