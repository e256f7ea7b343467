package org.totalsort.cluster;

import java.util.List;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Manifest;
import org.totalsort.model.Progress;
import org.totalsort.model.Report;
import org.totalsort.model.SortException;
import org.totalsort.parts.PartReport;
import org.totalsort.parts.PartitionFile;
import org.totalsort.parts.PartsCommit;
import org.totalsort.spi.OpaqueSort;
import org.totalsort.spi.Shuffle;
import org.totalsort.storage.PendingFile;
import org.totalsort.storage.Source;

/** Has the engine sort a format of its own, and commits the result like any other. */
final class OpaqueDriver {
    private OpaqueDriver() {}

    static Report sort(Driver driver, Destination destination) {
        JobSpec spec = driver.spec();
        long bytes = driver.sources().stream().mapToLong(Source::size).sum();
        // Such files cannot be joined, so a single file is the work of a single task.
        int parts = destination.isOneFile() ? 1 : driver.parts(bytes);
        Shuffle.Output output = destination.forTasks(driver.shuffle(), parts, spec.partSuffix());
        OpaqueSort sort =
                new OpaqueSort(driver.sources(), spec.order(), spec.parts().sampling(), spec.spreads());

        OpaqueSort.Result result = driver.watching(
                Progress.Phase.ROUTE, bytes, watcher -> driver.shuffle().sortOpaque(sort, output, watcher));

        driver.meter().begin(Progress.Phase.COMMIT, -1);
        driver.sources().forEach(Source::checkUnchanged);
        if (result.recordsIn() != result.recordsSorted()) {
            throw new SortException(
                    SortException.Kind.CORRUPT, "self-check failed: the parts did not receive every record");
        }
        List<PartReport> reports =
                result.parts().stream().map(part -> new PartReport(part, 0)).toList();
        Manifest manifest = null;
        if (destination.isOneFile()) {
            destination.join(reports, new byte[0], new byte[0]);
            destination.outputs().file().commit();
        } else {
            manifest = new PartsCommit(spec.order(), null, false)
                    .commit(
                            destination.filled(reports),
                            reports,
                            file -> PendingFile.borrowing(PartitionFile.NAME, file)
                                    .write(result.partitionFile()),
                            List.of());
        }
        long recordsOut =
                result.parts().stream().mapToLong(Manifest.Part::records).sum();
        return new Report(
                result.recordsIn(),
                recordsOut,
                0,
                bytes,
                0,
                spec.order(),
                driver.meter().end(),
                manifest);
    }
}
