package org.tidewatch.runtime.provenance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.ModelUsage;
import org.tidewatch.core.signal.Task;
import org.tidewatch.core.time.Period;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.scorer.Device;
import org.tidewatch.scorer.Precision;
import org.tidewatch.sink.export.Results;

class ManifestTest {
    private static final ReplaySettings SETTINGS = new ReplaySettings(
            Map.of("rain", "rain OR flood*"),
            new Period(LocalDate.of(2024, 3, 1), null),
            true,
            new ReadOptions(
                            Map.of(Field.TEXT, "Body"),
                            ReadOptions.DateOrder.DMY,
                            ZoneId.of("Europe/Vienna"),
                            null,
                            true)
                    .withEncoding(Charset.forName("cp1252")),
            Method.EARS_C2,
            0.5,
            null,
            null,
            null);
    private static final Manifest RECORDED = new Manifest(
            Manifest.FORMAT,
            "1.0",
            "March",
            null,
            Instant.parse("2024-04-01T00:00:00Z"),
            List.of(new Manifest.Input("/old/a.csv", 1000, "aaaa"), new Manifest.Input("/old/b.csv", 20, "bbbb")),
            new Manifest.Model(
                    "model-1",
                    Map.of(
                            Task.EMOTION,
                            List.of(ModelChoice.of("/models/e")
                                    .withQuery("flood")
                                    .withUsage(ModelUsage.USUAL.withThreshold("fear", 0.3f)))),
                    Precision.FP32,
                    Device.CPU,
                    List.of(),
                    Map.of()),
            "1-abc",
            "2",
            null,
            SETTINGS,
            SETTINGS.sha256(),
            Map.of(Outcome.COUNTED, 77L),
            new Results("all", Map.of("rain", Map.of("posts", 55L)), Map.of("2024-03", "march"), 3, "three", null));
    private static final String JSON = ManifestJson.write(RECORDED);

    @TempDir
    private Path folder;

    @Test
    void survivesBeingWritten() {
        assertThat(ManifestJson.parse(JSON)).isEqualTo(RECORDED);
        assertThat(ManifestJson.parse(JSON).settings().sha256()).isEqualTo(RECORDED.settingsSha256());
        assertThat(JSON)
                .contains(
                        "\"from\" : \"2024-03-01\"",
                        "\"date_order\" : \"dmy\"",
                        "\"counted\" : 77",
                        "\"encoding\" : \"windows-1252\"");
    }

    @Test
    void movedFilesAndAnotherVersionAreNoDifference() {
        assertThat(differences(JSON.replace("/old/a.csv", "/new/renamed.csv").replace("1.0", "1.1")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            aaaa    | cccc    | input /old/a.csv: was 1,000 bytes with SHA-256 aaaa, is 1,000 bytes with SHA-256 cccc
            model-1 | model-2 | model: was model-1, is model-2
            : 77    | : 78    | inputs with the outcome 'counted': was 77, is 78
            : 55    | : 54    | count of posts in 'rain': was 55, is 54
            "march" | "other" | series: figures differ in 2024-03
            "three" | "other" | alerts: there are as many, with other days or figures
            "all"   | "other" | digest of the results: was all, is other
            """)
    void namesJustWhatDiffers(String was, String is, String difference) {
        assertThat(differences(JSON.replace(was, is))).containsExactly(difference);
    }

    @Test
    void namesAFileThatIsMissingAndOneThatIsNew() {
        assertThat(differences(JSON.replace("b.csv", "c.csv").replace("bbbb", "cccc")))
                .containsExactly(
                        "input /old/b.csv: is missing; it was 20 bytes with SHA-256 bbbb",
                        "input /old/c.csv: is not in the manifest");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "format" : 2  | "format" : 3 | has format 3, from Tidewatch 1.0
            "tidewatch"   | "text"       | is not a manifest
            "name" :      | name         | not valid JSON
            "covered"     | "shaded"     | does not know: shaded
            Europe/Vienna | Mars/Olympus | Mars/Olympus
            OR flood*     | OR (flood    | never closed
            "1.0"         | null         | tidewatch is missing
            """)
    void aBadFileIsRefusedWithItsCause(String was, String is, String cause) throws IOException {
        Path file = Files.writeString(folder.resolve("m.json"), JSON.replace(was, is));

        assertThatThrownBy(() -> ManifestJson.read(file))
                .isInstanceOf(TidewatchException.class)
                .hasMessageContainingAll("m.json", cause);
    }

    @Test
    void aFileThatChangesWhileItIsReadGetsNoHash() throws IOException {
        Path still = Files.writeString(folder.resolve("still.csv"), "abc");
        Path growing = Files.writeString(folder.resolve("growing.csv"), "abc");
        try (var files = InputFiles.open(List.of(still, growing, folder.resolve("./still.csv")), folder)) {
            var hashing = files.startHashing();
            hashing.join();
            Files.writeString(growing, "abcd");

            String ofAbc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
            assertThat(files.finishHashing(hashing))
                    .containsExactly(
                            new Manifest.Input(still.toString(), 3, ofAbc),
                            new Manifest.Input(growing.toString(), 3, null),
                            new Manifest.Input(still.toString(), 3, ofAbc));
        }
    }

    private static List<String> differences(String now) {
        return Differences.between(RECORDED, ManifestJson.parse(now));
    }
}
