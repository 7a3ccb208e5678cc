package org.tidewatch.runtime.live;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.AtomicFile;
import org.tidewatch.core.Json;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.series.Plan;
import org.tidewatch.ingest.live.CollectionClock;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.pipeline.Recipe;
import org.tidewatch.scorer.ScorerSettings;

/** How the live data set was last run, so that {@code erase} can run it the same way with no settings file. */
public record LastRecipe(
        Plan plan,
        String lateness,
        String textLife,
        String labellingTime,
        @Nullable ScorerSettings scoring,
        SpikeDetector detector,
        boolean record) {
    private static final String FILE = "live.json";

    static void save(StateFolder folder, Recipe recipe, boolean record) {
        AtomicFile.writeDurably(
                folder.resolve(FILE),
                Json.write(new LastRecipe(
                        recipe.plan(),
                        recipe.schedule().lateness().toString(),
                        recipe.schedule().textLife().toString(),
                        recipe.schedule().labellingTime().toString(),
                        recipe.scoring(),
                        recipe.detector(),
                        record)));
    }

    /** Empty if no live run has used the folder. */
    public static Optional<ScorerSettings> scoringIn(Path folder) {
        try {
            return Optional.ofNullable(Json.read(Files.readAllBytes(folder.resolve(FILE)), LastRecipe.class).scoring);
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new TidewatchException("Cannot read " + folder.resolve(FILE) + ": " + e, e);
        }
    }

    /** A run that collects nothing, and only works off the backlog and the requests to erase. */
    public static LiveSpec idleRun(StateFolder folder, Consumer<String> notices) {
        try {
            LastRecipe last = Json.read(Files.readAllBytes(folder.resolve(FILE)), LastRecipe.class);
            var schedule = new Schedule(
                    Duration.parse(last.lateness), Duration.parse(last.textLife), Duration.parse(last.labellingTime));
            // The user may have turned themes off, and a run with them will catch up.
            Recipe recipe = last.recipeWith(schedule, notices).findingThemes(false);
            return new LiveSpec(
                    recipe,
                    Map.of(),
                    null,
                    ChronoUnit.FOREVER.getDuration(),
                    1,
                    last.record,
                    CollectionClock.system(),
                    LiveSpec.USUAL_UPKEEP,
                    notice -> {},
                    null);
        } catch (IOException e) {
            throw new TidewatchException("Cannot read " + folder.resolve(FILE) + ": " + e, e);
        }
    }

    /** A signal file may no longer fit the model, or lack its chat server, and erasure must not wait for that. */
    private Recipe recipeWith(Schedule schedule, Consumer<String> notices) {
        try {
            return new Recipe(plan, schedule, scoring, detector).withPresentModel();
        } catch (TidewatchException e) {
            if (scoring == null || scoring.signals().isEmpty()) {
                throw e;
            }
            notices.accept(e.getMessage() + "\nErasing goes on. Any backlog is counted without the signal files.");
            return new Recipe(plan, schedule, scoring.withSignals(List.of()), detector).withPresentModel();
        }
    }
}
