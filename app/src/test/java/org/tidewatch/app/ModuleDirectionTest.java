package org.tidewatch.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.tidewatch.sink.Store;

class ModuleDirectionTest {
    static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.tidewatch");

    @Test
    void modulesDependInward() {
        var layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String module :
                List.of("core", "ingest", "scorer", "stream", "sink", "research", "runtime", "web", "app")) {
            layers = layers.layer(module).definedBy("org.tidewatch." + module + "..");
        }
        layers.whereLayer("core")
                .mayNotAccessAnyLayer()
                .whereLayer("ingest")
                .mayOnlyAccessLayers("core")
                .whereLayer("scorer")
                .mayOnlyAccessLayers("core")
                .whereLayer("stream")
                .mayOnlyAccessLayers("core", "scorer")
                .whereLayer("sink")
                .mayOnlyAccessLayers("core")
                .whereLayer("research")
                .mayOnlyAccessLayers("core", "scorer")
                .whereLayer("runtime")
                .mayOnlyAccessLayers("core", "ingest", "scorer", "stream", "sink", "research")
                .whereLayer("web")
                .mayOnlyAccessLayers("core", "sink", "scorer", "research")
                .check(CLASSES);
    }

    @Test
    void onlyTheAppParsesCommandLines() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.tidewatch.app..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .check(CLASSES);
    }

    @Test
    void theAppHoldsOnlyTheCommandLineAndItsLog() {
        noClasses()
                .that()
                .resideInAPackage("org.tidewatch.app.*..")
                .should()
                .resideOutsideOfPackage("org.tidewatch.app.cli..")
                .check(CLASSES);
    }

    @Test
    void theAppLeavesEnginesToOtherModules() {
        noClasses()
                .that()
                .resideInAPackage("org.tidewatch.app..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("kafka..", "org.apache.kafka..", "org.apache.flink..", "java.sql..")
                .check(CLASSES);
    }

    @Test
    void routesAreHandedOnlyPartsOfTheStore() {
        noClasses()
                .that()
                .resideInAPackage("org.tidewatch.web.*..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Store.class)
                .check(CLASSES);
    }

    /** Whatever counts, erases or deletes is requested through the queue, where the dashboard can request it too. */
    @Test
    void theAppLeavesWorkToTheQueue() {
        noClasses()
                .that()
                .resideInAPackage("org.tidewatch.app..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(
                        "org\\.tidewatch\\.runtime\\.pipeline\\.(Replay.*|Pipeline|DataSetCleanup)"
                                + "|org\\.tidewatch\\.ingest\\.(.*\\.)?Intake|org\\.tidewatch\\.runtime\\.provenance\\.Differences")
                .check(CLASSES);
    }

    @Test
    void onlyTheAppPrints() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.tidewatch.app..")
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .check(CLASSES);
    }

    /** Other modules mention a {@code Setting}. The embedded store's flags are those of PostgreSQL's programs. */
    @Test
    void onlyTheAppNamesFlags() throws IOException {
        var flag = Pattern.compile("^(?!\\s*(/?\\*|//)).*\"[^\"]*(?<![\\w-])--[a-z]");
        var found = new ArrayList<String>();
        for (String module :
                List.of("core", "ingest", "scorer", "stream-processor", "sink", "research", "runtime", "web")) {
            try (var files = Files.walk(Path.of("..", module, "src/main/java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    if (!file.getParent().endsWith("sink/embedded")) {
                        Files.readAllLines(file).stream()
                                .filter(flag.asPredicate())
                                .forEach(line -> found.add(file.getFileName() + ": " + line.strip()));
                    }
                }
            }
        }
        assertThat(found).isEmpty();
    }

    @Test
    void theCommandsOfResearchStartNoThreads() {
        noClasses()
                .that()
                .resideInAnyPackage("..app.cli.research..", "..app.cli.detect..", "..app.cli.score..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.lang\\.Thread|java\\.util\\.concurrent\\.(?!Callable).*|.*\\$ParseResult")
                .check(CLASSES);
    }

    /** A cluster loads it with none of the other modules. */
    @Test
    void theSyncedFileSystemStandsAlone() {
        noClasses()
                .that()
                .haveNameMatching(".*\\.embedded\\.Synced.*")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("org\\.tidewatch\\.(?!runtime\\.embedded\\.Synced).*")
                .check(CLASSES);
    }

    @Test
    void coreKnowsNoEngine() {
        noClasses()
                .that()
                .resideInAPackage("org.tidewatch.core..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.kafka..", "org.apache.flink..", "java.sql..")
                .check(CLASSES);
    }

    @Test
    void onlyTheScorerSeesInference() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.tidewatch.scorer..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("ai.onnxruntime..", "ai.djl..")
                .check(CLASSES);
    }
}
