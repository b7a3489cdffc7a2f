package org.uetmodel.emu;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.uetmodel");
    private static final String[] LIBRARY = {"org.uetmodel.wire..", "org.uetmodel.security..", "org.uetmodel.core.."};

    @Test
    void eachPackageDependsOnlyOnThoseBeforeIt() {
        List<String> order = Stream.of(
                        "wire",
                        "security",
                        "core.counters",
                        "core.quota",
                        "core.tables",
                        "core.path",
                        "core.steering",
                        "core.transport",
                        "core.verbs",
                        "emu")
                .map(name -> "org.uetmodel." + name + "..")
                .toList();
        for (int i = 0; i < order.size() - 1; i++) {
            noClasses()
                    .that()
                    .resideInAPackage(order.get(i))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(order.subList(i + 1, order.size()).toArray(String[]::new))
                    .allowEmptyShould(true)
                    .check(CLASSES);
        }
        slices().matching("org.uetmodel.emu.(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void theLibraryOpensNothingStartsNoThreadAndReadsNoClock() {
        noClasses()
                .that()
                .resideInAnyPackage(LIBRARY)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.file..", "java.nio.channels..", "java.time..")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(Thread.class, "start")
                .orShould()
                .callConstructor(SplittableRandom.class)
                .orShould()
                .callConstructor(Random.class)
                .check(CLASSES);
    }
}
