package org.totalsort.parts;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Items;
import org.totalsort.format.Schema;
import org.totalsort.model.Manifest;
import org.totalsort.partition.SampledCuts;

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

    public static Division sampled(SampledCuts cuts, int parts, Schema schema, boolean spread) {
        return new Division(
                parts,
                cuts.starts(),
                spread ? cuts.positions() : null,
                PartitionFile.of(cuts.starts(), schema),
                cuts.hotKeys());
    }
}
