package org.totalsort.parts;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Items;
import org.totalsort.format.KeyOrders;
import org.totalsort.format.Schema;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Order;
import org.totalsort.storage.Source;
import org.totalsort.storage.StorageResolver;

/**
 * The partition file that a job was given.
 *
 * @param name what messages call it
 */
public record GivenPoints(PartitionFile file, String name) {
    /** Returns null for a job without one. Refuses a file of more than {@code mostBytes}. */
    public static @Nullable GivenPoints of(JobSpec spec, StorageResolver storage, long mostBytes) {
        Source source =
                spec.parts().file() == null ? null : storage.file(spec.parts().file());
        return source == null ? null : new GivenPoints(PartitionFile.read(source, mostBytes), source.name());
    }

    /** Keys without a type take the one that the points were made for, whatever today's values suggest. */
    public Order typed(Order order) {
        return file.schema() == null
                ? order
                : KeyOrders.typedAs(order, file.schema().order());
    }

    /** Refuses points that do not suit the schema or the number of parts. */
    public Division divide(JobSpec.Parts parts, Schema schema) {
        Items starts = file.resolve(schema, name);
        return new Division(parts.countFor(starts.count(), name), starts, null, file, List.of());
    }
}
