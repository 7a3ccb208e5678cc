package org.tidewatch.runtime.themes;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.explain.Explanation.Peak;
import org.tidewatch.core.time.Span;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.series.StoredDataSet;

/**
 * Checks the episodes of a scored replay for copies and coordination, where its sample cannot: it keeps none, or too little
 * of a long archive. The posts come from the themes topic, so they depend on neither the archive's length nor its order.
 */
public record ReplayChecks(Services services, DataSet dataSet) {
    /** A peak is compared with the days just before its episode. */
    private static final int DAYS_BEFORE = 2;

    public void run() {
        Store store = services.store();
        StoredDataSet stored = store.dataSets().find(dataSet.id()).orElseThrow();
        Span days = stored.days();
        if (days == null) {
            return;
        }
        var standing = EnumSet.of(Episode.State.OPEN, Episode.State.CLOSED);
        List<Episode> due =
                store.episodes().latest(dataSet.id(), stored.topics(), standing, days, Integer.MAX_VALUE).stream()
                        .filter(this::isDue)
                        .toList();
        if (due.isEmpty()) {
            return;
        }
        Set<LocalDate> dates = due.stream().flatMap(ReplayChecks::datesOf).collect(Collectors.toSet());
        try (var spool = new DaySpool(services.folder().scratch())) {
            ThemesTopic.copy(services, dataSet, dates::contains, spool);
            Set<LocalDate> held = Set.copyOf(spool.dates());
            for (Episode episode : due) {
                var posts = new SpooledPosts(
                        spool,
                        datesOf(episode).filter(held::contains).toList(),
                        keys -> store.returningAuthors().among(dataSet.id(), keys));
                store.explanations().renewFrom(episode, posts);
            }
        } catch (IOException | UncheckedIOException e) {
            throw new TidewatchException(
                    "Cannot sort the posts of alerts in " + services.folder().scratch() + ": " + e, e);
        }
    }

    private boolean isDue(Episode episode) {
        return SpooledPosts.canSelect(Peak.subjectOf(episode))
                && services.store()
                        .explanations()
                        .basisOf(episode)
                        .filter(basis -> 2L * basis.read() >= Math.min(basis.posts(), SpooledPosts.MOST))
                        .isEmpty();
    }

    private static Stream<LocalDate> datesOf(Episode episode) {
        LocalDate first = episode.alerts().get(0).date();
        return Stream.concat(
                first.minusDays(DAYS_BEFORE).datesUntil(first),
                Stream.of(Peak.subjectOf(episode).date()));
    }
}
