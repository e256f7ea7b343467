package org.totalsort.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --engine spark} from the package, which submits the jar to the Spark in {@code SPARK_HOME}. */
class SparkLauncherIT {
    @TempDir
    Path directory;

    private String bash(String script) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder("timeout", "120", "bash", "-ec", script)
                .directory(directory.toFile())
                .redirectErrorStream(true);
        builder.environment().put("PATH", System.getProperty("package") + "/bin:" + System.getenv("PATH"));
        Process process = builder.start();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(said).isZero();
        return said;
    }

    @Test
    void withNoMasterItRunsOnThisMachineAndPrintsOnlyItsOwnWords() throws Exception {
        assertThat(
                        bash(
                                "seq 100000 | totalsort sort --engine spark --stats -o out; seq 100000 | LC_ALL=C sort | cmp - out; ls -A"))
                .startsWith("records in: 100000\n")
                .endsWith("\nout\n");
    }

    @Test
    void termLeavesNothing() throws Exception {
        assertThat(bash("""
        totalsort gen --ascii --records 2000000 -o in; mkdir tmp
        totalsort sort --engine spark --master 'local[1]' -T tmp --parts 2 -o out in &
        until find tmp -name '*shuffle*' 2>/dev/null | grep -q .; do sleep 0.05; done
        kill $!; wait $! || echo $?
        find . -mindepth 1 | sort
        """)).isEqualTo("143\n./in\n./tmp\n");
    }

    @Test
    void theRecipeWorks() throws Exception {
        String recipe = Files.readString(Path.of("../docs/recipes.md"))
                .replaceFirst("(?s).*## Sort on a cluster.*?```sh\n(.*?)```.*", "$1");
        assertThat(bash(recipe)).startsWith("records: 100000\n");
    }
}
