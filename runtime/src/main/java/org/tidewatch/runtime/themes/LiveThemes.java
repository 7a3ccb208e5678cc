package org.tidewatch.runtime.themes;

import java.time.Duration;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.coordination.CheckedPost;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.theme.EmbeddedPost;
import org.tidewatch.core.theme.FoundPeriod;
import org.tidewatch.core.theme.ThemeDay;
import org.tidewatch.core.theme.ThemeHistory;
import org.tidewatch.core.theme.ThemePeriod;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.database.Lease;
import org.tidewatch.sink.themes.StoredTheme;
import org.tidewatch.sink.themes.ThemeEvidence;
import org.tidewatch.sink.themes.ThemeWriter;

/**
 * Keeps the themes of a live run or the demo current, from the evidence. A day's themes are found again whenever its posts have
 * changed, until the day is complete and joins the history. All that must outlast a stop is in the store. Not thread-safe.
 */
public final class LiveThemes implements AutoCloseable {

    /** After finding an open day's themes, it rests so many times as long. */
    private static final int REST = 20;

    /** A day with less than this part of its posts has lost them to expiry. It keeps its themes, and joins no history. */
    private static final double LEAST_LEFT = 0.5;

    /** A random share of an hour's posts differs by about this much from the last. */
    private static final double SAMPLING_ERROR = 0.05;

    /** A post's row, its evidence and its author's wish are stored a moment apart. */
    private static final int LOOKS_AT_ONE_COUNT = 3;

    private static final int POSTS_OF_DAY_BEFORE = 1_000;

    /** No evidence is as old, not even the demo's. */
    private static final Duration FURTHEST_BACK = Duration.ofDays(130);

    private record TopicDay(String version, LocalDate date) {}

    /** A day's count, and how often its themes were found with that count. */
    private record Look(long posts, int times) {
        static final Look NONE = new Look(0, 0);
    }

    private final Store store;
    private final String dataSetId;
    private final double falseAlarms;
    private final String holder = UUID.randomUUID().toString();
    private final Map<TopicDay, Look> looks = new HashMap<>();
    private final Map<String, ThemeHistory> histories = new HashMap<>();

    /** By version, the last closed day. One with no evidence, such as a seeded one, is not in the history. */
    private final Map<String, LocalDate> closed = new HashMap<>();

    private @Nullable Lease lease;
    private long restUntil = System.nanoTime();
    private long expiredAt = Long.MIN_VALUE;

    public LiveThemes(Store store, String dataSetId, double falseAlarms) {
        this.store = store;
        this.dataSetId = dataSetId;
        this.falseAlarms = falseAlarms;
    }

    /** Does what is due, unless another process has this task. Call it every few seconds. */
    public void attend() {
        long clock = store.themeEvidence().storedUntil(dataSetId);
        if (clock <= 0 || System.nanoTime() - restUntil < 0) {
            return;
        }
        if (lease == null) {
            lease = store.lease("themes of " + dataSetId, holder).orElse(null);
        }
        if (lease == null) {
            return;
        }
        try {
            refresh(clock);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    @Override
    public void close() {
        // Another process may go on from here.
        histories.clear();
        looks.clear();
        closed.clear();
        Lease held = lease;
        lease = null;
        if (held != null) {
            held.close();
        }
    }

    private void refresh(long storedUntil) {
        List<Plan> plans = store.dataSets().plansOf(dataSetId);
        Plan plan = plans.get(plans.size() - 1);
        long clock =
                Math.min(storedUntil, store.collection().countedUntil(dataSetId).orElse(0L));
        histories
                .keySet()
                .retainAll(plan.versions().stream().map(SeriesVersion::id).toList());
        long rest = 0;
        boolean backfilling = plans.size() > 1 && store.dataSets().awaitsBackfill(dataSetId, plan);
        for (SeriesVersion version : plan.versions()) {
            rest += REST * refresh(new ThemeScope(store, dataSetId, plans, version, falseAlarms), clock, backfilling);
        }
        restUntil = System.nanoTime() + rest;
        if (clock > expiredAt + Duration.ofHours(1).toMillis()) {
            expiredAt = clock;
            store.themeWriter()
                    .expire(
                            dataSetId,
                            clock,
                            plan.versions().stream().map(SeriesVersion::topic).toList());
        }
    }

    /** Returns the nanoseconds that went into days which stay open. */
    private long refresh(ThemeScope scope, long clock, boolean backfilling) {
        Calendar calendar = scope.version().calendar();
        Optional<LocalDate> lastClosed = Optional.ofNullable(
                        closed.get(scope.version().id()))
                .or(() -> historyOf(scope).lastDay());
        long from = lastClosed.map(last -> calendar.startOf(last.plusDays(1))).orElse(clock - FURTHEST_BACK.toMillis());
        // Days close in order, and not while a new topic is being given its past.
        boolean closing = !backfilling || historyOf(scope).lastDay().isPresent();
        boolean waiting = false;
        long spent = 0;
        for (var counted :
                scope.postsByDay(new Span(from, Math.max(from, clock))).entrySet()) {
            if (Thread.currentThread().isInterrupted()) {
                break;
            }
            LocalDate date = counted.getKey();
            long posts = counted.getValue();
            Bucket day = calendar.bucketOf(Grain.DAY, calendar.startOf(date));
            var key = new TopicDay(scope.version().id(), date);
            Look last = looks.getOrDefault(key, Look.NONE);
            closing = closing
                    && day.end() <= clock
                    && store.themeEvidence().isComplete(scope.inEvidence(), day, posts, clock);
            // A backfill adds to a day with no new arrivals, so its count must also have stopped growing.
            waiting |= closing && posts > last.posts() * (1 + ThemeEvidence.RUSH);
            if (waiting) {
                looks.put(key, new Look(posts, 0));
            } else if (closing) {
                find(scope, ThemePeriod.day(date, calendar.zone()), posts, clock);
                looks.remove(key);
                closed.put(scope.version().id(), date);
            } else if (posts != last.posts() || last.times() < LOOKS_AT_ONE_COUNT) {
                long began = System.nanoTime();
                find(scope, ThemePeriod.partOf(date, calendar.zone()), posts, clock);
                looks.put(key, new Look(posts, posts == last.posts() ? last.times() + 1 : 1));
                spent += System.nanoTime() - began;
            }
        }
        return spent;
    }

    private void find(ThemeScope scope, ThemePeriod period, long counted, long clock) {
        Calendar calendar = scope.version().calendar();
        String topic = scope.version().topic();
        var span = new Span(
                calendar.startOf(period.date()), calendar.startOf(period.date().plusDays(1)));
        double read = scope.shareRead(counted);
        double share = read * scope.version().scoredShare();
        List<EmbeddedPost> posts = store.themeEvidence().posts(scope.inEvidence(), span, read);
        boolean expired = store.themes().periods(dataSetId, topic, Grain.DAY, span).stream()
                .anyMatch(stored -> posts.size() / share < LEAST_LEFT * Math.min(counted, stored.posts()));
        if (expired || posts.isEmpty()) {
            return;
        }
        var day = new ThemeDay(period, posts, share, historyOf(scope));
        Map<Bucket, Long> storedHours = store.themes().periods(dataSetId, topic, Grain.HOUR, span).stream()
                .collect(Collectors.toMap(StoredTheme.Period::bucket, StoredTheme.Period::posts));
        List<FoundPeriod> hours = day.hours((hour, size) -> hour.start() > clock - ThemeWriter.LIFE_OF_HOURS.toMillis()
                && size > storedHours.getOrDefault(hour, 0L) * (share < 1 ? 1 + SAMPLING_ERROR : 1));
        ThemeWriter.Day found = scope.toStore(
                day,
                day.inFull(
                        dayBefore(scope, period.date()),
                        keys -> store.returningAuthors().among(dataSetId, keys)),
                hours,
                day.members(post -> true));
        Objects.requireNonNull(lease).requireHeld();
        store.themeWriter().save(dataSetId, found, day.history());
        histories.put(scope.version().id(), day.history());
    }

    private List<CheckedPost> dayBefore(ThemeScope scope, LocalDate date) {
        Calendar calendar = scope.version().calendar();
        var span = new Span(calendar.startOf(date.minusDays(1)), calendar.startOf(date));
        long counted = scope.postsByDay(span).getOrDefault(date.minusDays(1), 1L);
        double drawn = scope.version().scoredShare();
        double share = Math.min(1, POSTS_OF_DAY_BEFORE / (counted * drawn));
        return store.themeEvidence().posts(scope.inEvidence(), span, share).stream()
                .map(post -> post.forCheck(1 / (share * drawn)))
                .toList();
    }

    private ThemeHistory historyOf(ThemeScope scope) {
        return histories.computeIfAbsent(
                scope.version().id(), unused -> store.themeWriter().historyOf(dataSetId, scope.version()));
    }
}
