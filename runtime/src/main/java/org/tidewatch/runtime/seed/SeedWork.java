package org.tidewatch.runtime.seed;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.Digests;
import org.tidewatch.core.SettingFault;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.seed.Seed;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Period;
import org.tidewatch.core.work.PostFile;
import org.tidewatch.core.work.ReplayChoices;
import org.tidewatch.core.work.SeedRequest;
import org.tidewatch.core.work.WorkQueue;
import org.tidewatch.ingest.archive.Findings;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.live.LastRecipe;
import org.tidewatch.runtime.pipeline.Recipe;
import org.tidewatch.runtime.pipeline.Replay;
import org.tidewatch.runtime.pipeline.ReplayDays;
import org.tidewatch.runtime.provenance.InputFile;
import org.tidewatch.runtime.provenance.InputFiles;
import org.tidewatch.runtime.provenance.Manifest;
import org.tidewatch.runtime.replay.Choices;
import org.tidewatch.runtime.replay.ReplayReport;
import org.tidewatch.runtime.work.WorkContext;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.series.Seeds;

/**
 * Carries out a {@link SeedRequest}. The files are replayed with the live plan, and the rows are then copied. Copying
 * them again changes nothing, so after a crash the work is simply done again.
 */
public final class SeedWork {
    /** Detection looks no further back. */
    private static final int MOST_DAYS = 364;

    private SeedWork() {}

    public static Seed run(SeedRequest request, WorkContext context) {
        Services services = context.services();
        Seeds seeds = services.store().seeds();
        Plan plan = livePlan(services.store());
        String source = sourceOf(request, plan);
        var files = new InputFiles(request.files());
        var seed = new Seed(
                idOf(source, files, request), source, PostFile.titleOf(request.files()), Seed.State.COUNTING, null, "");
        try (var claims = new Resources()) {
            if (!services.claim("seed " + source, claims)) {
                throw new TidewatchException("The source " + source + " is being seeded already.");
            }
            Seed standing = seeds.of(DataSet.LIVE.id()).stream()
                    .filter(known -> known.source().equals(source) && known.stands())
                    .findFirst()
                    .orElse(null);
            if (standing != null && standing.id().equals(seed.id())) {
                return standing;
            } else if (standing != null) {
                throw new TidewatchException("A source is seeded once. " + standing.inWords());
            }
            seeds.save(DataSet.LIVE.id(), seed);
            try {
                count(request, files, seed, plan, context);
            } catch (TidewatchException e) {
                if (seeds.of(DataSet.LIVE.id()).contains(seed)
                        && !Thread.currentThread().isInterrupted()) {
                    seeds.save(DataSet.LIVE.id(), seed.with(Seed.State.FAILED, String.valueOf(e.getMessage())));
                }
                throw e;
            }
            return seeds.of(DataSet.LIVE.id()).stream()
                    .filter(known -> known.id().equals(seed.id()))
                    .findFirst()
                    .orElseThrow();
        }
    }

    /** Asks for the history that a run's settings name, unless the source has it, has refused it or is waiting for it. */
    public static void request(String source, List<Path> files, Store store, WorkQueue queue) {
        var request = new SeedRequest(source, files.stream().map(PostFile::at).toList(), ReplayChoices.Reading.USUAL);
        String id = idOf(source, new InputFiles(request.files()), request);
        boolean settled = store.seeds().of(DataSet.LIVE.id()).stream()
                .filter(seed -> seed.source().equals(source))
                .anyMatch(seed -> seed.stands()
                        || (seed.state() == Seed.State.REFUSED && seed.id().equals(id)));
        if (!settled
                && queue.list().stream()
                        .noneMatch(
                                work -> !work.state().hasEnded() && work.title().equals(request.title()))) {
            queue.submit(request, "the settings");
        }
    }

    private static void count(SeedRequest request, InputFiles files, Seed seed, Plan plan, WorkContext context) {
        Services services = context.services();
        services.startEngines();
        ZoneId zone = ZoneId.of(plan.zone());
        long now = services.store()
                .collection()
                .clocksOf(DataSet.LIVE.id())
                .orElseThrow(SeedWork::noLiveData)
                .collected();
        LocalDate today = new Calendar(zone).dateOf(now);
        var choices = new ReplayChoices(
                plan.topics(),
                zone,
                new Period(today.minusDays(MOST_DAYS), today),
                true,
                request.reading(),
                null,
                Method.ADAPTIVE,
                SpikeDetector.DEFAULT_FALSE_ALARMS,
                plan.placeSettings(),
                plan.sample());
        Recipe recipe = recipeOf(plan, context);
        var replay = new Replay(null, Choices.settingsOf(choices), recipe, files, null, null, seed.source());
        var report = new ReplayReport(context, List.of()) {
            @Override
            public Findings findings() {
                return new SameSource(seed.source(), plan);
            }
        };
        var copy = new SeedCopy(
                services, recipe.plan(), seed, now, replay.settings().splitsSeries());
        try {
            replay.runAndDiscard(services, report, Manifest.FORMAT, copy::from);
        } catch (ReplayDays.OutsidePeriod e) {
            throw new TidewatchException("No post is from the last year. " + e.dates(), e);
        }
    }

    /** The live one, less the signals that are slow or were made in the dashboard. Those warm up by themselves. */
    private static Recipe recipeOf(Plan plan, WorkContext context) {
        ScorerSettings scoring = LastRecipe.scoringIn(
                        context.services().folder().root())
                .map(live -> live.withoutSlowSignals().withThreads(Math.min(live.threads(), context.cores())))
                .orElse(null);
        Scorers.Identity scorer = scoring == null ? null : Scorers.identify(scoring);
        if (!plan.model().equals(scorer == null ? Scorer.OFF.fingerprint() : scorer.fingerprint())) {
            throw new TidewatchException(
                    "The live data was scored with another model. Start the monitor with this release, and seed it then.");
        }
        return new Recipe(
                        plan.scoredBy(plan.model(), scorer == null ? List.of() : scorer.customTasks()),
                        Schedule.DEFAULT,
                        scoring,
                        SpikeDetector.defaults(plan.zone()))
                .findingThemes(false);
    }

    private static Plan livePlan(Store store) {
        return store.dataSets().plansOf(DataSet.LIVE.id()).stream()
                .reduce((earlier, later) -> later)
                .orElseThrow(SeedWork::noLiveData);
    }

    private static TidewatchException noLiveData() {
        return new TidewatchException("There is no live data to seed. Start the monitor first.");
    }

    private static String sourceOf(SeedRequest request, Plan plan) {
        Set<String> sources = plan.sources().keySet();
        String source = request.source() == null && sources.size() == 1
                ? sources.iterator().next()
                : request.source();
        if (source == null || !sources.contains(source)) {
            throw new SettingFault(
                    SeedRequest.SOURCE,
                    SeedRequest.SOURCE + " must be one of the live sources: " + String.join(", ", sources) + ".");
        }
        return source;
    }

    private static String idOf(String source, InputFiles files, SeedRequest request) {
        return Digests.shortId(
                source,
                files.list().stream().map(InputFile::stamp).toList().toString(),
                new TreeMap<>(request.reading().columns()).toString());
    }
}
