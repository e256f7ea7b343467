package org.totalsort.parts;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.totalsort.format.Schema;
import org.totalsort.model.Manifest;

/**
 * All that a manifest file holds.
 *
 * @param manifest what users are shown
 * @param schema how the records are read, or null if only an engine can read them
 * @param partitionFileCrc the CRC-32C of the partition file, or null in format version 1
 */
public record PartsDescription(
        Manifest manifest,
        @Nullable Schema schema,
        @Nullable Long partitionFileCrc) {
    /** The schema of parts whose records can be read as they were sorted. */
    public Optional<Schema> schemaOfParts() {
        return manifest.counted() ? Optional.empty() : Optional.ofNullable(schema);
    }
}
