package org.tidewatch.runtime.pipeline;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.count.ArchiveSample;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.Progress;
import org.tidewatch.core.topic.WordRules;
import org.tidewatch.ingest.Intake;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Outlet;
import org.tidewatch.ingest.archive.Findings;
import org.tidewatch.ingest.authors.CohortSplit;
import org.tidewatch.runtime.Resources;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.provenance.InputFiles;
import org.tidewatch.runtime.provenance.Manifest;
import org.tidewatch.runtime.provenance.ManifestJson;
import org.tidewatch.runtime.provenance.ReplaySettings;
import org.tidewatch.runtime.themes.ReplayPosts;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.export.Results;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.stream.alerts.Judging;

/**
 * Counts archive files into a data set of their own. Run again after an interruption, it resumes.
 *
 * @param name null for one made from the first file and the time
 * @param speed how many times faster than real time its days appear; null for as fast as they can
 * @param sampleLife how long a sample of its posts is kept as evidence; null to keep none
 * @param liveSource the source of the recipe's plan that the posts count under, if that is a live run's; otherwise null
 */
public record Replay(
        @Nullable String name,
        ReplaySettings settings,
        Recipe recipe,
        InputFiles files,
        @Nullable Double speed,
        @Nullable Duration sampleLife,
        @Nullable String liveSource) {
    private static final int REPORT_EVERY = 500_000;
    private static final Duration SEALING_BEAT = Duration.ofMillis(250);

    public interface Observer {
        void rejected(Item.Reject reject);

        /** They may throw, to refuse the files. */
        default Findings findings() {
            return layout -> {};
        }

        void reading(long inputs);

        /** The files are read and the data set is in the store. */
        void counting(DataSet dataSet, boolean resumed);

        void progress(long done, long total);

        /** All posts are counted, and the days begin to appear at the chosen speed. */
        void playing(Duration remaining);
    }

    public record Result(
            DataSet dataSet,
            ReplayDays days,
            Manifest manifest,
            CohortSplit.@Nullable Attendance cohorts,
            MissingAuthors missingAuthors) {}

    public static Replay of(
            @Nullable String name,
            ReplaySettings settings,
            @Nullable ScorerSettings scoring,
            InputFiles files,
            @Nullable Double speed) {
        return new Replay(name, settings, Recipe.of(settings, scoring), files, speed, null, null);
    }

    public Replay keepingSample(@Nullable Duration life) {
        return new Replay(name, settings, recipe, files, speed, life, liveSource);
    }

    /** Each post keeps the language that it declares, and no language gets series, as in release 0.1.0. */
    public Replay withDeclaredLanguages() {
        return new Replay(name, settings, recipe.withDeclaredLanguages(), files, speed, sampleLife, liveSource);
    }

    public Replay findingThemes(boolean wanted) {
        return new Replay(name, settings, recipe.findingThemes(wanted), files, speed, sampleLife, liveSource);
    }

    public Replay withWordRules(WordRules rules) {
        return new Replay(name, settings, recipe.withWordRules(rules), files, speed, sampleLife, liveSource);
    }

    public Result run(Services services, Observer observer) {
        try (var claims = new Resources()) {
            return finish(services, count(services, observer, Manifest.FORMAT, true, claims));
        }
    }

    /** What {@link #run} gave for a data set that is finished. The files are read again, and nothing is counted. */
    public Result recall(Services services, DataSet dataSet, Observer observer) {
        var way = ReplayIntake.toNowhere(settings, recipe, services.folder().secret(StateFolder.PSEUDONYMS));
        var reader = new ReplayReader(settings);
        ReplayDays days = ingest(reader, way, observer);
        Manifest manifest = ManifestJson.parse(
                services.store().dataSets().manifestOf(dataSet.id()).orElseThrow());
        return new Result(dataSet, days, manifest, way.attendance(), reader.missingAuthors());
    }

    private Result finish(Services services, Result result) {
        var evidence = services.store().evidence();
        evidence.keepSample(result.dataSet().id(), Objects.requireNonNullElse(sampleLife, Duration.ZERO));
        services.store().dataSets().finish(result.dataSet().id(), ManifestJson.write(result.manifest()));
        evidence.expireSamples();
        DataSetCleanup.discardWork(services, result.dataSet());
        return result;
    }

    /** Keeps no data set. It is never marked as done, so after a failure it goes with the other abandoned ones. */
    public Manifest runAndDiscard(Services services, Observer observer, int manifestFormat) {
        return runAndDiscard(services, observer, manifestFormat, dataSet -> {});
    }

    /** The same, with a look at the counted data set before it goes. */
    public Manifest runAndDiscard(Services services, Observer observer, int manifestFormat, Consumer<DataSet> reader) {
        Result result;
        try (var claims = new Resources()) {
            result = count(services, observer, manifestFormat, false, claims);
            reader.accept(result.dataSet());
        }
        DataSetCleanup.discard(services, result.dataSet());
        return result.manifest();
    }

    private Result count(Services services, Observer observer, int manifestFormat, boolean checked, Resources claims) {
        CohortSplit cohorts = settings.cohorts() == null
                ? null
                : settings.cohorts()
                        .open(
                                services.folder().secret(StateFolder.PSEUDONYMS),
                                settings.reading().encoding());
        var hashing = files.startHashing();
        var names = new ReplayNames(this, services, claims);
        Optional<DataSet> interrupted = names.interrupted();
        DataSet dataSet = interrupted.orElseGet(names::newDataSet);
        boolean resumable = interrupted.isPresent();
        var reader = new ReplayReader(settings);
        ReplayDays days;
        List<Manifest.Input> inputs;
        ReplayIntake way;
        // The checks of its episodes read what is passed on for themes.
        Recipe feeding = recipe.findingThemes(recipe.themes() || (checked && recipe.scoring() != null));
        try (var pipeline = new Pipeline(services, dataSet, feeding).warmUp()) {
            Intake kafka = pipeline.open();
            // Kafka has a resumed replay's posts already. Its files are read again only for the summary.
            Intake intake = resumable ? pipeline.intakeTo(Outlet.NOWHERE) : kafka;
            way = new ReplayIntake(settings, recipe, intake, cohorts, liveSource);
            if (sampleLife != null) {
                intake.keepSample();
                pipeline.keepSample();
            }
            if (feeding.themes()) {
                intake.keepLinks();
            }
            if (!resumable) {
                intake.findRecurringIds();
            }
            days = ingest(reader, way, observer);
            // The job starts only now, when it can be told which posts it need not remember.
            pipeline.count(intake.recurringIds());
            dataSet = reader.labelled(dataSet);
            inputs = files.finishHashing(hashing);

            var dataSets = services.store().dataSets();
            DataSetCleanup.discardAbandoned(services);
            if (!resumable) {
                dataSets.create(dataSet, recipe.plan());
                dataSets.expect(dataSet.id(), intake.published() + sum(intake.withheld()), intake.withheld());
                resumable = true;
            }
            observer.counting(dataSet, interrupted.isPresent());
            long reached =
                    services.store().collection().countedUntil(dataSet.id()).orElse(Long.MIN_VALUE);
            sealAll(
                    pipeline,
                    kafka,
                    reached,
                    new CheckpointRequests(
                            interrupted.isPresent() && recipe.scoring() == null ? 0 : intake.published(),
                            System::nanoTime),
                    clockOf(days, intake, observer),
                    progress -> observer.progress(sum(progress.accounts()), intake.published()));
        } catch (RuntimeException e) {
            if (!resumable) {
                DataSetCleanup.discardWork(services, dataSet);
            }
            throw e;
        }
        services.store().evidence().thin(dataSet.id(), ArchiveSample.SIZE);
        readPosts(services, dataSet, checked);
        return new Result(
                dataSet,
                days,
                manifestOf(services.store(), dataSet, inputs, manifestFormat),
                way.attendance(),
                reader.missingAuthors());
    }

    /** Themes come first, since their alerts join the episodes. */
    private void readPosts(Services services, DataSet dataSet, boolean checked) {
        try (var posts = new ReplayPosts(services, dataSet, recipe.plan(), settings.falseAlarmsPerMonth())) {
            if (recipe.themes()) {
                posts.findThemes(sampleLife != null);
            }
            if (checked && sampleLife != null) {
                services.store().explanations().refresh(dataSet.id());
            }
            if (checked && (recipe.themes() || recipe.scoring() != null)) {
                posts.checkEpisodes();
            }
        }
    }

    private ReplayDays ingest(ReplayReader reader, ReplayIntake way, Observer observer) {
        var inputs = new AtomicLong();
        Consumer<Item> accept = item -> {
            if (item instanceof Item.Reject reject) {
                observer.rejected(reject);
            }
            way.accept(item);
            if (inputs.incrementAndGet() % REPORT_EVERY == 0) {
                observer.reading(inputs.get());
            }
        };
        files.list().forEach(file -> reader.read(file, accept, observer.findings()));
        ReplayDays days = reader.days();
        way.finish(days);
        return days;
    }

    /** Gives the time to move on to, from the time that the store has reached. */
    private LongUnaryOperator clockOf(ReplayDays days, Intake intake, Observer observer) {
        var steps = new SealingSteps(
                days.posts(),
                settings.calendar(),
                recipe.plan().versions().size(),
                intake.breadth(),
                intake.splits().size(),
                intake.languages().size(),
                settings.cohorts() != null);
        if (speed == null) {
            return steps::after;
        }
        var pace = new ReplayPace(
                speed, days, settings.calendar(), recipe.schedule(), System::nanoTime, observer::playing);
        return stored -> Math.min(steps.after(stored), pace.limit(stored));
    }

    /** Moves the clock on behind the posts, and at last to the end. */
    private void sealAll(
            Pipeline pipeline,
            Intake kafka,
            long reached,
            CheckpointRequests requests,
            LongUnaryOperator clock,
            Consumer<Progress> onProgress) {
        var stored = new AtomicLong(reached);
        CompletableFuture<Void> done = pipeline.deliver(
                speed == null ? Judging.AT_END : Judging.PACED,
                batch -> batch.progress().forEach(progress -> {
                    onProgress.accept(progress);
                    stored.accumulateAndGet(progress.clock(), Math::max);
                }));
        do {
            // The tick is repeated, since a job that restarts has lost its clock.
            long tick = clock.applyAsLong(stored.get());
            kafka.sealUntil(tick);
            Resources.pause(SEALING_BEAT, done);
            if (requests.isDue(pipeline.metrics(), speed == null ? tick : Progress.END, stored.get())) {
                pipeline.hurry();
            }
        } while (!done.isDone());
        Resources.await(done);
    }

    private Manifest manifestOf(Store store, DataSet dataSet, List<Manifest.Input> inputs, int format) {
        StoredDataSet stored = store.dataSets().find(dataSet.id()).orElseThrow();
        if (!Objects.equals(sum(stored.accounts()), stored.expectedInputs())) {
            throw new IllegalStateException("Read %d inputs, and can account for %d"
                    .formatted(stored.expectedInputs(), sum(stored.accounts())));
        }
        ScorerSettings scoring = recipe.scoring();
        Results results = format == 1 ? Results.withEveryZero(store, stored) : Results.of(store, stored);
        return new Manifest(
                format,
                Manifest.thisVersion(),
                dataSet.name(),
                dataSet.synthetic() ? true : null,
                Instant.now().truncatedTo(ChronoUnit.SECONDS),
                inputs,
                scoring == null ? null : Manifest.Model.of(recipe.plan(), scoring),
                recipe.plan().findsLanguages() ? recipe.plan().identifier() : null,
                recipe.plan().wordRules(),
                settings.places() == null ? null : recipe.plan().gazetteer(),
                settings,
                settings.sha256(),
                stored.accounts(),
                recipe.themes() ? results.withThemes(store, stored) : results);
    }

    private static long sum(Map<Outcome, Long> accounts) {
        return accounts.values().stream().mapToLong(Long::longValue).sum();
    }
}
