package org.totalsort.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.totalsort.Engine;
import org.totalsort.parts.Json;

/** The jar for Spark in a program that has a context of its own, with two real executors. */
class LocalClusterIT {
    /** A case that is one sort from files to standard output can run in this JVM. */
    private static final Pattern ONE_SORT = Pattern.compile(
            "totalsort sort (?!.*(-o |-T |-c |-C |--(engine|rejects|check|help|version|files0|stats)))[ -~&&[^|;&<>$`]]*");

    @TempDir
    static Path root;

    private static JavaSparkContext spark;
    private static Path input;

    private record Result(int status, String out, String err) {}

    @BeforeAll
    static void start() throws IOException {
        Namespace.require();
        spark = new JavaSparkContext(new SparkConf()
                .setMaster("local-cluster[2,1,1024]")
                .setAppName("test")
                .set("spark.local.dir", root.resolve("local").toString())
                .set("spark.ui.enabled", "false"));
        Random random = new Random(1);
        input = Files.write(
                root.resolve("in"),
                IntStream.range(0, 400_000)
                        .mapToObj(line -> (line % 3 == 0 ? 7 : random.nextInt(50_000)) + " line " + line)
                        .toList());
    }

    @AfterAll
    static void stop() {
        if (spark != null) {
            assertThat(spark.parallelize(List.of(1, 2)).count())
                    .as("the context is left running")
                    .isEqualTo(2);
            spark.stop();
        }
    }

    private static Result run(Engine engine, List<String> words) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Main.run(
                words,
                new Console(
                        Channels.newChannel(InputStream.nullInputStream()),
                        out,
                        new PrintStream(err, true, UTF_8),
                        false,
                        engine));
        return new Result(status, out.toString(ISO_8859_1), err.toString(UTF_8));
    }

    private static String succeed(Engine engine, String command) {
        Result result = run(engine, List.of(command.split(" ")));
        assertThat(result.status()).as(result.err()).isZero();
        return result.out();
    }

    @TestFactory
    Stream<DynamicTest> theCasesOfTheCommandLine() throws IOException {
        return Files.readAllLines(Path.of("../cli/src/test/resources/cases.jsonl")).stream()
                .map(line -> Json.parse(line.getBytes(UTF_8)))
                .filter(json -> json.has("files")
                        && ONE_SORT.matcher(json.get("run", String.class)).matches())
                .map(json -> DynamicTest.dynamicTest(json.get("name", String.class), () -> check(json)));
    }

    private static void check(Json json) throws IOException {
        Path directory = Files.createTempDirectory(root, "case");
        for (Json file : json.getList("files", Json.class)) {
            Path path = directory.resolve(file.get("name", String.class));
            Files.createDirectories(path.getParent());
            Files.writeString(path, file.get("text", String.class), ISO_8859_1);
        }
        String split =
                "totalsort() { for word; do [[ -e $word ]] && word=$PWD/$word; printf '%s\\0' \"$word\"; done; }; ";
        Process bash = new ProcessBuilder("bash", "-c", split + json.get("run", String.class))
                .directory(directory.toFile())
                .start();
        Result result =
                run(Engine.SPARK, List.of(new String(bash.getInputStream().readAllBytes(), UTF_8).split("\0")));
        String name = json.get("run", String.class) + ": " + result.err();
        assertThat(result.status()).as(name).isEqualTo(json.has("exit") ? json.getInt("exit") : 0);
        assertThat(result.out()).as(name).isEqualTo(json.get("out", String.class));
        assertThat(result.err()).as(name).doesNotContain("\tat ", "unexpected");
    }

    @Test
    void optionsGiveTheEmbeddedResultAlsoWhenTasksSpill() {
        for (String options : List.of(
                "-s -k1,1n", "-u -k1,1", "--count -k1,1n", "--limit 10 -r", "-k1,1n -k3,3nr --group-keys 1 -u")) {
            String command = "sort -S 4M " + options + " " + input + " " + input;
            assertThat(succeed(Engine.SPARK, command).equals(succeed(Engine.EMBEDDED, command)))
                    .as(options)
                    .isTrue();
        }
    }

    @Test
    void partsAreEvenAndTheSameAfterKilledTasksAndALostExecutor() throws IOException {
        String sort = "sort -s -k1,1n --spread --parts 6 " + input + " -o ";
        succeed(Engine.SPARK, sort + root.resolve("calm"));
        AtomicInteger failed = new AtomicInteger();
        SparkListener trouble = new SparkListener() {
            private boolean lost;

            @Override
            public void onTaskStart(SparkListenerTaskStart start) {
                if (start.taskInfo().index() == 1 && start.taskInfo().attemptNumber() == 0) {
                    spark.sc().killTaskAttempt(start.taskInfo().taskId(), true, "test");
                }
            }

            @Override
            public void onTaskEnd(SparkListenerTaskEnd end) {
                failed.addAndGet(end.taskInfo().successful() ? 0 : 1);
                if (!lost && end.taskType().equals("ResultTask")) {
                    lost = true;
                    ProcessHandle.current()
                            .children()
                            .filter(child ->
                                    child.info().commandLine().orElse("").contains("java"))
                            .forEach(ProcessHandle::destroyForcibly);
                }
            }
        };
        spark.sc().addSparkListener(trouble);
        succeed(Engine.SPARK, sort + root.resolve("rough"));
        spark.sc().removeSparkListener(trouble);
        assertThat(failed).hasPositiveValue();
        for (int part = 0; part < 6; part++) {
            Path file = root.resolve("rough/part-r-0000" + part);
            assertThat(file).hasSameBinaryContentAs(root.resolve("calm/part-r-0000" + part));
            assertThat((double) Files.size(file)).isLessThan(1.1 * (double) Files.size(input) / 6);
        }
        assertThat(succeed(Engine.EMBEDDED, "verify " + root.resolve("rough") + " --against " + input))
                .startsWith("records: 400000");
    }

    @Test
    void aJobLeavesNoBlocksOnTheExecutors() throws IOException {
        List<Path> before = shuffleFiles();
        succeed(Engine.SPARK, "sort --parts 2 -o " + root.resolve("tidy") + " " + input);
        assertThat(shuffleFiles()).isSubsetOf(before);
    }

    private static List<Path> shuffleFiles() throws IOException {
        try (Stream<Path> files = Files.walk(root.resolve("local"))) {
            return files.filter(file -> file.getFileName().toString().startsWith("shuffle_"))
                    .toList();
        }
    }

    @Test
    void compressedPartsAreWrittenWithSparksOwnZstd() {
        succeed(Engine.SPARK, "sort --parts 2 --compress zstd -o " + root.resolve("zstd") + " " + input);
        assertThat(succeed(Engine.SPARK, "sort -r --limit 1 " + root.resolve("zstd")))
                .isEqualTo(succeed(Engine.EMBEDDED, "sort -r --limit 1 " + input));
    }

    @Test
    void theCauseOfATasksFailureReachesTheUser() throws IOException {
        Path table = Files.write(
                root.resolve("bad.csv"),
                IntStream.range(0, 300_000)
                        .mapToObj(row -> row == 0 ? "n" : row == 200_001 ? "seven" : "" + row)
                        .toList());
        Result result = run(
                Engine.SPARK,
                List.of(
                        "sort",
                        "--by",
                        "n:num",
                        "--parts",
                        "2",
                        "-o",
                        root.resolve("bad").toString(),
                        table.toString()));
        assertThat(result.err()).contains("bad.csv", "seven").hasLineCount(1);
        assertThat(result.status()).isEqualTo(2);
        assertThat(root.resolve("bad")).doesNotExist();
    }
}
