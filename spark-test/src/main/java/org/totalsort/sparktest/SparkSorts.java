package org.totalsort.sparktest;

import java.util.Map;
import org.apache.spark.sql.SparkSession;

/** What a user of Spark would write: {@code sort} for lines, and {@code orderBy} for a CSV column. */
public final class SparkSorts {
    private SparkSorts() {}

    /** Takes the input, the output, the number of parts, and for CSV the column. */
    public static void main(String[] arguments) {
        SparkSession spark = SparkSession.builder()
                .config("spark.sql.shuffle.partitions", arguments[2])
                .getOrCreate();
        if (arguments.length == 3) {
            spark.read().text(arguments[0]).sort("value").write().text(arguments[1]);
        } else {
            Map<String, String> csv = Map.of("header", "true", "escape", "\"");
            spark.read()
                    .options(csv)
                    .csv(arguments[0])
                    .orderBy(arguments[3])
                    .write()
                    .options(csv)
                    .csv(arguments[1]);
        }
        spark.stop();
    }
}
