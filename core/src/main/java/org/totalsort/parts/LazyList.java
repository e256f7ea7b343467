package org.totalsort.parts;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;

/** Lists whose elements are made as they are asked for, so that 100,000 parts can be written out in little memory. */
public final class LazyList {
    private LazyList() {}

    public static <T> List<T> of(int size, IntFunction<T> elements) {
        return new AbstractList<>() {
            @Override
            public T get(int index) {
                return elements.apply(Objects.checkIndex(index, size));
            }

            @Override
            public int size() {
                return size;
            }
        };
    }
}
