package org.tidewatch.app.pipeline;

import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.KafkaAccess;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.settings.Settings;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.scorer.DeviceChoice;
import org.tidewatch.scorer.Precision;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;
import org.tidewatch.scorer.Surroundings;
import org.tidewatch.stream.job.JobSpec;

/**
 * How a data set is counted and judged.
 *
 * @param scoring null to count posts without scoring them
 */
public record Recipe(Plan plan, Schedule schedule, @Nullable ScorerSettings scoring, SpikeDetector detector) {
    /** For one whole source, with the defaults. */
    public static Recipe of(Map<String, String> topics, ZoneId zone, @Nullable ScorerSettings scoring) {
        return new Recipe(
                new Plan(topics, zone.getId(), fingerprintOf(scoring)),
                Schedule.DEFAULT,
                scoring,
                SpikeDetector.defaults(zone.getId()));
    }

    public static Recipe of(Settings settings) {
        ScorerSettings scoring =
                Scorers.prepare(scoringOf(settings.models()), Surroundings.ofProcess(System.err::println));
        var sources = new TreeMap<String, Reach>();
        settings.sources().forEach((name, source) -> sources.put(name, source.reach()));
        return new Recipe(
                new Plan(
                        settings.topics(),
                        settings.zone().getId(),
                        fingerprintOf(scoring),
                        sources,
                        settings.languages()),
                new Schedule(
                        settings.retention().lateness(),
                        settings.retention().text(),
                        settings.retention().labelling()),
                scoring,
                new SpikeDetector(
                        settings.alerts().method(),
                        settings.alerts().falseAlarms(),
                        settings.zone().getId()));
    }

    public static ScorerSettings scoringOf(Settings.Models models) {
        var precision = Precision.valueOf(models.precision().toUpperCase(Locale.ROOT));
        var device = DeviceChoice.valueOf(models.device().toUpperCase(Locale.ROOT));
        return new ScorerSettings(
                models.choices(), precision, device.settle(precision, System.err::println), models.threads());
    }

    public Recipe judgedBy(SpikeDetector other) {
        return new Recipe(plan, schedule, scoring, other);
    }

    public JobSpec jobOf(DataSet dataSet, KafkaAccess kafka, boolean linked, boolean remote) {
        return new JobSpec(dataSet, kafka, plan, schedule, scoring, linked, remote);
    }

    public Recipe withTopics(Map<String, String> topics) {
        return with(topics, plan.model());
    }

    /** For a saved recipe, whose model may have been upgraded since. */
    public Recipe withPresentModel() {
        return with(plan.topics(), fingerprintOf(scoring));
    }

    private Recipe with(Map<String, String> topics, String model) {
        return new Recipe(
                new Plan(topics, plan.zone(), model, plan.sources(), plan.languages()), schedule, scoring, detector);
    }

    private static String fingerprintOf(@Nullable ScorerSettings scoring) {
        return scoring == null ? Scorer.OFF.fingerprint() : Scorers.fingerprint(scoring);
    }
}
