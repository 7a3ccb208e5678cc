package org.tidewatch.core.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.signal.Task;

class SettingsDocsTest extends SettingsFixture {
    private static final Path EXAMPLE = Path.of("../tidewatch.example.yaml");

    @Test
    void theDocsAndTheExampleNameEveryKey() throws IOException {
        String docs = Files.readString(Path.of("../docs/settings.md"));
        String example = Files.readString(EXAMPLE);

        assertThat(everyKey())
                .contains("zone", "reject_share", "suicide", "backfill", "security")
                .allSatisfy(key -> {
                    assertThat(docs).contains("`" + key + "`");
                    assertThat(example).containsPattern("(?m)^[ #]*" + key + ":");
                });
    }

    @Test
    void theExampleLoadsWithNoSecretAndShowsTheDefaults() {
        assertThat(SettingsFile.load(EXAMPLE, List.of(), Map.of()))
                .usingRecursiveComparison()
                .ignoringFields("topics")
                .isEqualTo(SettingsFile.load(null, List.of("bluesky"), Map.of()));
    }

    @Test
    void theExampleLoadsWithEveryKeyUncommented() throws IOException {
        Files.writeString(folder.resolve("push.token"), TOKEN);
        for (Task task : Task.values()) {
            Files.createDirectories(folder.resolve("models").resolve(task.id()));
        }

        Settings settings = load(Files.readString(EXAMPLE).replaceAll("(?m)^( *)# (?= *[a-z_.]+:)", "$1"));

        assertThat(settings.sources()).containsOnlyKeys("bluesky", "social", "x", "push", "kafka");
        assertThat(settings.models().choices()).containsOnlyKeys(Task.values());
    }

    /** A key that resembles none is answered with all that its section knows. */
    private List<String> everyKey() {
        var yaml = new StringBuilder("""
                qqqq:
                models: {qqqq: }
                retention: {qqqq: }
                cluster: {qqqq: , kafka: {qqqq: }, flink: {qqqq: }, postgres: {qqqq: }}
                alerts: {qqqq: }
                web: {qqqq: , oidc: {qqqq: , roles: {qqqq: }}}
                delivery:
                  qqqq:
                  recipients: {webhook: {qqqq: }, slack: {qqqq: }, teams: {qqqq: }, email: {qqqq: }}
                sources:
                """);
        SourceReader.TYPES.forEach(type -> yaml.append("  " + type + ": {qqqq: }\n"));
        return Pattern.compile("unknown key; use one of: (.*)")
                .matcher(refusalOf(yaml.toString()))
                .results()
                .flatMap(known -> Stream.of(known.group(1).split(", ")))
                .toList();
    }
}
