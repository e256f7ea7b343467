package org.totalsort.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the manual's whole program as it is written, and runs it on the class path and as a module. */
class JavaExampleIT {
    private static String block(String page, String start) {
        Matcher block = Pattern.compile("(?s)```\\w+\n(" + start + ".*?)```").matcher(page);
        assertThat(block.find()).as(start).isTrue();
        return block.group(1);
    }

    @Test
    void theProgramPrintsWhatTheManualShows(@TempDir Path directory) throws Exception {
        String page = Files.readString(Path.of("../docs/java-api.md"));
        Files.writeString(directory.resolve("Events.java"), block(page, "package "));
        Files.writeString(directory.resolve("module-info.java"), "module example { requires org.totalsort; }");
        Path lib = Run.PACKAGE.resolve("lib");
        String jars = Files.readString(lib.resolve("embedded.classpath")).replace("./", lib + "/");
        String version = block(page, "<dependency>")
                .replaceFirst("(?s).*<artifactId>totalsort-core</artifactId>\\s*<version>(.*)</version>.*", "$1");

        Run run = Run.bash(
                "set -e; PATH=$JAVA_HOME/bin:$PATH; jars='" + jars + "'\n"
                        + "javac -cp \"$jars\" -d plain Events.java && java -cp \"$jars:plain\" example.Events\n"
                        + "javac -p \"$jars\" -d modular *.java && java -p \"$jars:modular\" -m example/example.Events",
                directory);

        assertThat(lib.resolve("totalsort-core-" + version + ".jar")).exists();
        assertThat(run.out()).as(run.err()).isEqualTo(block(page, "Event\\[").repeat(2));
    }

    @Test
    void everyOtherExampleCompilesWithItsOwnImports(@TempDir Path directory) throws Exception {
        int count = 0;
        for (String page : List.of("java-api", "hadoop", "spark")) {
            for (String block : ManualIT.blocks("java", Path.of("../docs", page + ".md"))) {
                if (!block.startsWith("package ")) {
                    String[] halves = block.split("\n\n", 2);
                    String name = "Example" + count++;
                    Files.writeString(
                            directory.resolve(name + ".java"),
                            halves[0] + "class " + name + " { void run() throws Exception {\n" + halves[1] + "}}");
                }
            }
        }
        Run run = Run.bash("\"$JAVA_HOME/bin/javac\" -proc:none -cp '" + Run.PACKAGE + "/lib/*' *.java", directory);
        assertThat(run.status()).as(run.err()).isZero();
    }
}
