package org.tidewatch.ingest.live;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.collect.CollectionAlarm;
import org.tidewatch.core.collect.CollectionReport;
import org.tidewatch.core.collect.CollectionReport.KeptReject;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.time.Span;
import org.tidewatch.ingest.Intake;
import org.tidewatch.ingest.Item;

/**
 * Joins every source's feed to the one {@link Intake}. Each beat first makes the posts durable and only then hands out
 * the cursors, so a crash repeats posts and never skips any.
 */
public final class Collector {
    /** When a platform changes its format every input fails alike, and a few of them tell the story. */
    private static final int REJECTS_KEPT_PER_BEAT = 5;

    private static final long CLOCK_TOLERANCE = Duration.ofMinutes(2).toMillis();

    /** With fewer posts, a sender may just be trying out old ones. */
    private static final int POSTS_TO_JUDGE_CLOCK = 100;

    private final Intake intake;
    private final CollectionClock clock;
    private final double rejectShare;
    private final Map<String, SourceState> sources = new TreeMap<>();
    private final Map<CollectionAlarm.Kind, CollectionAlarm> raised = new EnumMap<>(CollectionAlarm.Kind.class);
    private final List<KeptReject> rejects = new ArrayList<>();
    private Map<Outcome, Long> reported = Map.of();
    private long posts;

    public Collector(Intake intake, CollectionClock clock, double rejectShare) {
        this.intake = intake;
        this.clock = clock;
        this.rejectShare = rejectShare;
        clock.doubtLeapsOver(intake.lateness());
    }

    public synchronized Feed feedOf(String source) {
        return new SourceFeed(source, sources.computeIfAbsent(source, name -> new SourceState()));
    }

    /** Goes on from the clock of an earlier run. */
    public synchronized void resumeFrom(long reached) {
        clock.resumeFrom(reached);
        intake.advanceTo(reached);
    }

    /** Does something with the intake at the present time, with no source in between. */
    public synchronized void use(Consumer<Intake> action) {
        intake.advanceTo(clock.millis());
        action.accept(intake);
    }

    /** Stamps what follows with another plan. Returns once Kafka holds all that was stamped with the last. */
    public synchronized void adopt(Plan plan, NavigableMap<Long, Plan> forLatePosts) {
        intake.advanceTo(clock.millis());
        intake.tick(takeCovered());
        intake.adopt(plan);
        intake.stampEarlierPosts(forLatePosts);
    }

    /** Opens an alarm for the whole installation. While the disk's is open, every feed waits. */
    public synchronized void raise(CollectionAlarm.Kind kind, String cause) {
        raised.put(kind, new CollectionAlarm(kind, "", cause));
    }

    public synchronized void clear(CollectionAlarm.Kind kind) {
        raised.remove(kind);
        notifyAll();
    }

    /** Ticks, and returns what is now safe to save. */
    public synchronized CollectionReport beat() {
        var coveredUntil = new HashMap<String, Long>();
        var cursors = new HashMap<String, String>();
        var alarms = new ArrayList<>(raised.values());
        intake.advanceTo(clock.millis());
        clockTrouble().ifPresent(cause -> alarms.add(new CollectionAlarm(CollectionAlarm.Kind.CLOCK, "", cause)));

        sources.forEach((name, source) -> {
            if (source.cursor != null) {
                cursors.put(name, source.cursor);
                source.cursor = null;
            }
            alarms.addAll(source.alarms(name, intake.clock(), rejectShare));
        });
        Map<String, List<Span>> covered = takeCovered();
        covered.forEach((name, spans) -> spans.forEach(span -> coveredUntil.merge(name, span.to(), Math::max)));
        intake.tick(covered);
        var report = new CollectionReport(
                intake.clock(), cursors, coveredUntil, newlyWithheld(), List.copyOf(rejects), alarms);
        rejects.clear();
        return report;
    }

    private Optional<String> clockTrouble() {
        String reached = "Collection has reached " + Instant.ofEpochMilli(intake.clock());
        if (clock.hasLongBeenInDoubt()) {
            return Optional.of(reached + ", but the system's clock is far ahead of that. If it is wrong, set it right."
                    + " If it is right, the first post that carries the present time confirms it.");
        }
        if (intake.clock() > clock.millis() + CLOCK_TOLERANCE) {
            return Optional.of(reached + ", but the system's clock is behind that. Posts may be taken for late.");
        }
        // A first start has no earlier time to doubt the system's by.
        return posts >= POSTS_TO_JUDGE_CLOCK && intake.withheld().getOrDefault(Outcome.LATE, 0L) > 0.9 * posts
                ? Optional.of(
                        reached + ", and nearly all posts are too old to be counted then. Check the system's clock.")
                : Optional.empty();
    }

    private Map<String, List<Span>> takeCovered() {
        var covered = new HashMap<String, List<Span>>();
        sources.forEach((name, source) -> {
            if (!source.covered.isEmpty()) {
                covered.put(name, List.copyOf(source.covered));
                source.covered.clear();
            }
        });
        return covered;
    }

    private Map<Outcome, Long> newlyWithheld() {
        var more = new HashMap<>(intake.withheld());
        reported.forEach((outcome, before) -> more.merge(outcome, -before, Long::sum));
        more.values().removeIf(inputs -> inputs == 0);
        reported = intake.withheld();
        return more;
    }

    private synchronized void afterAnyPause(Runnable action) {
        try {
            while (raised.containsKey(CollectionAlarm.Kind.DISK)) {
                wait();
            }
        } catch (InterruptedException e) {
            // Returning would let the connector move its cursor past a post that was not taken.
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        intake.advanceTo(clock.millis());
        action.run();
    }

    private final class SourceFeed implements Feed {
        private final String name;
        private final SourceState state;

        SourceFeed(String name, SourceState state) {
            this.name = name;
            this.state = state;
        }

        @Override
        public void accept(Item item) {
            if (item instanceof Item.Reject reject) {
                reject(reject.cause(), "");
                return;
            }
            afterAnyPause(() -> {
                if (item instanceof Item.RawPost post && post.time() != null) {
                    posts++;
                    clock.confirm(post.time().toEpochMilli());
                    intake.advanceTo(clock.millis());
                }
                intake.accept(name, item);
                if (!(item instanceof Item.RawPost post && post.exposure().isAnswer())) {
                    state.accepted();
                }
            });
        }

        @Override
        public void reject(String cause, String payload) {
            afterAnyPause(() -> {
                intake.accept(name, new Item.Reject(name, 0, cause));
                state.rejected(cause);
                if (rejects.size() < REJECTS_KEPT_PER_BEAT) {
                    rejects.add(new KeptReject(name, intake.clock(), cause, Shapes.of(payload)));
                }
            });
        }

        @Override
        public void covered(Span span) {
            // A source's clock may run a little ahead of ours, but it cannot cover the future.
            afterAnyPause(() -> {
                var possible = new Span(span.from(), Math.min(span.to(), intake.clock() + CLOCK_TOLERANCE));
                if (possible.length() >= 0) {
                    state.covered.add(possible);
                }
            });
        }

        @Override
        public void cursor(String cursor) {
            afterAnyPause(() -> state.cursor = cursor);
        }

        @Override
        public void flush() {
            afterAnyPause(intake::flush);
        }

        @Override
        public boolean knowsTime() {
            return !clock.isInDoubt();
        }

        @Override
        public void needsTime() {
            clock.endOldDoubt();
        }

        @Override
        public void failing(String cause) {
            alarm(CollectionAlarm.Kind.SOURCE, cause);
        }

        @Override
        public void alarm(CollectionAlarm.Kind kind, @Nullable String cause) {
            use(unused -> state.causes.compute(kind, (same, earlier) -> cause));
        }

        @Override
        public void working() {
            alarm(CollectionAlarm.Kind.SOURCE, null);
        }
    }
}
