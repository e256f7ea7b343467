package org.totalsort.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.totalsort.parts.Json;

/** Runs each case of {@code cases.jsonl} in bash against the package. Each character in a case stands for one byte. */
@Execution(ExecutionMode.CONCURRENT)
class CasesIT {
    /** Programs that a machine may lack, each with a command that succeeds where it works. */
    private static final Map<String, String> PROBES = Map.of(
            "tabix", "command -v tabix",
            "setfacl", "command -v setfacl",
            "python3", "command -v python3",
            "zstd", "command -v zstd",
            "/usr/bin/time", "/usr/bin/time true",
            "unshare", "unshare -rm true");

    @TempDir
    Path root;

    /** The cases share the launcher's archive of classes, and some run under limits that would not let them make it. */
    @BeforeAll
    static void makeArchive(@TempDir Path directory) throws IOException, InterruptedException {
        assertThat(Run.bash("totalsort --version", directory).status()).isZero();
    }

    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/cases.jsonl")).stream()
                .map(line -> Json.parse(line.getBytes(UTF_8)))
                .map(json -> DynamicTest.dynamicTest(
                        json.get("topic", String.class) + ": " + json.get("name", String.class), () -> run(json)));
    }

    private void run(Json json) throws IOException, InterruptedException {
        Path directory = Files.createTempDirectory(root, "case");
        for (Json file : json.has("files") ? json.getList("files", Json.class) : List.<Json>of()) {
            Path path = directory.resolve(file.get("name", String.class));
            Files.createDirectories(path.getParent());
            Files.writeString(path, file.get("text", String.class), ISO_8859_1);
        }

        for (Map.Entry<String, String> probe : PROBES.entrySet()) {
            if (json.get("run", String.class).contains(probe.getKey())) {
                Run.require(Run.bash(probe.getValue(), directory).status() == 0, "the case needs " + probe.getKey());
            }
        }
        Run run = Run.bash(json.get("run", String.class), directory);

        String name = json.get("name", String.class) + ": " + run.err();
        assertThat(run.out()).as(name).isEqualTo(json.get("out", String.class));
        assertThat(run.status()).as(name).isEqualTo(json.has("exit") ? json.getInt("exit") : 0);
        assertThat(run.err()).as(name).doesNotContain("\tat ", "unexpected");
        assertThat(json.has("err") ? json.getList("err", String.class) : List.<String>of())
                .as(name)
                .allMatch(run.err()::contains);
    }
}
