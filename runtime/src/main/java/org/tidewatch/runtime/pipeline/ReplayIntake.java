package org.tidewatch.runtime.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Plan;
import org.tidewatch.ingest.Intake;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Outlet;
import org.tidewatch.ingest.ParallelIntake;
import org.tidewatch.ingest.Pseudonyms;
import org.tidewatch.ingest.authors.CohortSplit;
import org.tidewatch.runtime.provenance.ReplaySettings;

/** The way of a replay's inputs up to Kafka, with every check of its split. Not thread-safe. */
public final class ReplayIntake {
    private final Intake intake;
    private final String source;
    private final ParallelIntake inputs;
    private final @Nullable CohortSplit cohorts;

    ReplayIntake(
            ReplaySettings settings,
            Recipe recipe,
            Intake intake,
            @Nullable CohortSplit cohorts,
            @Nullable String liveSource) {
        this.source = Objects.requireNonNullElse(liveSource, Plan.SOLE_SOURCE);
        this.intake = intake;
        this.inputs = new ParallelIntake(intake, source);
        this.cohorts = cohorts;
        // A live plan names its languages and its split itself.
        if (liveSource != null) {
            return;
        }
        if (settings.splitsSeries()) {
            intake.split();
        }
        // A language's row could give away the day of a cohort that is withheld.
        if (recipe.plan().findsLanguages() && cohorts == null) {
            intake.splitByLanguage();
        }
    }

    /** One that only checks, and sends nothing. The secret is that of the pseudonyms. */
    public static ReplayIntake toNowhere(ReplaySettings settings, Recipe recipe, String secret) {
        var pseudonyms = new Pseudonyms(secret.getBytes(UTF_8));
        return new ReplayIntake(
                settings,
                recipe,
                new Intake(Outlet.NOWHERE, pseudonyms, recipe.schedule(), recipe.plan()),
                settings.cohorts() == null
                        ? null
                        : settings.cohorts().open(secret, settings.reading().encoding()),
                null);
    }

    public void accept(Item item) {
        inputs.accept(cohorts == null ? item : cohorts.apply(item));
    }

    /** To be called after the last input. */
    public void finish(ReplayDays days) {
        inputs.finish();
        if (cohorts != null) {
            cohorts.requirePopulations();
        }
        intake.tick(Map.of(source, days.covered()));
    }

    CohortSplit.@Nullable Attendance attendance() {
        return cohorts == null ? null : cohorts.attendance();
    }
}
