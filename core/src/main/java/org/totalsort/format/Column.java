package org.totalsort.format;

import org.totalsort.key.ValueNotation;

/**
 * Where a key's values are found in a table or in JSON, and how they are written. Their type is the key's.
 *
 * @param position the cell, counted from 0, or {@link #BY_PATH} outside a table
 * @param notation how the values are written
 */
public record Column(int position, ValueNotation notation) {
    /** The key itself says where its values are: by a path in JSON, or by the fields of a line. */
    public static final int BY_PATH = -1;
}
