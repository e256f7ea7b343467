package org.totalsort.spark;

import java.util.Set;
import org.totalsort.hadoop.storage.HadoopStorage;
import org.totalsort.storage.ClusterSettings;
import org.totalsort.storage.Location;
import org.totalsort.storage.StorageProvider;

/** On Spark, names are those of Hadoop's file systems, as Spark has configured them. */
public final class SparkStorage implements StorageProvider {
    @Override
    public Set<String> schemes() {
        return Set.of();
    }

    @Override
    public String engine() {
        return SparkEngine.NAME;
    }

    @Override
    public Location locate(String name, ClusterSettings settings) {
        SparkEngine.requireSpark();
        return HadoopStorage.locate(name, SparkSettings.of(settings).hadoop());
    }

    @Override
    public boolean encryptsTemporaryData(ClusterSettings settings) {
        SparkEngine.requireSpark();
        return SparkSettings.encrypts(SparkSettings.of(settings).spark());
    }
}
