package org.tidewatch.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.app.cli.Ran;
import org.tidewatch.core.settings.ClusterSettings;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.core.table.OutcomeSeries;
import org.tidewatch.core.work.OutcomeRequest;
import org.tidewatch.core.work.PostFile;
import org.tidewatch.runtime.embedded.Installation;
import org.tidewatch.runtime.tables.OutcomeImport;
import org.tidewatch.sink.outcomes.Outcomes;

/** One replay of the example's posts, with what a researcher then takes from it and brings to it. */
@EnabledIfSystemProperty(named = "tidewatch.long", matches = "true", disabledReason = "Runs with -Plong")
class NotebookIT {
    private static final Path POSTS = Path.of("..", "examples", "posts.csv");

    @TempDir
    Path folder;

    @Test
    void anExportHasTheMeanOfThePostsScoresAndIsCorrectedByALabelledTable() throws IOException {
        Path state = folder.resolve("state");
        Path scores = folder.resolve("scores.csv");
        Ran.exits(0, "replay", POSTS, "--data", state);
        Ran.exits(0, "score", POSTS, "--out", scores, "--keep", "created_at,text");
        List<NamedCsvRecord> posts = rowsOf(Files.readString(scores));
        try (var held = new Installation(state, ClusterSettings.EMBEDDED, log -> {}).openStore()) {
            // The labels agree with the model, but for one in ten of the posts that it flags.
            var labels = new ArrayList<>(List.of("text\tpositive"));
            for (int i = 0; i < posts.size(); i++) {
                boolean positive =
                        posts.get(i).getField("counted.sentiment.positive").equals("1") && i % 10 != 0;
                labels.add(posts.get(i).getField("text") + "\t" + (positive ? 1 : 0));
            }
            Path few = Files.write(folder.resolve("few.tsv"), labels.subList(0, 30));
            assertThat(Ran.exits(1, "labels", "--add", few, "--data", state).err())
                    .contains("correct no signal");
            Path table = Files.write(folder.resolve("labels.tsv"), labels);
            assertThat(Ran.exits(0, "labels", "--add", table, "--data", state).out())
                    .contains("sentiment.positive: False alarms and misses are corrected", "drawn at random");

            List<NamedCsvRecord> days = rowsOf(Ran.exits(0, "export", "--signal", "sentiment.positive", "--data", state)
                    .out());
            assertThat(days)
                    .hasSizeGreaterThan(20)
                    .allSatisfy(day -> assertThat(number(day, "mean_score"))
                            .isCloseTo(meanOn(day.getField("date"), posts), within(1e-4)));
            assertThat(days.stream().filter(day -> number(day, "share") > 0.1 && number(day, "share") < 0.8))
                    .isNotEmpty()
                    .allSatisfy(day -> {
                        assertThat(number(day, "corrected_rate"))
                                .isLessThan(number(day, "share"))
                                .isBetween(number(day, "corrected_low"), number(day, "corrected_high"));
                        assertThat(day.getField("corrected_by")).isEqualTo("table 1");
                    });
            Ran.exits(0, "labels", "--delete", 1, "--data", state);
            assertThat(Ran.exits(0, "export", "--data", state).out()).doesNotContain("table 1");

            readsOutcomesOrSaysWhyNot(held.store().outcomes());
        }
    }

    private void readsOutcomesOrSaysWhyNot(Outcomes outcomes) throws IOException {
        String weeks = "week;calls\n2024-01-07;5\n2024-01-14;many\n2024-01-21;7\n2024-01-28;8\n2024-02-04;9\n";
        OutcomeRequest undated = request(weeks, null, false);
        OutcomeRequest ofWords = request("Dear all,\nhere are the calls.\n", null, false);
        assertThatThrownBy(() -> OutcomeImport.of(undated, outcomes)).hasMessageContaining("first or the last day");
        assertThatThrownBy(() -> OutcomeImport.of(ofWords, outcomes))
                .hasMessageStartingWith("calls.csv")
                .hasMessageNotContaining(folder.toString());

        OutcomeRequest first = request(weeks, "end", false);
        OutcomeRequest.Result result = OutcomeImport.of(first, outcomes);
        assertThat(result.notes()).anyMatch(note -> note.startsWith("calls.csv:3:") && note.contains("not a number"));
        assertThat(OutcomeImport.of(first, outcomes)).as("after a crash").isEqualTo(result);
        assertThat(outcomes.find(result.id()).orElseThrow().series().values())
                .hasSize(4)
                .first()
                .isEqualTo(new OutcomeSeries.Value(
                        LocalDate.of(2024, 1, 1), LocalDate.of(2024, 1, 7), new DatedSeries.Ratio(5, 1)));

        String days = "date,calls\n2024-01-01,1\n2024-01-02,2\n";
        OutcomeRequest again = request(days, null, false);
        assertThatThrownBy(() -> OutcomeImport.of(again, outcomes)).hasMessageContaining("already an outcome");
        assertThat(OutcomeImport.of(request(days, null, true), outcomes).id()).isEqualTo(result.id());
        assertThat(outcomes.list())
                .singleElement()
                .extracting(Outcomes.About::periods)
                .isEqualTo(2);
    }

    private OutcomeRequest request(String table, @Nullable String dated, boolean replace) throws IOException {
        Path upload = Files.writeString(Files.createTempFile(folder, null, ".csv"), table);
        var reading = new OutcomeRequest.Reading(null, null, null, Map.of(), null, null, null, dated, null);
        return new OutcomeRequest(
                "Calls", replace, new PostFile("calls.csv", upload.toString(), "upload"), reading, "ada");
    }

    private static double meanOn(String date, List<NamedCsvRecord> posts) {
        return posts.stream()
                .filter(post -> post.getField("created_at").startsWith(date)
                        && post.getField("repost").equals("0"))
                .filter(post -> !post.getField("sentiment.positive").isEmpty())
                .mapToDouble(post -> number(post, "sentiment.positive"))
                .average()
                .orElseThrow();
    }

    private static double number(NamedCsvRecord row, String column) {
        return Double.parseDouble(row.getField(column));
    }

    private static List<NamedCsvRecord> rowsOf(String csv) throws IOException {
        try (var reader = CsvReader.builder().ofNamedCsvRecord(csv)) {
            return reader.stream().toList();
        }
    }
}
