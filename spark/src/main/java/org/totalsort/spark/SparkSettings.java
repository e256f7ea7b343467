package org.totalsort.spark;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;
import org.totalsort.hadoop.job.Settings;
import org.totalsort.model.SortException;
import org.totalsort.storage.ClusterSettings;
import scala.Tuple2;

/**
 * A job's settings on top of those that Spark has.
 *
 * @param running the program's own context, or null if the job is to start one
 */
record SparkSettings(
        SparkConf spark, Configuration hadoop, @Nullable SparkContext running) {
    private static final String MASTER = "spark.master";

    static SparkSettings of(ClusterSettings settings) {
        return settings.shared(SparkSettings.class, SparkSettings::load);
    }

    private static SparkSettings load(ClusterSettings settings) {
        SparkContext running = OwnContext.ofProgram();
        SparkConf spark = running == null ? new SparkConf() : running.getConf();
        Configuration hadoop = running == null ? new Configuration() : new Configuration(running.hadoopConfiguration());
        given(settings).forEach((name, value) -> {
            if (name.startsWith("spark.")) {
                spark.set(name, value);
            } else {
                hadoop.set(name, value);
            }
        });
        for (Tuple2<String, String> setting : spark.getAllWithPrefix("spark.hadoop.")) {
            hadoop.set(setting._1(), setting._2());
        }
        if (running == null) {
            // Hadoop's own shutdown hook would close the file systems while ours still cleans up.
            Settings.suggest(hadoop, "fs.automatic.close", false);
        }
        return new SparkSettings(running == null ? withDefaults(spark) : spark, hadoop, running);
    }

    private static Map<String, String> given(ClusterSettings settings) {
        Map<String, String> given = new HashMap<>(settings.values());
        List<String> options = settings.arguments();
        for (int at = 0; at < options.size(); at += 2) {
            String[] setting = at + 1 < options.size() ? options.get(at + 1).split("=", 2) : new String[0];
            if (!options.get(at).equals("-D") || setting.length < 2) {
                throw new SortException(
                        SortException.Kind.OPTIONS,
                        options.get(at) + " is an option of the Hadoop engine; on Spark give --conf KEY=VALUE");
            }
            given.put(setting[0], setting[1]);
        }
        return given;
    }

    private static SparkConf withDefaults(SparkConf spark) {
        spark.setIfMissing(MASTER, "local[*]").setIfMissing("spark.app.name", "totalsort");
        spark.setIfMissing("spark.ui.showConsoleProgress", "false").setIfMissing("spark.shuffle.file.buffer", "128k");
        // For few parts, Spark would write each block to a file of its part, and then copy those into one.
        spark.setIfMissing("spark.shuffle.sort.bypassMergeThreshold", "0");
        // The processor has instructions for this checksum, and none for Spark's usual Adler-32.
        spark.setIfMissing("spark.shuffle.checksum.algorithm", "CRC32");
        if (isOnThisMachine(spark)) {
            // Nothing outside this machine has any business with the job, and blocks cross no network.
            spark.setIfMissing("spark.driver.host", "127.0.0.1").setIfMissing("spark.ui.enabled", "false");
            spark.setIfMissing("spark.shuffle.compress", "false");
        }
        return spark;
    }

    static boolean isOnThisMachine(SparkConf spark) {
        return spark.get(MASTER).startsWith("local");
    }

    static boolean encrypts(SparkConf spark) {
        return spark.getBoolean("spark.io.encryption.enabled", false);
    }
}
