package org.totalsort.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs each {@code console} block of the README, whose lines are commands after {@code $} and their output. */
class ReadmeIT {
    @Test
    void theExamplesPrintWhatTheyShow(@TempDir Path directory) throws Exception {
        List<String> blocks = Pattern.compile("(?s)```console\n(.*?)```")
                .matcher(Files.readString(Path.of("../README.md")))
                .results()
                .map(block -> block.group(1))
                .toList();
        Files.createSymbolicLink(directory.resolve("bin"), Run.PACKAGE.resolve("bin"));

        assertThat(blocks).isNotEmpty();
        for (String block : blocks) {
            Map<Boolean, String> byKind = block.lines()
                    .collect(Collectors.partitioningBy(line -> line.startsWith("$ "), Collectors.joining("\n")));
            Run run = Run.bash("set -e\n" + byKind.get(true).replaceAll("(?m)^\\$ ", ""), directory);
            assertThat(run).isEqualTo(new Run(0, byKind.get(false) + "\n", ""));
        }
    }
}
