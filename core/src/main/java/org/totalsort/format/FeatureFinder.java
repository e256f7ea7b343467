package org.totalsort.format;

import org.totalsort.bytes.Words;
import org.totalsort.model.Preset;

/** Finds the contig and the positions of a genome format's line. One that is no feature has none, and so comes last. */
record FeatureFinder(Preset preset, ValueFinder fields) implements ValueFinder {
    @Override
    public void find(byte[] data, int from, int to, Value[] values) {
        fields.find(data, from, to, values);
        boolean comment = preset != Preset.VCF && (data[from] == '#' || (preset == Preset.GFF && data[from] == '>'));
        if (!comment && !values[1].isEmpty()) {
            return;
        }
        boolean sequence = preset == Preset.GFF && Words.indexOfEither(data, from, to, (byte) '\t', (byte) ' ') == to;
        values[0].trim();
        if (!comment && !sequence && !values[0].isEmpty()) {
            throw new MalformedException(
                    "the line has no position, so it is no " + preset + " record; are its fields set off by tabs?",
                    from);
        }
        for (Value value : values) {
            value.setEmpty();
        }
    }
}
