package org.totalsort.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of the README, the recipes and the help. */
class ManualIT {
    @TempDir
    Path directory;

    static List<String> blocks(String language, Path page) throws IOException {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(page))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    /** The lines of a {@code console} block are commands after {@code $}, and their output. */
    private void runConsoleBlocks(Path page) throws Exception {
        List<String> blocks = blocks("console", page);
        assertThat(blocks).isNotEmpty();
        for (String block : blocks) {
            Map<Boolean, String> byKind = block.lines()
                    .collect(Collectors.partitioningBy(line -> line.startsWith("$ "), Collectors.joining("\n")));
            Run run = Run.bash("set -e\n" + byKind.get(true).replaceAll("(?m)^\\$ ", ""), directory);
            assertThat(run).isEqualTo(new Run(0, byKind.get(false) + "\n", ""));
        }
    }

    @Test
    void theReadmePrintsWhatItShows() throws Exception {
        Files.createSymbolicLink(directory.resolve("bin"), Run.PACKAGE.resolve("bin"));
        runConsoleBlocks(Path.of("../README.md"));
    }

    @Test
    void theRecipesPrintWhatTheyShowAndDuckDbReadsTheParts() throws Exception {
        Run.require(Run.bash("command -v tabix", directory).status() == 0, "a recipe needs tabix");
        Path page = Path.of("../docs/recipes.md");
        runConsoleBlocks(page);
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement();
                ResultSet result = statement.executeQuery(
                        blocks("sql", page).get(0).replace("'out/", "'" + directory + "/out/"))) {
            assertThat(result.next()).isTrue();
            assertThat(result.getLong(1)).isEqualTo(500_500);
        }
    }

    /** What bash offers for the last word of a line. */
    private List<String> completions(String line) throws Exception {
        String script = """
        source "%s/share/bash-completion/completions/totalsort"
        COMP_LINE='totalsort %s'; read -ra COMP_WORDS <<<"$COMP_LINE"; COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_totalsort 2>/dev/null; printf '%%s\\n' "${COMPREPLY[@]}"
        """;
        return Run.bash(script.formatted(Run.PACKAGE, line), directory)
                .out()
                .lines()
                .toList();
    }

    @Test
    void completionOffersCommandsOptionsFilesAndChoices() throws Exception {
        Files.createFile(directory.resolve("my orders.csv"));

        assertThat(completions("ver")).containsExactly("verify");
        assertThat(completions("sort --group")).containsExactly("--group-keys");
        assertThat(completions("sort --engine h")).containsExactly("hadoop");
        for (String start : List.of("sort", "sort -u --by id a.csv", "sort -o", "verify", "lookup", "inspect")) {
            assertThat(completions(start + " my")).as(start).containsExactly("my orders.csv");
        }
    }

    @Test
    void eachChoiceInTheHelpIsOneThatItsOptionTakes() {
        for (Flag flag : EnumSet.complementOf(EnumSet.of(Flag.SORT))) {
            if (!flag.choices.isEmpty()) {
                String refusal = Run.inThisJvm(List.of("sort", "--parts", "2", "-o", "out", flag.shown(), "?"))
                        .err();
                assertThat(refusal.split("[\\s,;]+", -1)).as(refusal).containsAll(flag.choices);
            }
        }
    }

    @Test
    void theHelpFitsATerminalAndItsExamplesRun() throws Exception {
        StringBuilder script = new StringBuilder("""
        set -e; seq 100 | tee input.txt monday.log >tuesday.log; printf 'c\\t1\\t2\\n' | gzip >peaks.bed.gz
        printf 'city,price\\nOslo,15\\n' >sales.csv; mkdir crawl; echo 'org,example)/' >crawl/a
        """);
        for (Command command : Command.values()) {
            String help = Run.inThisJvm(List.of(command.word(), "--help")).out();
            assertThat((help + Help.overview()).lines()).allMatch(line -> line.length() <= 80);
            assertThat(Run.inThisJvm(List.of("help", command.word())).out()).isEqualTo(help);
            script.append(help.substring(help.indexOf("Examples:\n") + "Examples:".length()));
        }
        Run run = Run.bash(script.toString(), directory);
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out()).contains("org,example)/\n", "Oslo,15\n");
        assertThat(directory.resolve("tera-out/_SUCCESS")).exists();
    }
}
