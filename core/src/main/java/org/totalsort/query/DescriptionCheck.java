package org.totalsort.query;

import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.totalsort.bytes.Extent;
import org.totalsort.bytes.Items;
import org.totalsort.format.Schema;
import org.totalsort.model.Manifest;
import org.totalsort.model.RawText;
import org.totalsort.model.SortException;
import org.totalsort.partition.SplitPoints;
import org.totalsort.parts.ManifestFile;
import org.totalsort.parts.PartitionFile;
import org.totalsort.storage.Location;

/** Compares what a parts directory says of itself with what its parts were found to hold. Lookups trust the former. */
final class DescriptionCheck {
    private final Location directory;
    private final Manifest manifest;
    private final List<Scan> scans;
    private final Consumer<String> problems;

    /** There is one scan for each part. */
    DescriptionCheck(Location directory, Manifest manifest, List<Scan> scans, Consumer<String> problems) {
        this.directory = directory;
        this.manifest = manifest;
        this.scans = scans;
        this.problems = problems;
    }

    void checkManifest() {
        for (int index = 0; index < scans.size(); index++) {
            Manifest.Part part = manifest.parts().get(index);
            Scan scan = scans.get(index);
            expect(scan.records() == part.records(), "number of records", part);
            expect(scan.bytes() == part.bytes(), "size of the records", part);
            expect(isBound(part.first(), scan.first()), "first record", part);
            expect(isBound(part.last(), scan.last()), "last record", part);
            expect(scan.longestRecord() <= manifest.longestRecord(), "longest record", part);
        }
    }

    private static boolean isBound(@Nullable String stated, Items found) {
        return stated == null || (found.count() > 0 && Arrays.equals(RawText.encode(stated), found.copyOfRecord(0)));
    }

    private void expect(boolean holds, String what, Manifest.Part part) {
        if (!holds) {
            problems.accept(
                    directory.child(ManifestFile.NAME).name() + " is wrong about the " + what + " of " + part.name());
        }
    }

    void checkSplitPoints(Schema schema) {
        Location file = directory.child(PartitionFile.NAME);
        try {
            SplitPoints points =
                    new SplitPoints(PartitionFile.read(file.file()).resolve(schema, file.name()), Extent.KEY);
            if (!routesEveryPart(points) && !startsSpreadParts(points.points())) {
                problems.accept(file.name() + " does not hold the split points between the parts");
            }
        } catch (SortException e) {
            if (e.kind() != SortException.Kind.INPUT) {
                throw e;
            }
            problems.accept(String.valueOf(e.getMessage()));
        }
    }

    private boolean routesEveryPart(SplitPoints points) {
        return points.points().count() < scans.size()
                && IntStream.range(0, scans.size())
                        .filter(part -> scans.get(part).records() > 0)
                        .allMatch(part -> points.partOf(scans.get(part).first(), 0) == part
                                && points.partOf(scans.get(part).last(), 0) == part);
    }

    /** Where a key may span parts, the points are the distinct keys that parts start with. */
    private boolean startsSpreadParts(Items points) {
        int next = 0;
        for (Scan scan :
                scans.stream().skip(1).filter(scan -> scan.records() > 0).toList()) {
            if (next < points.count() && points.compare(next, scan.first(), 0, Extent.KEY) == 0) {
                next++;
            } else if (next == 0 || points.compare(next - 1, scan.first(), 0, Extent.KEY) != 0) {
                return false;
            }
        }
        return next == points.count();
    }
}
