package org.tidewatch.runtime.pipeline;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.KafkaAccess;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.delivery.DeliverySettings;
import org.tidewatch.core.delivery.Recipient;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.language.LanguageIdentifier;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.PlanLimits;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.settings.Settings;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.topic.Query;
import org.tidewatch.core.topic.QueryFault;
import org.tidewatch.core.topic.WordRules;
import org.tidewatch.ingest.push.FlatPosts;
import org.tidewatch.runtime.provenance.ReplaySettings;
import org.tidewatch.scorer.Device;
import org.tidewatch.scorer.DeviceChoice;
import org.tidewatch.scorer.ModelAccess;
import org.tidewatch.scorer.Precision;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;
import org.tidewatch.scorer.custom.CustomSignal;
import org.tidewatch.scorer.custom.SignalFile;
import org.tidewatch.sink.Store;
import org.tidewatch.stream.job.JobSpec;

/**
 * How a data set is counted and judged.
 *
 * @param scoring null to count posts without scoring them
 * @param themes whether themes are found
 */
public record Recipe(
        Plan plan, Schedule schedule, @Nullable ScorerSettings scoring, SpikeDetector detector, boolean themes) {

    public Recipe(Plan plan, Schedule schedule, @Nullable ScorerSettings scoring, SpikeDetector detector) {
        this(plan, schedule, scoring, detector, true);
    }
    /** For one whole source, with the defaults. */
    public static Recipe of(Map<String, String> topics, ZoneId zone, @Nullable ScorerSettings scoring) {
        return of(topics, zone, PlaceSettings.NONE, scoring);
    }

    public static Recipe of(
            Map<String, String> topics, ZoneId zone, PlaceSettings places, @Nullable ScorerSettings scoring) {
        return of(new Plan(topics, zone.getId(), "").findingPlaces(places).dividingByPlaces(), scoring);
    }

    public static Recipe of(ReplaySettings settings, @Nullable ScorerSettings scoring) {
        Plan plan = new Plan(settings.topics(), settings.reading().zone().getId(), "")
                .findingPlaces(settings.places())
                .sampling(settings.sample());
        // A place's row could give away the day of a cohort that is withheld.
        return of(settings.cohorts() == null ? plan.dividingByPlaces() : plan, scoring)
                .judgedBy(settings.detector())
                .findingThemes(false);
    }

    private static Recipe of(Plan draft, @Nullable ScorerSettings scoring) {
        return new Recipe(scoredBy(draft, scoring), Schedule.DEFAULT, scoring, SpikeDetector.defaults(draft.zone()));
    }

    public static Recipe of(Settings settings, Consumer<String> notices) {
        return of(settings, null, notices);
    }

    /** With the device that has scored the live data so far, which {@code auto} then keeps. */
    public static Recipe of(Settings settings, @Nullable Device earlier, Consumer<String> notices) {
        ScorerSettings scoring =
                Scorers.prepare(scoringOf(settings.models(), earlier, notices), ModelAccess.ofProcess(notices));
        requireKnownSignals(settings.delivery(), scoring);
        var sources = new TreeMap<String, Reach>();
        settings.sources().forEach((name, source) -> sources.put(name, source.reach()));
        var plan = new Plan(settings.topics(), settings.zone().getId(), "", sources, settings.languages())
                .findingPlaces(settings.places())
                .sampling(settings.models().sample())
                .dividingByPlaces();
        for (var source : settings.sources().entrySet()) {
            String field = source.getValue().splitBy();
            if (field != null) {
                FlatPosts.requireGroups(source.getKey(), field);
                plan = plan.dividing(source.getKey(), Dimension.SPLIT);
            }
        }
        return new Recipe(
                scoredBy(plan, scoring),
                scheduleOf(settings),
                scoring,
                new SpikeDetector(
                        settings.alerts().method(),
                        settings.alerts().falseAlarms(),
                        settings.zone().getId(),
                        true),
                settings.themes());
    }

    public static Schedule scheduleOf(Settings settings) {
        return new Schedule(
                settings.retention().lateness(),
                settings.retention().text(),
                settings.retention().labelling());
    }

    public static ScorerSettings scoringOf(Settings.Models models, Consumer<String> notices) {
        return scoringOf(models, null, notices);
    }

    private static ScorerSettings scoringOf(
            Settings.Models models, @Nullable Device earlier, Consumer<String> notices) {
        var precision = Precision.valueOf(models.precision().toUpperCase(Locale.ROOT));
        var device = DeviceChoice.valueOf(models.device().toUpperCase(Locale.ROOT));
        List<CustomSignal> signals = models.signals().stream()
                .map(choice -> SignalFile.read(choice.file()).limitedTo(choice.query()))
                .toList();
        var scoring = new ScorerSettings(
                models.choices(), precision, device.settle(precision, earlier, notices), models.threads(), signals);
        scoring.requireCountable();
        return scoring;
    }

    public Recipe judgedBy(SpikeDetector other) {
        return new Recipe(plan, schedule, scoring, other, themes);
    }

    public Recipe findingThemes(boolean wanted) {
        return new Recipe(plan, schedule, scoring, detector, wanted);
    }

    public JobSpec jobOf(DataSet dataSet, KafkaAccess kafka, boolean remote) {
        return new JobSpec(dataSet, kafka, plan, schedule, scoring, remote, themes);
    }

    /** For the live data set, whose earlier retentions still decide what they have sealed. */
    public Recipe scheduledIn(Store store) {
        return new Recipe(plan, store.schedules().adopt(DataSet.LIVE.id(), schedule), scoring, detector, themes);
    }

    public Recipe withTopics(Map<String, String> topics) {
        return with(plan.withTopics(topics));
    }

    /** Throws if the signal cannot be counted beside the others. */
    Recipe withSignal(CustomSignal signal) {
        if (scoring == null) {
            throw new TidewatchException("This run counts posts without scoring them.");
        }
        if (scoring.signals().stream().anyMatch(other -> other.name().equals(signal.name()))) {
            throw new TidewatchException("The run was started with a signal file of the same name.");
        }
        ScorerSettings more = scoring.withSignals(
                Stream.concat(scoring.signals().stream(), Stream.of(signal)).toList());
        more.requireCountable();
        // Only the new one is opened. A slow signal of the settings would be checked again otherwise.
        var tasks = new ArrayList<>(plan.custom());
        tasks.addAll(Scorers.identify(scoring.withSignals(List.of(signal))).customTasks());
        Plan wider = plan.scoredBy(plan.model(), tasks);
        PlanLimits.require(wider);
        return new Recipe(wider, schedule, more, detector, themes);
    }

    /** For a saved recipe, whose model, language identifier, word rules and gazetteer may have been upgraded since. */
    public Recipe withPresentModel() {
        return with(scoredBy(plan.findingPlaces(plan.placeSettings()), scoring));
    }

    /** Each post keeps the language that it declares, as in release 0.1.0. */
    public Recipe withDeclaredLanguages() {
        return with(plan.identifiedBy(""));
    }

    public Recipe withWordRules(WordRules rules) {
        return with(plan.withWordRules(rules));
    }

    private Recipe with(Plan other) {
        return new Recipe(other, schedule, scoring, detector, themes);
    }

    private static Plan scoredBy(Plan draft, @Nullable ScorerSettings scoring) {
        PlanLimits.require(draft);
        requirePlaces(draft);
        Plan plan = draft.identifiedBy(LanguageIdentifier.bundled().id()).withWordRules(WordRules.PRESENT);
        if (scoring == null) {
            return plan.scoredBy(Scorer.OFF.fingerprint(), List.of());
        }
        Scorers.Identity scorer = Scorers.identify(scoring);
        return plan.scoredBy(scorer.fingerprint(), scorer.customTasks());
    }

    /** A topic of a region that does not exist would be zero for ever. */
    public static void requirePlaces(Plan plan) {
        plan.topics().forEach((name, query) -> {
            try {
                Query.parse(query, plan.placeSettings());
            } catch (QueryFault fault) {
                throw new TidewatchException("In the topic '" + name + "', " + fault.reason() + ".", fault);
            }
        });
    }

    /** A recipient who waits for a misspelt signal would never hear of anything. */
    private static void requireKnownSignals(DeliverySettings delivery, ScorerSettings scoring) {
        List<String> custom = scoring.signals().stream()
                .flatMap(signal -> Stream.concat(Stream.of(signal.name()), signal.signals().stream()))
                .toList();
        for (Recipient recipient : delivery.recipients()) {
            for (String signal : recipient.signals()) {
                if (!Measures.isBuiltIn(signal) && !custom.contains(signal)) {
                    throw new TidewatchException(
                            "The recipient %s names the signal '%s', which is neither built in nor one of %s."
                                    .formatted(recipient.name(), signal, String.join(", ", custom)));
                }
            }
        }
    }
}
