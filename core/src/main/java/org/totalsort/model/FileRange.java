package org.totalsort.model;

import org.jspecify.annotations.Nullable;

/**
 * The share of the sorted order that one file of a directory has. Records appear as {@link RawText}.
 *
 * @param name the file's name
 * @param bytes the size of its records, or without a manifest that of the file; 0 if it has no record
 * @param first its first record, or null if that is unknown
 * @param last its last record, likewise
 */
public record FileRange(
        String name,
        long bytes,
        @Nullable String first,
        @Nullable String last) {}
