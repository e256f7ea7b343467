package org.totalsort.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A program with the core on its module path, and Hadoop on its class path, can use both engines. */
class ModulePathIT {
    private static final String PROGRAM = """
            import java.nio.file.Path;
            import org.totalsort.*;
            import org.totalsort.model.*;

            public class Program {
                public static void main(String[] arguments) {
                    System.out.println(SortJob.class.getModule().getName());
                    for (Engine engine : new Engine[] {Engine.EMBEDDED, Engine.HADOOP}) {
                        SortJob.builder().input(Path.of("in")).engine(engine).output(Place.of(System.out)).build().run();
                    }
                }
            }
            """;

    @Test
    void bothEnginesRun(@TempDir Path directory) throws Exception {
        Files.writeString(directory.resolve("Program.java"), PROGRAM);
        Files.writeString(directory.resolve("in"), "b\na\n");
        Path lib = Run.PACKAGE.resolve("lib");
        String modules = Files.readString(lib.resolve("embedded.classpath")).replace("./", lib + "/");
        String others;
        try (Stream<Path> jars = Files.list(lib)) {
            others = jars.map(Path::toString)
                    .filter(jar -> !modules.contains(jar))
                    .collect(Collectors.joining(":"));
        }
        String java = System.getProperty("java.home") + "/bin/java";

        Run run = Run.process(
                List.of(java, "-p", modules, "--add-modules", "org.totalsort", "-cp", others, "Program.java"),
                directory);

        assertThat(run.out()).as(run.err()).isEqualTo("org.totalsort\na\nb\na\nb\n");
    }
}
