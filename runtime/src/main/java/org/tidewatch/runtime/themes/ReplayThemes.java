package org.tidewatch.runtime.themes;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.tidewatch.core.coordination.CheckedPost;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.theme.EmbeddedPost;
import org.tidewatch.core.theme.ThemeDay;
import org.tidewatch.core.theme.ThemeHistory;
import org.tidewatch.core.theme.ThemePeriod;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.themes.ThemeWriter;

/**
 * Finds a replay's themes once its posts are counted. It takes one topic and one day at a time, the earliest day first. Run
 * again after an interruption, it begins afresh and stores the same.
 *
 * @param sampled whether the replay keeps a sample to be looked at. Only then are hours and queries added
 */
record ReplayThemes(Store store, String dataSetId, PassedPosts passed, boolean sampled) {
    private static final int DAYS_IN_A_WRITE = 50;

    void find(List<ThemeScope> scopes, Span days) throws IOException {
        Set<String> held = sampled ? store.themeEvidence().sampled(dataSetId) : Set.of();
        for (ThemeScope scope : scopes) {
            findIn(scope, days, held);
        }
    }

    private void findIn(ThemeScope scope, Span days, Set<String> held) throws IOException {
        UnaryOperator<Set<String>> returning = keys -> store.returningAuthors().among(dataSetId, keys);
        SeriesVersion version = scope.version();
        Map<LocalDate, Long> counted = scope.postsByDay(days);
        ThemeHistory history = ThemeHistory.EMPTY;
        List<CheckedPost> dayBefore = List.of();
        var unsaved = new ArrayList<ThemeWriter.Day>();
        for (LocalDate date : passed.dates(version)) {
            long ofDay = counted.getOrDefault(date, 0L);
            double share = scope.shareRead(ofDay);
            List<EmbeddedPost> posts = ofDay == 0 ? List.of() : passed.of(version, date, share);
            if (posts.isEmpty()) {
                continue;
            }
            var day = new ThemeDay(
                    ThemePeriod.day(date, version.calendar().zone()), posts, share * version.scoredShare(), history);
            history = day.history();
            ThemeWriter.Day found = sampled
                    ? scope.toStore(
                            day,
                            day.inFull(dayBefore, returning),
                            day.hours((hour, size) -> true),
                            day.members(held::contains))
                    : scope.toStore(day, day.inBrief(dayBefore, returning), List.of(), List.of());
            unsaved.add(found);
            dayBefore = day.sample();
            for (ThemeDay.Members members : day.membersOf(found.alerts())) {
                passed.keep(version, date, members);
            }
            if (unsaved.size() == DAYS_IN_A_WRITE) {
                store.themeWriter().save(dataSetId, unsaved);
                unsaved.clear();
            }
        }
        store.themeWriter().save(dataSetId, unsaved);
    }
}
