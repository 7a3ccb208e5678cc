package org.tidewatch.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.app.InventedSignal;
import org.tidewatch.core.Json;
import org.tidewatch.core.settings.SettingsFile;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.live.LastRecipe;
import org.tidewatch.runtime.pipeline.Recipe;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.SignalFile;

class SignalOptionTest {
    @TempDir
    static Path folder;

    private static Path signal;
    private static Path posts;

    @BeforeAll
    static void write() throws IOException {
        signal = Files.writeString(
                folder.resolve("soup.json"), SignalFile.text(InventedSignal.sameAs("soup", "Soup for lunch")));
        posts = Files.writeString(folder.resolve("posts.csv"), """
                text,label
                Soup for lunch,Same
                The library opens at nine,none
                Meeting moved to Friday,none
                What a lovely day,same
                """);
    }

    @Test
    void scoreAndEvaluateTakeIt() {
        assertThat(Ran.exits(0, "score", posts, "--signal", signal).out().lines())
                .allMatch(line -> line.contains("\"soup.same\":"))
                .map(line -> line.contains("\"soup.same\"]"))
                .containsExactly(true, false, false, false);
        assertThat(Ran.exits(0, "evaluate", posts, "--signal", signal).out())
                .contains("Task soup", "0.750")
                .doesNotContain("Calibration");
    }

    @Test
    void mistakesAreNamedBeforeAReplayStarts() {
        assertThat(replay(1, "--signal", signal)).contains("Two signals have the name soup");
        assertThat(replay(1, "--signal", posts)).contains("posts.csv", "broken JSON");
        assertThat(replay(1, "--manifest", signal)).contains("would overwrite");
        assertThat(replay(2, "--no-scoring")).contains("does not go with");
        assertThat(replay(2, "--signal-topic", "soup=lunch")).contains("there is no topic 'lunch'");
        assertThat(replay(2, "--signal-topic", "stew=all")).contains("has the name 'stew'");
    }

    @Test
    void serveSendsNoVisitorsTextToAChatModel() {
        String chat = "src/test/resources/org/tidewatch/app/saved-signals/0.1.0/chat.json";

        assertThat(Ran.exits(2, "serve", "--signal", chat, "--data", folder.resolve("served"))
                        .err())
                .contains("chat.json asks a chat model");
    }

    @Test
    void theSettingsLimitItToATopicAndRecipientsMayNameIt() throws IOException {
        Recipe recipe = recipeFor("soup");

        assertThat(recipe.scoring().signals()).map(CustomSignal::query).containsExactly("lunch*");
        assertThat(recipe.withTopics(Map.of()).plan().custom())
                .map(CustomTask::name)
                .containsExactly("soup");
        assertThatThrownBy(() -> recipeFor("soup.sane")).hasMessageContainingAll("team", "'soup.sane'", "soup.same");
    }

    @Test
    void oneThatNoLongerFitsStopsARunButNoErasure() throws IOException {
        Recipe recipe = recipeFor("soup");
        String saved = Json.text(
                new LastRecipe(recipe.plan(), "PT1H", "PT1H", "PT1H", recipe.scoring(), recipe.detector(), false));
        Path moved = Files.writeString(folder.resolve("moved.json"), withEncoderGone(Files.readString(signal)));

        assertThat(Ran.exits(1, "score", posts, "--signal", moved).err()).contains("signal soup", "/gone/encoder/");
        try (var state = StateFolder.open(folder.resolve("erasing"))) {
            Files.writeString(state.resolve("live.json"), saved);
            assertThat(LastRecipe.idleRun(state, notice -> {}).recipe().plan()).isEqualTo(recipe.plan());
            Files.writeString(state.resolve("live.json"), withEncoderGone(saved));
            assertThat(LastRecipe.idleRun(state, notice -> {}).recipe().plan())
                    .isEqualTo(recipe.plan().scoredBy(recipe.plan().model(), List.of()));
        }
    }

    private static String withEncoderGone(String json) {
        return json.replace("\"" + ModelChoice.DEFAULT + "\"", "\"/gone/encoder/\"");
    }

    private static Recipe recipeFor(String awaited) throws IOException {
        Path file = Files.writeString(folder.resolve("tidewatch.yaml"), """
                topics: {lunch: lunch*}
                signals: [{file: soup.json, topic: lunch}]
                delivery:
                  recipients:
                    team: {type: slack, url: {env: HOOK}, signals: [%s]}
                """.formatted(awaited));
        return Recipe.of(
                SettingsFile.load(file, List.of("bluesky"), Map.of("HOOK", "http://127.0.0.1/unused")), notice -> {});
    }

    private static String replay(int status, Object... more) {
        Stream<Object> usual = Stream.of("replay", posts, "--data", folder.resolve("state"), "--signal", signal);
        return Ran.exits(status, Stream.concat(usual, Stream.of(more)).toArray())
                .err();
    }
}
