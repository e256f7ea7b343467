package org.totalsort.spark;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.totalsort.model.SortException;
import org.totalsort.spi.EngineProvider;
import org.totalsort.spi.Resources;
import org.totalsort.spi.Shuffle;
import org.totalsort.storage.ClusterSettings;
import org.totalsort.storage.Location;
import org.totalsort.storage.Source;

/** The service by which the core finds Spark. Finding it loads none of Spark's classes. */
public final class SparkEngine implements EngineProvider {
    static final String NAME = "spark";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Shuffle open(ClusterSettings settings, Resources resources, List<Source> inputs, @Nullable Location output) {
        requireSpark();
        return SparkShuffle.open(SparkSettings.of(settings), resources, inputs, output);
    }

    static void requireSpark() {
        if (SparkEngine.class.getClassLoader().getResource("org/apache/spark/SparkConf.class") == null) {
            throw new SortException(
                    SortException.Kind.CLUSTER,
                    "this job needs Spark on the class path; give --engine spark with SPARK_HOME set, or use spark-submit");
        }
    }
}
