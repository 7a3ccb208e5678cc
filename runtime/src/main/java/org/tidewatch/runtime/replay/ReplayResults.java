package org.tidewatch.runtime.replay;

import java.util.List;
import org.tidewatch.core.place.Located;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.core.work.ReplayResult;
import org.tidewatch.runtime.pipeline.MissingAuthors;
import org.tidewatch.runtime.pipeline.Replay;
import org.tidewatch.runtime.pipeline.ReplayDays;
import org.tidewatch.runtime.pipeline.WarmUp;
import org.tidewatch.runtime.provenance.Manifest;
import org.tidewatch.runtime.provenance.ReplaySettings;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.series.StoredRow;

/** Gathers the closing account of a replay from the store. */
public final class ReplayResults {
    private ReplayResults() {}

    static ReplayResult of(Store store, Replay.Result result, List<String> rejects) {
        Manifest manifest = result.manifest();
        String id = result.dataSet().id();
        var cohorts = result.cohorts();
        return new ReplayResult(
                result.dataSet(),
                manifest.accounts(),
                rejects,
                authorlessOf(result.missingAuthors()),
                daysOf(result.days(), manifest.settings()),
                manifest.model() == null ? null : unscoredOf(store, result),
                manifest.settings().sample() == null ? null : drawnIn(daysIn(Slice.ALL, store, result)),
                store.languages().withSeries(id),
                manifest.gazetteer() == null || cohorts != null ? null : placedOf(store, result),
                alertsOf(store, id),
                manifest.results().themesSha256() == null
                        ? null
                        : store.themes().countsOf(id),
                cohorts == null ? null : new ReplayResult.Cohorts(cohorts.listed(), cohorts.absent()),
                manifest.inputs().stream()
                        .filter(input -> input.sha256() == null)
                        .map(Manifest.Input::name)
                        .toList());
    }

    public static ReplayResult.AlertCounts alertsOf(Store store, String dataSetId) {
        long inLanguages = store.alerts().countInLanguages(dataSetId, Grain.DAY);
        long inPlaces = store.alerts().countInPlaces(dataSetId);
        return new ReplayResult.AlertCounts(
                store.alerts().count(dataSetId, Grain.DAY) - inLanguages - inPlaces,
                inLanguages,
                inPlaces,
                store.alerts().count(dataSetId, Grain.HOUR),
                store.episodes().count(dataSetId),
                store.episodes().counts(dataSetId),
                WarmUp.notesOn(store.baselines().warmingUp(dataSetId)));
    }

    static ReplayResult.Authorless authorlessOf(MissingAuthors missing) {
        return new ReplayResult.Authorless(missing.posts(), missing.total(), missing.files());
    }

    static ReplayResult.Days daysOf(ReplayDays days, ReplaySettings settings) {
        return new ReplayResult.Days(
                days.first(),
                days.last(),
                settings.reading().zone(),
                days.zero(),
                days.undeclared(),
                days.unrecorded(),
                days.concealed());
    }

    private static ReplayResult.Unscored unscoredOf(Store store, Replay.Result result) {
        List<StoredRow> days = daysIn(Slice.ALL, store, result);
        return new ReplayResult.Unscored(
                store.languages().unscoredIn(result.dataSet().id(), days),
                drawnIn(days).drawn());
    }

    private static ReplayResult.Drawn drawnIn(List<StoredRow> days) {
        long posts = postsIn(days);
        return new ReplayResult.Drawn(
                posts - days.stream().mapToLong(day -> day.row().leftOut()).sum(), posts);
    }

    private static ReplayResult.Placed placedOf(Store store, Replay.Result result) {
        return new ReplayResult.Placed(
                postsIn(daysIn(Slice.ALL, store, result)),
                postsIn(daysIn(Slice.ALL.with(Dimension.PLACE, Located.ANYWHERE), store, result)),
                postsIn(daysIn(Slice.ALL.with(Dimension.ORIGIN, Located.ANYWHERE), store, result)));
    }

    private static List<StoredRow> daysIn(Slice slice, Store store, Replay.Result result) {
        Calendar calendar = result.manifest().settings().calendar();
        var span = new Span(
                calendar.startOf(result.days().first()),
                calendar.startOf(result.days().last().plusDays(1)));
        return store.signals()
                .of(result.dataSet().id(), SeriesVersion.ALL_TOPIC, slice, Grain.DAY, span, List.of(Measures.POSTS));
    }

    private static long postsIn(List<StoredRow> days) {
        return days.stream()
                .mapToLong(day -> day.row().amountOf(Measures.POSTS).count())
                .sum();
    }
}
