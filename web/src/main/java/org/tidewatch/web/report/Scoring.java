package org.tidewatch.web.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.report.Base;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.core.report.Sampled;
import org.tidewatch.core.report.ShareRules;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.SeriesStore;
import org.tidewatch.sink.series.StoredRow;
import org.tidewatch.web.catalog.NamedSeries;

/**
 * How many of a series' posts went unscored in some days.
 *
 * @param languages of the unscored posts, the most first. Some or all may be unknown
 * @param sound false if the signals leave out too many posts to speak for the series
 * @param sample null unless a sample left posts out, which are then not among {@code posts}
 */
record Scoring(
        LocalDate from,
        LocalDate to,
        long posts,
        long unscored,
        Map<String, Long> languages,
        boolean sound,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Sampled sample) {
    /** Higher than the share that is worth a mention: any open stream has pictures with no text, and rare languages. */
    private static final double UNSOUND_PERIOD = 0.2;

    private static final double UNSOUND_DAY = 0.5;
    private static final int RECENT_DAYS = 7;

    /**
     * Looks at the whole of a replay, at the last seven days up to now, and at each of those days from the latest. It
     * gives the first that is not sound, or else the first. Empty if no model was run on any post.
     */
    static Optional<Scoring> of(SeriesStore store, NamedSeries series, Span stored) {
        Calendar calendar = series.stored().calendar();
        long recently = calendar.startOf(calendar.dateOf(stored.to()).minusDays(RECENT_DAYS));
        boolean archive = series.stored().dataSet().kind() == DataSet.Kind.REPLAY;
        List<StoredRow> days =
                series.line(store, Grain.DAY, new Span(archive ? stored.from() : recently, stored.to())).stream()
                        .filter(day -> !day.version().model().equals(Scorer.OFF.fingerprint()))
                        .toList();
        List<StoredRow> recent = days.stream()
                .filter(day -> day.row().bucket().start() >= recently)
                .toList();
        var periods = new ArrayList<>(List.of(new Days(days, UNSOUND_PERIOD), new Days(recent, UNSOUND_PERIOD)));
        for (int i = recent.size() - 1; i >= 0; i--) {
            var day = new Days(List.of(recent.get(i)), UNSOUND_DAY);
            if (!ShareRules.isTooFew(day.base().posts())) {
                periods.add(day);
            }
        }
        periods.removeIf(period -> period.base().posts() == 0 && period.base().sample() == null);
        return periods.stream()
                .filter(period -> !period.isSound())
                .findFirst()
                .or(() -> periods.stream().findFirst())
                .map(period ->
                        period.scoring(calendar, store.languages().unscoredIn(series.dataSetId(), period.rows())));
    }

    private record Days(List<StoredRow> rows, double unsoundFrom) {
        Base base() {
            return rows.stream()
                    .map(day -> Base.of(day.version(), day.row(), Measures.POSTS))
                    .reduce(new Base(0, 0L, 0, 0), Base::plus);
        }

        boolean isSound() {
            Base base = base();
            return base.unscored() == 0 || base.unscored() < unsoundFrom * base.posts();
        }

        Scoring scoring(Calendar calendar, Map<String, Long> languages) {
            Base base = base();
            var named = new LinkedHashMap<>(languages);
            // A rare language could point to one writer.
            named.values().removeIf(posts -> posts < Disclosure.LEAST);
            return new Scoring(
                    calendar.dateOf(rows.get(0).row().bucket().start()),
                    calendar.dateOf(rows.get(rows.size() - 1).row().bucket().start()),
                    base.posts(),
                    base.unscored(),
                    named,
                    isSound(),
                    base.sample());
        }
    }
}
