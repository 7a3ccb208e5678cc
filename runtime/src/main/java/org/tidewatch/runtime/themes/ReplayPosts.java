package org.tidewatch.runtime.themes;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.explain.Explanation.Peak;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.time.Span;
import org.tidewatch.runtime.embedded.Services;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.series.StoredDataSet;

/**
 * Reads the posts that a replay has passed to its themes topic: to find its themes, and to check its episodes for copies and
 * coordination. These posts depend on neither the archive's length nor its order, as those of a sample do.
 */
public final class ReplayPosts implements AutoCloseable {
    /** A peak is compared with the days just before its episode. */
    private static final int DAYS_BEFORE = 2;

    private final Services services;
    private final Store store;
    private final DataSet dataSet;
    private final List<ThemeScope> scopes;
    private @Nullable PassedPosts passed;

    /** Make it once the posts are counted. {@code falseAlarms} is the budget for a month. */
    public ReplayPosts(Services services, DataSet dataSet, Plan plan, double falseAlarms) {
        this.services = services;
        this.store = services.store();
        this.dataSet = dataSet;
        this.scopes = plan.versions().stream()
                .map(version -> new ThemeScope(store, dataSet.id(), List.of(plan), version, falseAlarms))
                .toList();
    }

    /** {@code sampled} says that the replay keeps a sample. Call it before {@link #checkEpisodes}. */
    public void findThemes(boolean sampled) {
        Span days = store.dataSets().find(dataSet.id()).orElseThrow().days();
        try {
            if (days != null) {
                new ReplayThemes(store, dataSet.id(), load(date -> true), sampled).find(scopes, days);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Explains the episodes of which the sample has too little, or all if there is none. */
    public void checkEpisodes() {
        List<Episode> due = due();
        Set<LocalDate> dates = due.stream().flatMap(ReplayPosts::datesOf).collect(Collectors.toSet());
        try {
            for (Episode episode : due) {
                var posts = new SpooledPosts(
                        load(dates::contains), scopes, datesOf(episode).toList());
                store.explanations().renewFrom(episode, posts);
            }
        } catch (IOException | UncheckedIOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            if (passed != null) {
                passed.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Only the first call reads Kafka. */
    private PassedPosts load(Predicate<LocalDate> wanted) throws IOException {
        if (passed == null) {
            passed = new PassedPosts(services, dataSet, wanted);
        }
        return passed;
    }

    private List<Episode> due() {
        StoredDataSet stored = store.dataSets().find(dataSet.id()).orElseThrow();
        Span days = stored.days();
        var standing = EnumSet.of(Episode.State.OPEN, Episode.State.CLOSED);
        return days == null
                ? List.of()
                : store.episodes().latest(dataSet.id(), stored.topics(), standing, days, Integer.MAX_VALUE).stream()
                        .filter(this::isDue)
                        .toList();
    }

    private boolean isDue(Episode episode) {
        return SpooledPosts.canSelect(Peak.subjectOf(episode))
                && store.explanations()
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

    private TidewatchException failure(Exception cause) {
        return new TidewatchException(
                "Cannot sort the replay's posts in " + services.folder().scratch() + ": " + cause, cause);
    }
}
