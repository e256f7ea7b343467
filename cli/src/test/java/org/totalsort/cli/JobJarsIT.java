package org.totalsort.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tests run on Java 25, so nothing else would notice a library that a cluster's older Java cannot load. */
class JobJarsIT {
    @ParameterizedTest
    @ValueSource(strings = {"totalsort.jar", "totalsort-spark.jar"})
    void everyClassLoadsOnJava17(String name) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(Run.PACKAGE.resolve(name));
                Stream<Path> entries = Files.walk(jar.getPath("/"))) {
            List<Path> classes =
                    entries.filter(entry -> entry.toString().endsWith(".class")).toList();

            assertThat(classes).isNotEmpty();
            for (Path file : classes) {
                assertThat(ClassFile.of().parse(file).majorVersion())
                        .as("the version of %s", file)
                        .isLessThanOrEqualTo(ClassFile.JAVA_17_VERSION);
            }
        }
    }
}
