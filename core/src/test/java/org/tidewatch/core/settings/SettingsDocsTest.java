package org.tidewatch.core.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.signal.Task;

class SettingsDocsTest extends SettingsFixture {
    private static final Path PAGE = Path.of("../docs/settings.md");
    private static final Path EXAMPLE = Path.of("../tidewatch.example.yaml");

    @Test
    void theDocsAndTheExampleNameEveryKey() throws IOException {
        String docs = Files.readString(PAGE);
        String example = Files.readString(EXAMPLE);

        assertThat(everyKey())
                .contains("zone", "reject_share", "suicide", "backfill", "security")
                .allSatisfy(key -> {
                    assertThat(docs).contains("`" + key + "`");
                    assertThat(example).containsPattern("(?m)^[ #]*" + key + ":");
                });
    }

    /** Its single keys that hold a plain value, and that need no other key beside them. */
    @Test
    void writingOutADefaultOfThePageChangesNothing() throws IOException {
        var row = Pattern.compile("(?m)^\\| (?:`(retention|alerts)`: )?`(\\w+)` \\| `([^`]+)` \\|.*");
        var tables = Pattern.compile("(?ms)^\\| Key(?: of `(\\w+)`)? \\| Default.*?(?=\n\n)");
        List<String> lines = tables.matcher(Files.readString(PAGE))
                .results()
                .flatMap(table -> row.matcher(table.group()).results().map(cells -> {
                    String section = cells.group(1) != null ? cells.group(1) : table.group(1);
                    String entry = cells.group(2) + ": " + cells.group(3);
                    return section == null ? entry : section + ": {" + entry + "}";
                }))
                .toList();
        Settings defaults = load("", "bluesky");

        assertThat(lines)
                .contains("zone: UTC", "retention: {text: 3d}", "models: {precision: auto}", "web: {port: 8480}")
                .allSatisfy(yaml -> assertThat(load(yaml, "bluesky")).isEqualTo(defaults));
    }

    /** A sample may name files that are not there, so one unknown key is planted, which must be the only one. */
    @Test
    void theManualsSamplesUseOnlyKnownKeys() throws IOException {
        var blocks = new ArrayList<String>();
        try (var pages = Files.newDirectoryStream(PAGE.getParent(), "*.md")) {
            for (Path page : pages) {
                Pattern.compile("(?s)```yaml\n(.*?)```")
                        .matcher(Files.readString(page))
                        .results()
                        .forEach(block -> blocks.add(block.group(1)));
            }
        }

        assertThat(blocks)
                .isNotEmpty()
                .allSatisfy(
                        yaml -> assertThat(refusalOf(yaml + "qqqq:", "bluesky")).containsOnlyOnce("unknown key"));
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
        for (Task task : Task.PRIMARY) {
            Files.createDirectories(folder.resolve("models").resolve(task.id()));
        }

        Settings settings = load(Files.readString(EXAMPLE).replaceAll("(?m)^( *)# (?= *[\\p{L}_.-]+:)", "$1"));

        assertThat(settings.sources()).containsOnlyKeys("bluesky", "social", "x", "push", "kafka");
        assertThat(settings.models().choices()).containsOnlyKeys(Task.PRIMARY);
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
