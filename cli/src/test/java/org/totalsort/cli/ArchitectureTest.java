package org.totalsort.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.totalsort.SortJob;

/** The layers that docs/architecture.md describes, across all modules. */
class ArchitectureTest {
    /** Each package may use only those before it. */
    private static final List<String> LAYERS = List.of(
            ".model",
            ".storage",
            ".spi",
            ".bytes",
            ".key",
            ".kernel",
            ".codec",
            ".runtime",
            ".job",
            ".tabix",
            ".format",
            ".read",
            ".partition",
            ".spi.routing",
            ".parts",
            ".output",
            ".sort",
            ".embedded",
            ".stream",
            ".cluster",
            ".query",
            "",
            ".hadoop.job",
            ".hadoop",
            ".hadoop.storage",
            ".hadoop.task",
            ".hadoop.sequence",
            ".hadoop.engine",
            ".spark",
            ".s3",
            ".cli");

    private static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.totalsort");

    private static String[] packages(List<String> layers) {
        return layers.stream().map(layer -> "org.totalsort" + layer).toArray(String[]::new);
    }

    @Test
    void everyPackageIsALayer() {
        noClasses().should().resideOutsideOfPackages(packages(LAYERS)).check(ALL);
    }

    @Test
    void noLayerUsesALaterOne() {
        for (int layer = 0; layer < LAYERS.size() - 1; layer++) {
            noClasses()
                    .that()
                    .resideInAPackage("org.totalsort" + LAYERS.get(layer))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(LAYERS.subList(layer + 1, LAYERS.size())))
                    .check(ALL);
        }
    }

    @Test
    void anEngineUsesOnlyWhatTheCoreExports() throws Exception {
        Path core = Path.of(SortJob.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        java.lang.module.ModuleDescriptor module = java.lang.module.ModuleFinder.of(core)
                .find("org.totalsort")
                .orElseThrow()
                .descriptor();
        Set<String> inner = new HashSet<>(module.packages());
        module.exports().forEach(exported -> inner.remove(exported.source()));

        noClasses()
                .that()
                .resideInAnyPackage("org.totalsort.hadoop..", "org.totalsort.spark..", "org.totalsort.s3..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(inner.toArray(new String[0]))
                .check(ALL);
    }

    @Test
    void onlyTheEnginesKnowHadoop() {
        noClasses()
                .that()
                .resideOutsideOfPackages("org.totalsort.hadoop..", "org.totalsort.spark..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.hadoop..", "org.totalsort.hadoop..")
                .check(ALL);
    }

    @Test
    void aSchemaIsInferredOnlyFromAnInputOrAnOldFormatVersion() {
        noClasses()
                .that()
                .haveNameNotMatching(
                        ".*\\.(Dataset|SchemaSearch.*|StoredFile|Inference|TableHeader|JsonPaths|TypeEvidence)")
                .should()
                .dependOnClassesThat()
                .haveSimpleName("Inference")
                .check(ALL);
    }

    @Test
    void onlyWorkersStartThreads() {
        noClasses()
                .that()
                .doNotHaveSimpleName("Workers")
                .should()
                .callMethod(Thread.class, "start")
                .check(ALL);
    }

    /** The JVM says nothing of a compiler directive that matches no method. */
    @Test
    void theMethodsThatTheLauncherNamesExist() throws IOException {
        Pattern method = Pattern.compile("(org\\.totalsort[\\w.]+)::(\\w+)");
        assertThat(method.matcher(Files.readString(Path.of("../bin/totalsort"))).results())
                .isNotEmpty()
                .allMatch(name -> ALL.get(name.group(1)).getMethods().stream()
                        .anyMatch(known -> known.getName().equals(name.group(2))));
    }

    @Test
    void theLibraryNeverExits() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.totalsort.cli")
                .should()
                .callMethod(System.class, "exit", int.class)
                .check(ALL);
    }
}
