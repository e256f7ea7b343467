package org.totalsort.parts;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.totalsort.format.Schema;
import org.totalsort.key.CollatingEncoder;
import org.totalsort.model.Manifest;
import org.totalsort.model.Order;
import org.totalsort.model.SortException;

/**
 * All that a manifest file holds.
 *
 * @param manifest what users are shown
 * @param schema how the records are read, or null if only an engine can read them
 * @param partitionFileCrc the CRC-32C of the partition file, or null in format version 1
 * @param collator the version of the collator, where the order has a locale
 */
public record PartsDescription(
        Manifest manifest,
        @Nullable Schema schema,
        @Nullable Long partitionFileCrc,
        @Nullable String collator) {
    /** The version of the collator that this program has for an order, or null. */
    static @Nullable String collatorFor(Order order) {
        return order.locale() == null ? null : CollatingEncoder.versionOf(order.locale());
    }

    /** Refuses parts that another version of the collator has sorted, in which a search could miss records. */
    public void requireSameCollator(String name) {
        String current = collatorFor(manifest.order());
        if (!Objects.equals(collator, current)) {
            throw new SortException(
                    SortException.Kind.INPUT,
                    name + " was sorted by version " + collator + " of its locale's collator, and this is version "
                            + current + "; sort it again");
        }
    }
    /** The schema of parts whose records can be read as they were sorted. */
    public Optional<Schema> schemaOfParts() {
        return manifest.counted() ? Optional.empty() : Optional.ofNullable(schema);
    }
}
