package org.totalsort.parts;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Items;
import org.totalsort.format.Schema;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Manifest;
import org.totalsort.partition.SampledCuts;
import org.totalsort.storage.Source;

/**
 * Where parts begin, as a partition file or a sample has it.
 *
 * @param parts the number of parts, of which the last may stay empty
 * @param starts the split points, as items
 * @param positions if keys are spread, where in the input each of them lies; otherwise null
 * @param stored what the directory keeps
 * @param hotKeys the keys that unbalance the parts, where a sample has shown them
 */
public record Division(
        int parts, Items starts, long @Nullable [] positions, PartitionFile stored, List<Manifest.HotKey> hotKeys) {
    /** Refuses a file of more than {@code mostBytes}, or one that does not suit the schema or the number of parts. */
    public static Division given(Source file, JobSpec.Parts parts, Schema schema, long mostBytes) {
        PartitionFile given = PartitionFile.read(file, mostBytes);
        Items starts = given.resolve(schema, file.name());
        return new Division(parts.countFor(starts.count(), file.name()), starts, null, given, List.of());
    }

    public static Division sampled(SampledCuts cuts, int parts, Schema schema, boolean spread) {
        return new Division(
                parts,
                cuts.starts(),
                spread ? cuts.positions() : null,
                PartitionFile.of(cuts.starts(), schema),
                cuts.hotKeys());
    }
}
