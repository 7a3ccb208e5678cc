package org.tidewatch.ingest;

import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.count.RecurringIds;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.place.Located;
import org.tidewatch.core.post.Deletion;
import org.tidewatch.core.post.Masks;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.post.Tick;
import org.tidewatch.core.post.Undrawn;
import org.tidewatch.core.post.Withdrawal;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.ScoringSample;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.time.Span;
import org.tidewatch.ingest.PostAnalyzer.Analysis;

/**
 * Prepares every input for the pipeline, and keeps its clock. It hides identities, finds languages and places, stamps arrival and plan, decides what is too late, and
 * accounts for whatever it does not pass on. Not thread-safe.
 */
public final class Intake {
    /** A platform repeats the posts of an account within this time of taking them back. */
    private static final long RESYNC_MILLIS = 60_000;

    private final Outlet outlet;
    private final Pseudonyms pseudonyms;
    private final Schedule schedule;
    private final Map<Outcome, Long> withheld = new EnumMap<>(Outcome.class);
    private final LiveSplits liveSplits = new LiveSplits();
    private final NavigableMap<Long, Plan> plansBefore = new TreeMap<>();
    private final Map<Long, String> idsOfPlans = new HashMap<>();
    private String plan;
    private Plan adopted;
    private PostAnalyzer analyzer;

    private @Nullable Splits splits;
    private @Nullable ArchiveLanguages languages;
    private @Nullable ArchiveBreadth breadth;
    private @Nullable UnneededTexts unneeded;
    private RecurringIds.@Nullable Finder recurring;
    private long published;

    private boolean sampled;
    private boolean linked;
    private long clock = PostEvent.ARCHIVED;

    public Intake(Outlet outlet, Pseudonyms pseudonyms, Schedule schedule, Plan plan) {
        this.outlet = outlet;
        this.pseudonyms = pseudonyms;
        this.schedule = schedule;
        this.plan = plan.id();
        this.adopted = plan;
        this.analyzer = new PostAnalyzer(plan);
    }

    /** Stamps what follows with another plan. */
    public void adopt(Plan next) {
        plan = next.id();
        plansBefore.clear();
        idsOfPlans.clear();
        unneeded = null;
        adopted = next;
        analyzer = new PostAnalyzer(next);
    }

    /** Until the next plan, a post that is dated before one of these times is stamped with the plan of the first. */
    public void stampEarlierPosts(NavigableMap<Long, Plan> plans) {
        plansBefore.putAll(plans);
        plans.forEach((time, earlier) -> idsOfPlans.put(time, earlier.id()));
    }

    /** Gives each value of the posts' split column series of its own. Call it before the first post. */
    public void split() {
        splits = new Splits();
    }

    /** Tells a live run which splits it had before it last stopped. */
    public void resumeSplits(List<String> values) {
        liveSplits.resume(values);
    }

    /** Gives an archive's main languages series of their own. Call it before the first post. */
    public void splitByLanguage() {
        languages = new ArchiveLanguages();
    }

    /** Has a sample of an archive's posts kept as evidence. Call it before the first post. */
    public void keepSample() {
        sampled = true;
        keepLinks();
    }

    /** Has an archive's posts carry their links, for checks that need no sample. Call it before the first post. */
    public void keepLinks() {
        linked = true;
    }

    /** Notes which of an archive's ids recur. Call it before the first post. */
    public void findRecurringIds() {
        recurring = new RecurringIds.Finder();
    }

    /** Once every post is in. Any id, unless they were sought. */
    public RecurringIds recurringIds() {
        RecurringIds found = recurring == null ? RecurringIds.ANY : recurring.result();
        recurring = null;
        return found;
    }

    /** The values that have series of their own, once every post is in. */
    public List<String> splits() {
        return splits == null ? List.of() : splits.values();
    }

    /** The languages that have series of their own, once every post is in. */
    public List<String> languages() {
        return languages == null ? List.of() : languages.withSeries();
    }

    /** Of an archive's posts so far. */
    public ArchiveBreadth breadth() {
        if (breadth == null) {
            breadth = new ArchiveBreadth(adopted);
        }
        return breadth;
    }

    /** Sets the arrival time of what follows. The clock never goes back, and an archive never starts it. */
    public void advanceTo(long now) {
        clock = Math.max(clock, now);
    }

    public Duration lateness() {
        return schedule.lateness();
    }

    public long clock() {
        return clock;
    }

    public void accept(String source, Item item) {
        accept(source, item, null);
    }

    PostAnalyzer analyzer() {
        return analyzer;
    }

    /** With what {@link #analyzer} has found in a post, if that was done ahead. */
    void accept(String source, Item item, @Nullable Analysis ahead) {
        if (item instanceof Item.RawPost post) {
            accept(source, post, Objects.requireNonNull(post.time()), ahead);
        } else if (item instanceof Item.RawDeletion deletion) {
            publish(new Deletion(pseudonyms.ofPost(deletion.identity()), clock, Deletion.Scope.POST));
        } else if (item instanceof Item.RawOwnerDeletion deletion) {
            var soFar = new Deletion(pseudonyms.ofAuthor(deletion.owner()), clock, Deletion.Scope.OWNER);
            long until =
                    deletion.time() == null ? Long.MAX_VALUE : deletion.time().toEpochMilli();
            publish(new Deletion(soFar.id(), clock, soFar.scope(), Math.min(until, soFar.until())));
        } else if (item instanceof Item.RawConcealment wish) {
            long until = clock == PostEvent.ARCHIVED ? Long.MAX_VALUE : clock;
            send(Withdrawal.ofTexts(pseudonyms.ofAuthor(wish.author()), clock, until));
            withhold(Outcome.NOTICE);
        } else if (item instanceof Item.RawResync resync) {
            withdraw(resync);
            withhold(Outcome.NOTICE);
        } else if (item instanceof Item.Filtered) {
            withhold(Outcome.FILTERED);
        } else {
            withhold(item instanceof Item.Reject ? Outcome.REJECTED : Outcome.NOTICE);
        }
    }

    /** Passes on a record whose ids are pseudonyms already. */
    public void publish(PostEvent event) {
        send(event);
        published++;
    }

    /** Tells the job the time and what each source has covered. Time whose posts could have been late is left out. */
    public void tick(Map<String, List<Span>> covered) {
        long horizon = clock == PostEvent.ARCHIVED ? Long.MIN_VALUE : schedule.horizon(clock);
        cover(covered.entrySet().stream()
                .map(source -> new Tick.Coverage(
                        plan, source.getKey(), Span.from(horizon, source.getValue()), List.of(), splits(), languages()))
                .toList());
    }

    /** Ticks, and returns once Kafka durably holds everything so far. */
    public void cover(List<Tick.Coverage> coverage) {
        outlet.tick(new Tick(clock, coverage));
    }

    /** Lets an archive's buckets seal up to a time, once all of its posts are published. */
    public void sealUntil(long time) {
        outlet.tick(new Tick(time, List.of()));
    }

    public void flush() {
        outlet.flush();
    }

    /** How many inputs went on to the ledger, which accounts for those. */
    public long published() {
        return published;
    }

    /** The outcomes of the inputs that stopped here. */
    public Map<Outcome, Long> withheld() {
        return Map.copyOf(withheld);
    }

    private void send(PostEvent event) {
        if (recurring != null) {
            recurring.note(event);
        }
        outlet.send(event);
    }

    /** A post that would be late if it were repeated could not count again, so it loses only its text. */
    private void withdraw(Item.RawResync resync) {
        String author = pseudonyms.ofAuthor(resync.author());
        long until = resync.time().toEpochMilli();
        long from = Long.MIN_VALUE;
        if (clock != PostEvent.ARCHIVED) {
            from = schedule.horizon(clock) + RESYNC_MILLIS;
            send(Withdrawal.ofTexts(author, clock, Math.min(from - 1, until)));
        }
        send(Withdrawal.ofVersionsBelow(resync.version(), author, clock, from, until));
    }

    private void accept(String source, Item.RawPost post, Instant claimed, @Nullable Analysis ahead) {
        boolean live = clock != PostEvent.ARCHIVED;
        long time = live ? Math.min(claimed.toEpochMilli(), clock) : claimed.toEpochMilli();
        boolean removed = Texts.isPlaceholder(post.text());
        boolean late = live && time < schedule.horizon(clock);
        if (post.exposure().isAnswer() && (removed || late)) {
            // The first copy was accounted for.
            return;
        }
        if (removed && post.version() > 0) {
            accept(source, new Item.RawDeletion(post.identity()));
        } else if (removed) {
            withhold(Outcome.FILTERED);
        } else if (late) {
            withhold(Outcome.LATE);
        } else {
            Analysis found = ahead == null ? analyzer.of(post) : ahead;
            Passage passage = found.passage();
            String author = ownerOf(post.author());
            List<String> addresses = live || linked ? addressesOf(post) : null;
            var prepared = new Post(
                            pseudonyms.ofPost(post.identity()),
                            post.version(),
                            author,
                            time,
                            clock,
                            passage.text(),
                            passage.language(),
                            post.repost(),
                            planAt(time),
                            source,
                            post.original() == null ? null : pseudonyms.ofPost(post.original()),
                            ownerOf(post.alias()),
                            splitOf(source, post, author),
                            addresses == null ? null : Links.of(addresses, pseudonyms))
                    .with(
                            post.exposure(),
                            addresses != null && (live || sampled) ? analyzer.articleOf(post, addresses) : null);
            prepared = placed(prepared, found.named(), found.origin());
            if (languages != null) {
                languages.note(prepared);
            }
            if (!live) {
                breadth().note(prepared);
            }
            publish(drawn(prepared, post.identity()));
        }
    }

    private String planAt(long time) {
        Long until = plansBefore.higherKey(time);
        return until == null ? plan : Objects.requireNonNull(idsOfPlans.get(until));
    }

    /** Evidence, recordings and backfills need the text of a post that is outside the sample. */
    private Post drawn(Post post, String identity) {
        Map.Entry<Long, Plan> earlier = plansBefore.higherEntry(post.time());
        ScoringSample sample = (earlier == null ? adopted : earlier.getValue()).sample();
        if (sample == null || sample.draws(identity)) {
            return post;
        }
        if (sampled || clock != PostEvent.ARCHIVED) {
            return post.with(Undrawn.WITH_TEXT);
        }
        if (unneeded == null) {
            unneeded = new UnneededTexts(adopted);
        }
        return unneeded.undrawn(post);
    }

    private static Post placed(Post post, List<String> named, List<String> origin) {
        Post placed = named.isEmpty() ? post : post.with(Dimension.PLACE, Located.in(named));
        return origin.isEmpty() ? placed : placed.with(Dimension.ORIGIN, Located.in(origin));
    }

    private @Nullable String splitOf(String source, Item.RawPost post, @Nullable String author) {
        if (adopted.dimensionsOf(source).contains(Dimension.SPLIT)) {
            return liveSplits.nameOf(post.split());
        }
        return splits == null ? null : splits.note(post.split(), author);
    }

    private static List<String> addressesOf(Item.RawPost post) {
        return post.repost() ? List.of() : post.links().isEmpty() ? Masks.linksIn(post.text()) : post.links();
    }

    private @Nullable String ownerOf(@Nullable String owner) {
        return owner == null || Texts.isPlaceholder(owner) ? null : pseudonyms.ofAuthor(owner);
    }

    private void withhold(Outcome outcome) {
        withheld.merge(outcome, 1L, Long::sum);
    }
}
