package org.tidewatch.core.count;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.post.Backfill;
import org.tidewatch.core.post.Deletion;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.post.Tick;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.BucketCoverage;
import org.tidewatch.core.series.CoveredSeries;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesSet;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;

/** Ledger, author windows and sums together, wired as the job wires them. */
class CountingTest {
    private static final long HOUR = 3_600_000;
    private static final long MONDAY = 1_609_718_400_000L;
    private static final Plan PLAN = new Plan(
            Map.of("rain", "rain"),
            "UTC",
            "none",
            Map.of("a", Reach.WHOLE, "b", Reach.WHOLE, "x", Reach.TOPICS),
            List.of("en"));
    private static final Plan LATER =
            new Plan(Map.of("rain", "rain", "sun", "sun"), "UTC", "none", PLAN.sources(), PLAN.languages());
    private static final Slice ENGLISH = new Slice(Slice.ANY, "en", Slice.ANY);
    private static final SeriesKey ALL = new SeriesKey(PLAN.versions().get(0).id(), Slice.ALL);
    private static final SeriesKey RAIN = new SeriesKey(PLAN.versions().get(1).id(), Slice.ALL);
    private static final Calendar UTC = new Calendar(ZoneOffset.UTC);

    private static final class AlwaysIdeation implements Scorer {
        @Override
        public List<Scores> score(List<Passage> passages) {
            var ideation = new Scores(Map.of("suicide.ideation", 1f), List.of("suicide.ideation"));
            return passages.stream()
                    .map(passage -> passage.text().isEmpty() ? Scores.UNSCORED : ideation)
                    .toList();
        }

        @Override
        public String fingerprint() {
            return "none";
        }

        @Override
        public void close() {}
    }

    static final class Counter {
        final Plans plans;
        BiFunction<List<PostEvent>, Map<String, LedgerEntry>, Ledger.Result> ledger;
        final Map<String, Credits> credits = new HashMap<>();
        final List<Evidence> evidence = new ArrayList<>();
        final List<PendingScore> pending = new ArrayList<>();
        final Map<String, LedgerEntry> entries = new HashMap<>();
        final Map<String, AuthorPosts> windows = new HashMap<>();
        final Map<Bucket, OpenBucket> buckets = new HashMap<>();
        final Map<Bucket, Map<SeriesKey, BucketSums.Sum>> sums = new HashMap<>();
        final Map<String, SourceScope> scopes = new HashMap<>();
        final Map<Outcome, Long> accounts = new EnumMap<>(Outcome.class);

        Counter() {
            this(List.of(PLAN, LATER), new AlwaysIdeation());
        }

        Counter(List<Plan> known, Scorer scorer) {
            plans = new Plans(known);
            ledger = new Ledger(plans, scorer)::apply;
        }

        Counter add(List<PostEvent> batch) throws Exception {
            var stored = new HashMap<>(entries);
            stored.keySet().retainAll(batch.stream().map(PostEvent::id).toList());
            return take(ledger.apply(batch, stored));
        }

        Counter take(Ledger.Result result) throws Exception {
            pending.addAll(result.pending());
            entries.putAll(result.entries());
            result.accounts().forEach((outcome, change) -> accounts.merge(outcome, change, Long::sum));
            accounts.values().removeIf(inputs -> inputs == 0);
            evidence.addAll(result.evidence());
            var changes = new ArrayList<Change>();
            for (Change change : result.changes()) {
                credits.put(
                        Credits.keyOf(change),
                        credits.getOrDefault(Credits.keyOf(change), Credits.none())
                                .after(change, changes));
                if (change.contribution().original() == null) {
                    changes.add(change);
                }
            }
            var partial = new PartialSums(plans, Schedule.DEFAULT);
            for (Change change : changes) {
                partial.add(
                        change, (author, bucket) -> windows.computeIfAbsent(author + bucket, key -> new AuthorPosts()));
            }
            partial.drain().forEach(deltas -> deltas.forEach(this::add));
            return this;
        }

        void cover(String source, int hours) {
            var spans = List.of(new Span(MONDAY, MONDAY + hours * HOUR));
            cover(new Tick.Coverage(PLAN.id(), source, spans, List.of(), List.of()));
        }

        void cover(Tick.Coverage coverage) {
            Collected collected = Collected.by(coverage, plans.get(coverage.plan()));
            scopes.put(collected.scope().id(), collected.scope());
            for (Span span : coverage.spans()) {
                for (Bucket bucket : UTC.bucketsOf(span)) {
                    OpenBucket open = buckets.getOrDefault(bucket, OpenBucket.empty(bucket));
                    buckets.put(bucket, open.covering(collected.scope().id(), collected.topics(), span.within(bucket)));
                }
            }
        }

        void add(BucketDelta delta) {
            buckets.computeIfAbsent(delta.bucket(), OpenBucket::empty);
            sums.computeIfAbsent(delta.bucket(), unused -> new HashMap<>())
                    .compute(delta.series(), (series, sum) -> (sum == null ? BucketSums.Sum.zero() : sum).plus(delta));
        }

        <T> List<T> published(Class<T> kind, Grain grain, long time) {
            Bucket bucket = UTC.bucketOf(grain, time);
            return new BucketPublisher(plans, scopes)
                    .publish(buckets.get(bucket), sums.getOrDefault(bucket, Map.of())).stream()
                            .filter(kind::isInstance)
                            .map(kind::cast)
                            .toList();
        }

        /** As a reader sees them, with the zeros. */
        List<SignalRow> rows(Grain grain, long time) {
            Map<String, SeriesSet> sets = published(SeriesSet.class, grain, time).stream()
                    .collect(Collectors.toMap(SeriesSet::id, set -> set));
            return CoveredSeries.fillBucket(
                    published(SignalRow.class, grain, time),
                    published(BucketCoverage.class, grain, time).stream()
                            .flatMap(coverage -> coverage.resolve(sets::get).stream())
                            .toList());
        }

        SignalRow row(SeriesKey series, Grain grain, long time) {
            return rows(grain, time).stream()
                    .filter(row -> row.series().equals(series))
                    .findFirst()
                    .orElseThrow();
        }

        Amount posts(SeriesKey series, Grain grain) {
            return row(series, grain, MONDAY).tally().amountOf("posts");
        }
    }

    private static Post post(String id, long version, String author, long time, String text, boolean repost) {
        return new Post(
                id,
                version,
                author,
                time,
                PostEvent.ARCHIVED,
                text,
                "en",
                repost,
                PLAN.id(),
                "a",
                null,
                null,
                null,
                null);
    }

    @Test
    void ofEqualVersionsTheCopyWithAnAuthorWinsAndThenTheLongerText() throws Exception {
        for (int seed = 0; seed < 20; seed++) {
            Post whole = post("p", 0, "a", MONDAY, seed + " days of rain", false);
            var copies = new ArrayList<PostEvent>(List.of(
                    whole,
                    post("p", 0, "a", MONDAY, seed + " days of…", false),
                    post("p", 0, null, MONDAY, seed + " days of rain, and more words", false)));
            Collections.shuffle(copies, new Random(seed));
            assertThat(new Counter().add(copies).entries.get("p").standing())
                    .isEqualTo(
                            new Counter().add(List.of(whole)).entries.get("p").standing());
        }
    }

    @Test
    void anyOrderAndBatchingCountsTheHighestVersionOfEachLivingPost() throws Exception {
        for (int seed = 0; seed < 100; seed++) {
            var random = new Random(seed);
            var events = new ArrayList<PostEvent>();
            var standing = new ArrayList<Post>();
            for (int id = 0; id < 60; id++) {
                String name = "p" + id;
                String author = random.nextInt(8) == 0 ? null : "a" + random.nextInt(6);
                long time = MONDAY + random.nextInt(48) * HOUR;
                boolean repost = random.nextInt(6) == 0;
                List<Post> versions = IntStream.rangeClosed(0, random.nextInt(3))
                        .mapToObj(version ->
                                post(name, version, author, time, random.nextBoolean() ? "rain" : "sun", repost))
                        .toList();
                versions.forEach(version -> events.addAll(Collections.nCopies(1 + random.nextInt(2), version)));
                if (random.nextInt(5) == 0) {
                    events.add(deletion(name, PostEvent.ARCHIVED));
                } else {
                    standing.add(Collections.max(versions, Comparator.comparingLong(Post::version)));
                }
            }
            Counter inOrder = new Counter().add(events);
            Collections.shuffle(events, random);
            var shuffled = new Counter();
            for (int from = 0, to; from < events.size(); from = to) {
                to = Math.min(events.size(), from + 1 + random.nextInt(20));
                shuffled.add(events.subList(from, to));
            }

            for (Grain grain : List.of(Grain.DAY, Grain.WEEK)) {
                long end = UTC.bucketOf(grain, MONDAY).end();
                List<Post> within =
                        standing.stream().filter(post -> post.time() < end).toList();
                List<Post> rain = within.stream()
                        .filter(post -> post.text().equals("rain"))
                        .toList();
                assertThat(shuffled.posts(ALL, grain)).isEqualTo(amountOf(within));
                assertThat(shuffled.posts(RAIN, grain)).isEqualTo(amountOf(rain));
                assertThat(shuffled.posts(new SeriesKey(RAIN.version(), ENGLISH), grain))
                        .isEqualTo(amountOf(rain));
                assertThat(shuffled.row(RAIN, grain, MONDAY).totalOf("posts")).isEqualTo(amountOf(within));
            }
            assertThat(shuffled.accounts).isEqualTo(inOrder.accounts);
            assertThat(shuffled.accounts.values().stream().mapToLong(n -> n).sum())
                    .isEqualTo(events.size());
        }
    }

    @Test
    void splitsCountTheirOwnAuthorsAndAreZeroWhereCoveredAndQuiet() throws Exception {
        var counter = new Counter()
                .add(List.of(
                        inRegion("1", 0, "ada", "north"),
                        inRegion("2", 0, "ada", "south"),
                        inRegion("3", 1, "bo", "south"),
                        inRegion("3", 0, "bo", "north")));
        var spans = List.of(new Span(MONDAY, MONDAY + 48 * HOUR));
        for (String source : List.of("a", "b")) {
            var coverage = new Tick.Coverage(PLAN.id(), source, spans, List.of(), List.of("north", "south"));
            counter.cover(coverage);
        }
        var north = new SeriesKey(RAIN.version(), Slice.ofSplit("north"));
        var south = new SeriesKey(RAIN.version(), Slice.ofSplit("south"));
        assertThat(counter.posts(RAIN, Grain.DAY)).isEqualTo(new Amount(3, 2, 0, 0));
        assertThat(counter.posts(north, Grain.DAY)).isEqualTo(new Amount(1, 1, 0, 0));
        assertThat(counter.row(south, Grain.DAY, MONDAY).totalOf("posts")).isEqualTo(new Amount(2, 2, 0, 0));
        SignalRow quiet = counter.row(north, Grain.DAY, MONDAY + 24 * HOUR);
        assertThat(quiet.coverage()).isEqualTo(1);
        assertThat(quiet.tally().amountOf("posts").count()).isZero();
    }

    @Test
    void aMeanScoreIsOfTheScoredPostsAndNeedsTheScoresOfThemAll() throws Exception {
        List<PostEvent> posts = postsIn("north", 10, "rain");
        var counter = new Counter().add(posts);
        assertThat(counter.row(RAIN, Grain.DAY, MONDAY).meanScoreOf("suicide.ideation"))
                .isEqualTo(1);
        assertThat(counter.row(RAIN, Grain.DAY, MONDAY).meanScoreOf("emotion.fear"))
                .isNull();

        // As if release 0.1.0 had counted one of them.
        String id = posts.get(0).id();
        Contribution scored = Objects.requireNonNull(
                Objects.requireNonNull(counter.entries.get(id)).standing());
        Contribution earlier = scored.withCustom("", Contribution.MISSED, Map.of());
        long arrival = posts.get(0).arrival();
        counter.take(new Ledger.Result(
                Map.of(),
                List.of(new Change(id, scored, -1, arrival), new Change(id, earlier, 1, arrival)),
                Map.of(),
                List.of(),
                List.of()));
        assertThat(counter.row(RAIN, Grain.DAY, MONDAY).meanScoreOf("suicide.ideation"))
                .isNull();

        counter.take(new Ledger.Result(
                Map.of(), List.of(new Change(id, earlier, -1, arrival)), Map.of(), List.of(), List.of()));
        assertThat(counter.row(RAIN, Grain.DAY, MONDAY).meanScoreOf("suicide.ideation"))
                .isEqualTo(1);
    }

    @Test
    void aCohortsPostsAreCountedAndHaveNoSuicideScores() throws Exception {
        var counter = new Counter().add(postsIn("north", 10, "rain")).add(postsIn(Slice.COHORT + 1, 10, "rain"));

        for (String split : List.of("north", Slice.COHORT + 1)) {
            SignalRow row = counter.row(new SeriesKey(RAIN.version(), Slice.ofSplit(split)), Grain.DAY, MONDAY);
            long scored = split.equals("north") ? 10 : 0;
            assertThat(row.tally().amountOf("posts").count()).isEqualTo(10);
            assertThat(row.tally().amountOf("suicide.ideation").count()).isEqualTo(scored);
            assertThat(row.totalOf("suicide.ideation").count()).isEqualTo(scored);
        }
    }

    @Test
    void aCohortOfFewWritersHasNoRowAndCannotBeWorkedOutFromTheOthers() throws Exception {
        var counter = new Counter()
                .add(postsIn("cohort:few", 1, "rain"))
                .add(postsIn("cohort:some", 10, "rain"))
                .add(postsIn("cohort:many", 11, "rain"))
                .add(postsIn("north", 1, "rain"));
        for (int post = 0; post < 20; post++) {
            counter.add(List.of(inRegion("again" + post, 0, "cohort:few0rain", "cohort:few")));
        }
        var day = List.of(new Span(MONDAY, MONDAY + 24 * HOUR));
        counter.cover(new Tick.Coverage(PLAN.id(), "a", day, List.of(), List.of("cohort:silent")));

        assertThat(splitsOf(counter, ALL, Grain.DAY)).containsOnly("*", "north", "cohort:many", "cohort:silent");
        assertThat(splitsOf(counter, ALL, Grain.HOUR)).containsOnly("*", "north");
        assertThat(splitsOf(counter, ALL, Grain.WEEK)).containsOnly("*", "north");
        assertThat(counter.posts(ALL, Grain.DAY).count()).isEqualTo(43);

        counter.add(postsIn("cohort:other", 9, "rain"));
        assertThat(splitsOf(counter, ALL, Grain.DAY))
                .containsOnly("*", "north", "cohort:some", "cohort:many", "cohort:silent");
    }

    @Test
    void aCohortsTopicNeedsEnoughWritersOfItsOwn() throws Exception {
        var counter = new Counter().add(postsIn("cohort:1", 10, "sun")).add(postsIn("cohort:1", 9, "rain"));

        assertThat(splitsOf(counter, ALL, Grain.DAY)).containsOnly("*", "cohort:1");
        assertThat(splitsOf(counter, RAIN, Grain.DAY)).containsOnly("*");
    }

    @Test
    void aCohortNeedsEnoughWritersWhosePostsWereScored() {
        var tally = Tally.zero();
        tally.counts()[Measures.indexOf("posts")] = 30;
        tally.authors()[Measures.indexOf("posts")] = 30;
        var counter = new Counter();
        var series = new SeriesKey(ALL.version(), Slice.ofSplit("cohort:1"));
        var delta = new BucketDelta(UTC.bucketOf(Grain.DAY, MONDAY), series, tally, Map.of(), Map.of());
        counter.add(delta);
        assertThat(splitsOf(counter, ALL, Grain.DAY)).containsOnly("cohort:1");

        tally.counts()[Measures.indexOf("emotion")] = 12;
        tally.authors()[Measures.indexOf("emotion")] = 1;
        counter.add(delta);
        assertThat(splitsOf(counter, ALL, Grain.DAY)).isEmpty();
    }

    private static List<String> splitsOf(Counter counter, SeriesKey topic, Grain grain) {
        return counter.rows(grain, MONDAY).stream()
                .filter(row -> row.series().version().equals(topic.version()))
                .map(row -> row.series().slice().split())
                .toList();
    }

    private static List<PostEvent> postsIn(String split, int authors, String text) {
        return IntStream.range(0, authors)
                .<PostEvent>mapToObj(author -> inRegion(split + author + text, 0, split + author + text, split, text))
                .toList();
    }

    private static Post inRegion(String id, long version, String author, String region) {
        return inRegion(id, version, author, region, "rain");
    }

    private static Post inRegion(String id, long version, String author, String region, String text) {
        return new Post(
                id,
                version,
                author,
                MONDAY,
                PostEvent.ARCHIVED,
                text,
                "en",
                false,
                PLAN.id(),
                "a",
                null,
                null,
                region,
                null);
    }

    private static Post live(String id, String source, String text) {
        return new Post(
                id, 0, "author of " + id, MONDAY, MONDAY, text, "en", false, PLAN.id(), source, null, null, null, null);
    }

    private static Post repost(String id, String original) {
        return new Post(
                id, 0, "y", MONDAY, PostEvent.ARCHIVED, "", null, true, PLAN.id(), "a", original, null, null, null);
    }

    static Deletion deletion(String id, long arrival) {
        return new Deletion(id, arrival, Deletion.Scope.POST);
    }

    private static SeriesKey in(SeriesKey series, String source) {
        return new SeriesKey(series.version(), new Slice(source, Slice.ANY, Slice.ANY));
    }

    private static Amount amountOf(List<Post> all) {
        Map<Boolean, List<Post>> byRepost = all.stream().collect(Collectors.partitioningBy(Post::repost));
        List<Post> posts = byRepost.get(false);
        return new Amount(
                posts.size(),
                posts.stream()
                        .map(Post::author)
                        .filter(Objects::nonNull)
                        .distinct()
                        .count(),
                posts.stream().filter(post -> post.author() == null).count(),
                byRepost.get(true).size());
    }

    @Test
    void everyInputHasOneOutcome() throws Exception {
        Post first = post("a", 0, "x", MONDAY, "sun", false);
        var counter = new Counter()
                .add(List.of(
                        first, first, post("a", 1, "x", MONDAY, "rain", false), post("r", 0, "x", MONDAY, "sun", true)))
                .add(List.of(deletion("d", PostEvent.ARCHIVED), post("d", 9, "y", MONDAY, "rain", false)));
        assertThat(counter.accounts)
                .isEqualTo(Map.of(
                        Outcome.COUNTED,
                        1L,
                        Outcome.REPEAT,
                        1L,
                        Outcome.EDIT,
                        1L,
                        Outcome.REPOST,
                        1L,
                        Outcome.NOTICE,
                        1L,
                        Outcome.DELETED,
                        1L));
    }

    @Test
    void differingCopiesOfOneVersionResolveTheSameInEitherOrder() throws Exception {
        Post sun = post("a", 0, "x", MONDAY, "sun", false);
        for (Post rain : List.of(post("a", 0, "x", MONDAY, "rain", false), post("a", 0, "y", MONDAY, "sun", false))) {
            assertThat(new Counter().add(List.of(sun, rain)).entries.get("a").standing())
                    .isEqualTo(new Counter()
                            .add(List.of(rain, sun))
                            .entries
                            .get("a")
                            .standing());
        }
    }

    @Test
    void aDeletionCorrectsOnlyTheBucketsThatHaveNotSealed() throws Exception {
        var counter =
                new Counter().add(List.of(post("a", 0, "x", MONDAY, "sun", false), deletion("a", MONDAY + 74 * HOUR)));
        assertThat(counter.posts(ALL, Grain.HOUR)).isEqualTo(new Amount(1, 1, 0, 0));
        assertThat(counter.posts(ALL, Grain.DAY)).isEqualTo(new Amount(0, 0, 0, 0));
    }

    @Test
    void coveredTimeGivesZerosAndIsCountedOnce() {
        var counter = new Counter();
        for (int partition = 0; partition < 2; partition++) {
            counter.cover("a", 6);
            counter.cover("b", 12);
        }
        assertThat(counter.posts(RAIN, Grain.HOUR)).isEqualTo(new Amount(0, 0, 0, 0));
        assertThat(counter.row(RAIN, Grain.HOUR, MONDAY).coverage()).isEqualTo(1);
        assertThat(counter.row(RAIN, Grain.DAY, MONDAY).coverage()).isEqualTo(0.25);
        assertThat(counter.row(in(RAIN, "b"), Grain.DAY, MONDAY).coverage()).isEqualTo(0.5);
    }

    @Test
    void repostsAreCreditedToTheirOriginalWhicheverComesFirst() throws Exception {
        var events = new ArrayList<PostEvent>(List.of(
                post("p", 0, "x", MONDAY, "sun", false),
                post("p", 1, "x", MONDAY, "rain", false),
                post("gone", 0, "x", MONDAY, "rain", false),
                deletion("gone", PostEvent.ARCHIVED),
                deletion("r3", PostEvent.ARCHIVED),
                repost("r1", "p"),
                repost("r1", "p"),
                repost("r2", "p"),
                repost("r3", "p"),
                repost("r4", "gone"),
                repost("r5", "unknown")));
        for (int seed = 0; seed < 50; seed++) {
            Collections.shuffle(events, new Random(seed));
            var counter = new Counter();
            for (PostEvent event : events) {
                counter.add(List.of(event));
            }
            assertThat(counter.posts(ALL, Grain.DAY)).isEqualTo(new Amount(1, 1, 0, 4));
            assertThat(counter.row(RAIN, Grain.DAY, MONDAY).tally().amountOf("suicide.ideation"))
                    .isEqualTo(new Amount(1, 1, 0, 2));
        }
    }

    @Test
    void aPostFromTwoServersCountsOnceInAllAndOnceForEach() throws Exception {
        var counter = new Counter().add(List.of(live("p", "a", "rain"), live("p", "b", "rain")));
        assertThat(List.of(RAIN, in(RAIN, "a"), in(RAIN, "b")))
                .map(series -> counter.posts(series, Grain.DAY))
                .containsOnly(new Amount(1, 1, 0, 0));
    }

    @Test
    void xIsInNoDenominatorAndItsSuicideSignalsKeepNoAuthor() throws Exception {
        var counter = new Counter().add(List.of(live("p", "a", "sun"), live("q", "x", "rain")));
        assertThat(counter.posts(ALL, Grain.DAY).count()).isEqualTo(1);
        SignalRow row = counter.row(in(RAIN, "x"), Grain.DAY, MONDAY);
        assertThat(row.totalOf("posts")).isNull();
        assertThat(row.tally().amountOf("posts").knownAuthors()).isEqualTo(1);
        assertThat(row.tally().amountOf("suicide.ideation")).isEqualTo(new Amount(1, 0, 1, 0));
        assertThat(counter.evidence)
                .map(kept -> ((Evidence.Kept) kept).authorKey() != null)
                .containsExactly(true, false);
    }

    @Test
    void aBackfillAddsANewTopicOnceAndADeletionTakesItBack() throws Exception {
        var sun = new SeriesKey(LATER.versions().get(2).id(), Slice.ALL);
        var backfill = new Backfill("p", 0, MONDAY + HOUR, List.of(sun.version()));
        var counter = new Counter().add(List.of(live("p", "a", "sun"))).add(List.of(backfill, backfill));
        assertThat(counter.posts(sun, Grain.DAY)).isEqualTo(new Amount(1, 1, 0, 0));
        assertThat(counter.posts(ALL, Grain.DAY)).isEqualTo(new Amount(1, 1, 0, 0));
        assertThat(counter.accounts).isEqualTo(Map.of(Outcome.COUNTED, 1L));
        counter.add(List.of(deletion("p", MONDAY + HOUR), backfill));
        assertThat(counter.posts(sun, Grain.DAY)).isEqualTo(new Amount(0, 0, 0, 0));
        assertThat(counter.evidence).last().isEqualTo(new Evidence.Removed("p", MONDAY + HOUR));
    }

    @Test
    void aStageNeverGoesBack() {
        OpenBucket open = OpenBucket.empty(UTC.bucketOf(Grain.DAY, MONDAY))
                .revised(Stage.CLOSED)
                .revised(Stage.OPEN);
        assertThat(open.stage()).isEqualTo(Stage.CLOSED);
        assertThat(open.revision()).isEqualTo(2);
    }
}
