package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Flink keeps only its public API from release to release. The manual lists every other use, with its reason. */
class FlinkApiUseTest {
    private static final Pattern ROW = Pattern.compile("(?m)^\\| `(\\w+)` \\| (.+) \\| \\S.* \\|$");
    private static final List<String> PUBLIC =
            List.of("org.apache.flink.annotation.Public", "org.apache.flink.annotation.PublicEvolving");

    @Test
    void theListHasEveryUseOfFlinksInternalsAndNoOther() throws IOException {
        Map<String, Set<String>> used = new TreeMap<>();
        for (JavaClass ours : ModuleDirectionTest.CLASSES) {
            ours.getDirectDependenciesFromSelf().stream()
                    .map(Dependency::getTargetClass)
                    .map(JavaClass::getBaseComponentType)
                    .filter(target -> target.getName().startsWith("org.apache.flink.") && !isPublic(target))
                    .forEach(target -> used.computeIfAbsent(outermost(ours), unused -> new TreeSet<>())
                            .add(outermost(target)));
        }

        Map<String, Set<String>> listed = new TreeMap<>();
        ROW.matcher(Files.readString(Path.of("../docs/flink.md")))
                .results()
                .forEach(row -> listed.put(
                        row.group(1), new TreeSet<>(List.of(row.group(2).split(", ")))));
        assertThat(used).isNotEmpty().isEqualTo(listed);
    }

    private static boolean isPublic(JavaClass type) {
        return PUBLIC.stream().anyMatch(type::isAnnotatedWith)
                || type.getEnclosingClass().filter(FlinkApiUseTest::isPublic).isPresent();
    }

    private static String outermost(JavaClass type) {
        return type.getName().replaceAll("^.*\\.|\\$.*$", "");
    }
}
