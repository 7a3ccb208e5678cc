package org.tidewatch.runtime.replay;

import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.language.LanguageTags;
import org.tidewatch.core.place.PlaceFinder;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.time.Period;
import org.tidewatch.core.work.InspectionRequest;
import org.tidewatch.core.work.InspectionResult;
import org.tidewatch.core.work.ReplayResult;
import org.tidewatch.core.work.WorkFailure;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Texts;
import org.tidewatch.ingest.Whereabouts;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.pipeline.Recipe;
import org.tidewatch.runtime.pipeline.ReplayDays;
import org.tidewatch.runtime.pipeline.ReplayIntake;
import org.tidewatch.runtime.pipeline.ReplayReader;
import org.tidewatch.runtime.provenance.InputFile;
import org.tidewatch.runtime.provenance.InputFiles;
import org.tidewatch.runtime.provenance.ReplaySettings;
import org.tidewatch.runtime.work.WorkContext;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;

/** Carries out an {@link InspectionRequest}. It needs no service, and so no queue either. */
public final class Inspection {
    private static final int HEAD = 1_000;

    /** Stops the reading of one file. */
    private static final class Enough extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final ReplaySettings settings;
    private final ReplayReader reader;
    private final @Nullable Predicate<Passage> scored;
    private final @Nullable ScorerSettings scoring;
    private final TimeTrial trial;
    private final Duration limit;
    private final long started;
    private final RejectSample rejects = new RejectSample(line -> {});
    private final FormatsSeen formats = new FormatsSeen();
    private final Map<Outcome, Long> inputs = new EnumMap<>(Outcome.class);
    private final LongSummaryStatistics times = new LongSummaryStatistics();
    private final Map<String, Long> languages = new HashMap<>();
    private final Map<String, Long> unscored = new HashMap<>();

    /** Null unless the series are split. The posts then take the way of a replay's, up to Kafka. */
    private @Nullable ReplayIntake intake;

    private final @Nullable PlaceFinder finder;
    private long posts;
    private long naming;
    private long withOrigin;
    private long inThisFile;
    private int whole;

    private Inspection(InspectionRequest request) {
        settings = Choices.settingsOf(request.choices());
        reader = new ReplayReader(settings);
        scoring = request.scoring() == null ? null : Choices.settingsOf(request.scoring(), Integer.MAX_VALUE);
        scored = scoring == null ? null : Scorers.reads(scoring);
        trial = new TimeTrial(settings);
        finder = settings.places() == null ? null : new PlaceFinder(settings.places());
        limit = request.limit();
        started = System.nanoTime();
    }

    public static InspectionResult run(InspectionRequest request, WorkContext context) {
        // Beside other work a trial would mislead, and would load a second model.
        return new Inspection(request)
                .inspect(request, context.services().folder().secret(StateFolder.PSEUDONYMS), false);
    }

    /** With an estimate of the time. The secret is that of the pseudonyms, which a file of cohorts must have been made with. */
    public static InspectionResult of(InspectionRequest request, String secret) {
        return new Inspection(request).inspect(request, secret, true);
    }

    private InspectionResult inspect(InspectionRequest request, String secret, boolean timed) {
        List<InputFile> files = new InputFiles(request.files()).list();
        ReplayResult.Days days = null;
        WorkFailure refusal = null;
        try {
            Recipe recipe = Recipe.of(settings, null);
            intake = settings.splitsSeries() ? ReplayIntake.toNowhere(settings, recipe, secret) : null;
            for (InputFile file : files) {
                if (inputs.isEmpty() || !isOutOfTime(limit.multipliedBy(2).plusSeconds(1))) {
                    read(file);
                }
            }
            if (whole == files.size()) {
                ReplayDays read = reader.days();
                if (intake != null) {
                    intake.finish(read);
                }
                days = ReplayResults.daysOf(read, settings);
            }
        } catch (TidewatchException e) {
            refusal = WorkFailure.of(e);
        }
        return new InspectionResult(
                formats.list(),
                formats.columnNames(),
                inputs,
                rejects.shown(),
                ReplayResults.authorlessOf(reader.missingAuthors()),
                languages,
                scored == null
                        ? null
                        : new ReplayResult.Unscored(
                                unscored, languages.values().stream().reduce(0L, Long::sum)),
                finder == null ? null : new ReplayResult.Placed(posts, naming, withOrigin),
                times.getCount() == 0
                        ? null
                        : new Period(
                                settings.calendar().dateOf(times.getMin()),
                                settings.calendar().dateOf(times.getMax())),
                days,
                files.size() - whole,
                timed && refusal == null ? trial.estimate(files, scoring) : null,
                refusal);
    }

    private void read(InputFile file) {
        inThisFile = 0;
        try {
            reader.read(file, this::note, formats.in(file, trial::opened));
            whole++;
            trial.closed(file, true);
        } catch (Enough expected) {
            trial.closed(file, false);
        }
    }

    private void note(Item item) {
        if (inThisFile > 0 && inThisFile % HEAD == 0 && isOutOfTime(limit)) {
            throw new Enough();
        }
        inThisFile++;
        if (intake != null) {
            intake.accept(item);
        }
        Outcome outcome = Outcome.NOTICE;
        if (item instanceof Item.RawPost post) {
            outcome = Texts.isPlaceholder(post.text()) ? Outcome.FILTERED : Outcome.COUNTED;
            times.accept(Objects.requireNonNull(post.time()).toEpochMilli());
            if (outcome == Outcome.COUNTED && !post.repost()) {
                Passage passage = Texts.passageOf(post.text(), post.language());
                noteLanguage(passage);
                notePlaces(passage, post.whereabouts());
            }
        } else if (item instanceof Item.Filtered) {
            outcome = Outcome.FILTERED;
        } else if (item instanceof Item.Reject reject) {
            outcome = Outcome.REJECTED;
            rejects.accept(reject);
        }
        inputs.merge(outcome, 1L, Long::sum);
    }

    private void notePlaces(Passage passage, Whereabouts whereabouts) {
        List<String> named = finder == null ? List.of() : finder.namedIn(passage.text(), passage.language());
        List<String> origin = finder == null ? List.of() : whereabouts.resolvedBy(finder, passage.language());
        posts++;
        naming += named.isEmpty() ? 0 : 1;
        withOrigin += origin.isEmpty() ? 0 : 1;
        trial.note(passage, named, origin);
    }

    private void noteLanguage(Passage passage) {
        if (scored != null) {
            String language = LanguageTags.orUndetermined(passage.text().isBlank() ? null : passage.language());
            languages.merge(language, 1L, Long::sum);
            if (!scored.test(passage)) {
                unscored.merge(language, 1L, Long::sum);
            }
        }
    }

    /** Only all of the posts can show whether a split would be refused. */
    private boolean isOutOfTime(Duration time) {
        return intake == null && System.nanoTime() - started >= time.toNanos();
    }
}
