package org.tidewatch.runtime.themes;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.coordination.CheckedPost;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.theme.EmbeddedPost;
import org.tidewatch.core.theme.ThemeDay;
import org.tidewatch.core.theme.ThemeHistory;
import org.tidewatch.core.theme.ThemePeriod;
import org.tidewatch.core.theme.ThemeRecords;
import org.tidewatch.core.time.Span;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.themes.ThemeWriter;

/**
 * Finds a replay's themes once its posts are counted. It sorts the records of the themes topic by day, and then takes one
 * topic and one day at a time, the earliest day first. Run again after an interruption, it begins afresh and stores the same.
 */
public final class ReplayThemes {
    private static final int DAYS_IN_A_WRITE = 50;

    private final Services services;
    private final Store store;
    private final DataSet dataSet;
    private final Plan plan;
    private final double falseAlarms;
    private final boolean sampled;

    /** Hours, queries and findings on coordination are added only if the replay is {@code sampled}, to be looked at. */
    public ReplayThemes(Services services, DataSet dataSet, Plan plan, double falseAlarms, boolean sampled) {
        this.services = services;
        this.store = services.store();
        this.dataSet = dataSet;
        this.plan = plan;
        this.falseAlarms = falseAlarms;
        this.sampled = sampled;
    }

    public void find() {
        Span days = store.dataSets().find(dataSet.id()).orElseThrow().days();
        if (days == null) {
            return;
        }
        try (var spool = new DaySpool(services.folder().scratch())) {
            ThemesTopic.copy(services, dataSet, date -> true, spool);
            Set<String> held = sampled ? store.themeEvidence().sampled(dataSet.id()) : Set.of();
            for (SeriesVersion version : plan.versions()) {
                findIn(new ThemeScope(store, dataSet.id(), List.of(plan), version, falseAlarms), days, spool, held);
            }
        } catch (IOException e) {
            throw new TidewatchException(
                    "Cannot sort the posts for themes in " + services.folder().scratch() + ": " + e, e);
        }
    }

    private void findIn(ThemeScope scope, Span days, DaySpool spool, Set<String> held) throws IOException {
        SeriesVersion version = scope.version();
        Map<LocalDate, Long> counted = scope.postsByDay(days);
        ThemeHistory history = ThemeHistory.EMPTY;
        List<CheckedPost> dayBefore = List.of();
        var unsaved = new ArrayList<ThemeWriter.Day>();
        for (LocalDate date : spool.dates()) {
            long ofDay = counted.getOrDefault(date, 0L);
            double share = scope.shareRead(ofDay);
            List<EmbeddedPost> posts = ofDay == 0 ? List.of() : postsOf(spool, date, version, share);
            if (posts.isEmpty()) {
                continue;
            }
            var day = new ThemeDay(
                    ThemePeriod.day(date, version.calendar().zone()), posts, share * version.scoredShare(), history);
            history = day.history();
            if (sampled) {
                unsaved.add(scope.toStore(
                        day,
                        day.inFull(dayBefore, keys -> store.returningAuthors().among(dataSet.id(), keys)),
                        day.hours((hour, size) -> true),
                        day.members(held::contains)));
                dayBefore = day.sample();
            } else {
                unsaved.add(scope.toStore(day, day.inBrief(), List.of(), List.of()));
            }
            if (unsaved.size() == DAYS_IN_A_WRITE) {
                store.themeWriter().save(dataSet.id(), unsaved);
                unsaved.clear();
            }
        }
        store.themeWriter().save(dataSet.id(), unsaved);
    }

    /** Those that stand after the day's last record. */
    static List<EmbeddedPost> postsOf(DaySpool spool, LocalDate date, SeriesVersion version, double share)
            throws IOException {
        var byId = new HashMap<String, EmbeddedPost>();
        String topic = version.id();
        spool.forEach(date, record -> {
            EmbeddedPost post = ThemeRecords.postOf(record, topic);
            if (post != null && (share == 1 || EmbeddedPost.drawOf(post.time(), post.text()) < share)) {
                byId.put(post.id(), post);
            } else {
                byId.remove(ThemeRecords.idOf(record));
            }
        });
        return List.copyOf(byId.values());
    }
}
