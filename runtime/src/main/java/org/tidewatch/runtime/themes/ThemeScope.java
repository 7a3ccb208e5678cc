package org.tidewatch.runtime.themes;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.theme.EmbeddedPost;
import org.tidewatch.core.theme.FoundPeriod;
import org.tidewatch.core.theme.ThemeAlerts;
import org.tidewatch.core.theme.ThemeDay;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.series.StoredRow;
import org.tidewatch.sink.themes.ThemeEvidence;
import org.tidewatch.sink.themes.ThemeWriter;

/**
 * The posts within which themes are found: those of one topic, from every source together.
 *
 * @param plans all that the data set has had, the present one last
 * @param version the topic's present one
 * @param falseAlarms the data set's budget for a month
 */
record ThemeScope(Store store, String dataSetId, List<Plan> plans, SeriesVersion version, double falseAlarms) {

    /** A source that delivers only what matches the topics has no part in {@code all}. */
    List<String> sources() {
        return plan().sources().entrySet().stream()
                .filter(source ->
                        source.getValue() != Reach.TOPICS || !version.topic().equals(SeriesVersion.ALL_TOPIC))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** As the series have counted them. A day with none is left out. */
    NavigableMap<LocalDate, Long> postsByDay(Span span) {
        var posts = new TreeMap<LocalDate, Long>();
        for (Slice slice : slices()) {
            for (StoredRow stored :
                    store.signals().of(dataSetId, version.topic(), slice, Grain.DAY, span, List.of(Measures.POSTS))) {
                long count = stored.row().amountOf(Measures.POSTS).count();
                if (count > 0 && stored.version().query().equals(version.query())) {
                    posts.merge(version.calendar().dateOf(stored.row().bucket().start()), count, Long::sum);
                }
            }
        }
        return posts;
    }

    /** The part of a day's posts to read, of those that are offered: all of them, or those in the sample for scoring. */
    double shareRead(long posts) {
        return EmbeddedPost.shareRead(Math.round(posts * version.scoredShare()));
    }

    /** A new model or gazetteer makes a new version of a topic, whose themes go on. */
    ThemeEvidence.Scope inEvidence() {
        List<SeriesVersion> same = plans.stream()
                .flatMap(plan -> plan.versions().stream())
                .filter(other ->
                        other.topic().equals(version.topic()) && other.query().equals(version.query()))
                .filter(other -> other.scoredShare() == version.scoredShare())
                .distinct()
                .toList();
        return new ThemeEvidence.Scope(
                dataSetId,
                same.stream().map(SeriesVersion::id).toList(),
                same.stream()
                        .filter(other -> other.model().equals(version.model()))
                        .map(SeriesVersion::id)
                        .toList(),
                sources(),
                version.scoredShare() < 1);
    }

    ThemeWriter.Day toStore(ThemeDay day, FoundPeriod found, List<FoundPeriod> hours, List<ThemeDay.Members> members) {
        List<Slice> slices = slices();
        return new ThemeWriter.Day(
                version,
                slices.contains(Slice.ALL) ? Slice.ALL : slices.get(0),
                found,
                hours,
                day.alerts(ThemeAlerts.shareOf(falseAlarms, plan().versions().size())),
                members);
    }

    /** Together they hold each post once. */
    private List<Slice> slices() {
        return sources().stream()
                .map(source -> plan().slicesIn(source, List.of()).get(0))
                .distinct()
                .toList();
    }

    private Plan plan() {
        return plans.get(plans.size() - 1);
    }
}
