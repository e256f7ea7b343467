package org.totalsort;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** Each package may use only those before it. */
    private static final List<String> LAYERS = List.of(
            ".model",
            ".bytes",
            ".key",
            ".format",
            ".kernel",
            ".io",
            ".codec",
            ".read",
            ".partition",
            ".output",
            ".engine",
            ".query",
            "");

    private static final JavaClasses CORE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.totalsort");

    private static String[] packages(List<String> layers) {
        return layers.stream().map(layer -> "org.totalsort" + layer).toArray(String[]::new);
    }

    @Test
    void everyPackageIsALayer() {
        noClasses().should().resideOutsideOfPackages(packages(LAYERS)).check(CORE);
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
                    .check(CORE);
        }
    }

    @Test
    void onlyWorkersStartThreads() {
        noClasses()
                .that()
                .doNotHaveSimpleName("Workers")
                .should()
                .callMethod(Thread.class, "start")
                .check(CORE);
    }

    @Test
    void theLibraryNeverExits() {
        noClasses().should().callMethod(System.class, "exit", int.class).check(CORE);
    }
}
