package org.totalsort.cluster;

import java.util.List;
import java.util.Map;
import org.totalsort.job.JobSpec;
import org.totalsort.model.Report;
import org.totalsort.runtime.Meter;
import org.totalsort.storage.Location;
import org.totalsort.storage.StorageResolver;

/** Hadoop, as the core knows it. It is loaded as a service, and only when a job needs it. */
public interface Cluster {
    /** Connects to Hadoop. */
    interface Provider {
        /** Takes Hadoop's generic options, such as {@code -D key=value}, on top of {@code settings}. */
        Cluster connect(Map<String, String> settings, List<String> genericOptions);
    }

    /** The place that a URI, or a path on the default file system, stands for. */
    Location locate(String name);

    boolean encryptsIntermediateData();

    Report sort(JobSpec spec, StorageResolver storage, Meter meter);

    /** Writes the partition file alone, to the plan's output. */
    void sample(JobSpec spec, StorageResolver storage, Meter meter);
}
