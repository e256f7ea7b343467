package org.totalsort.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.deploy.master.Master;
import org.apache.spark.deploy.worker.Worker;
import org.apache.spark.rpc.RpcEnv;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.totalsort.Engine;
import org.totalsort.SortJob;
import org.totalsort.SortedData;
import org.totalsort.model.Format;
import org.totalsort.model.Key;
import org.totalsort.model.Order;
import org.totalsort.model.Place;
import scala.Option;

/** Spark copies a slow task only to another host, which {@code local-cluster} lacks. Here each worker has an address. */
class SpeculationIT {
    private final List<RpcEnv> daemons = new ArrayList<>();

    @TempDir
    Path root;

    @AfterEach
    void stop() {
        daemons.forEach(RpcEnv::shutdown);
        daemons.forEach(RpcEnv::awaitTermination);
    }

    /** Returns the URL of the master. */
    private String startCluster() {
        Namespace.require();
        SparkConf conf = new SparkConf().set("spark.master.rest.enabled", "false");
        RpcEnv master = Master.startRpcEnvAndEndpoint("127.0.0.1", 0, 0, conf)._1();
        daemons.add(master);
        String[] urls = {master.address().toSparkURL()};
        for (String host : List.of("127.0.0.2", "127.0.0.3")) {
            String work = root.resolve(host).toString();
            daemons.add(
                    0,
                    Worker.startRpcEnvAndEndpoint(
                            host, 0, 0, 2, 1024, urls, work, Option.empty(), conf, Option.empty()));
        }
        return urls[0];
    }

    @Test
    void copiesOfBothTasksChangeNothing() throws IOException {
        Random random = new Random(1);
        Path input = Files.write(
                root.resolve("in.csv"),
                IntStream.range(0, 200_000)
                        .mapToObj(row -> row == 0 ? "key,row" : random.nextInt(1000) + "," + row)
                        .toList());
        SparkConf eager = new SparkConf()
                .setMaster(startCluster())
                .setAppName("test")
                .set("spark.ui.enabled", "false")
                .set("spark.cores.max", "4")
                .set("spark.executor.cores", "2")
                .set("spark.scheduler.minRegisteredResourcesRatio", "1")
                .set("spark.speculation", "true")
                .set("spark.speculation.interval", "10ms")
                .set("spark.speculation.task.duration.threshold", "1ms");
        Set<Integer> copiedStages = ConcurrentHashMap.newKeySet();
        try (JavaSparkContext spark = new JavaSparkContext(eager)) {
            spark.sc().addSparkListener(new SparkListener() {
                @Override
                public void onTaskStart(SparkListenerTaskStart start) {
                    if (start.taskInfo().speculative()) {
                        copiedStages.add(start.stageId());
                    }
                }
            });
            sort(input)
                    .engine(Engine.SPARK)
                    .parts(2)
                    .output(root.resolve("parts"))
                    .build()
                    .run();
        }

        sort(input).output(root.resolve("whole.csv")).build().run();
        assertThat(copiedStages).hasSize(2);
        assertThat(SortedData.open(Place.of(root.resolve("parts"))).verify().problems())
                .isEmpty();
        List<String> rows = new ArrayList<>(Files.readAllLines(root.resolve("parts/part-r-00000.csv")));
        Files.readAllLines(root.resolve("parts/part-r-00001.csv")).stream()
                .skip(1)
                .forEach(rows::add);
        assertThat(rows.equals(Files.readAllLines(root.resolve("whole.csv")))).isTrue();
    }

    private static SortJob.Builder sort(Path input) {
        return SortJob.builder().input(input).order(Order.of(Format.csv(), Key.column("key")));
    }
}
