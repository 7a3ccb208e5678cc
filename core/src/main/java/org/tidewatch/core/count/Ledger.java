package org.tidewatch.core.count;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.count.LedgerEntry.Revision;
import org.tidewatch.core.post.Backfill;
import org.tidewatch.core.post.Deletion;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.post.Exposure;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.post.Withdrawal;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;

/**
 * Makes each post count once. The {@link CopyRule} picks among its copies and a deletion beats all, in whatever order they come. Only
 * winners are scored, so a repeat costs no inference. Not thread-safe.
 */
public final class Ledger {
    /**
     * The effect of a batch.
     *
     * @param entries the new entry of every post in the batch
     * @param accounts the change in the number of inputs with each outcome
     * @param pending what slow signals have yet to score
     */
    public record Result(
            Map<String, LedgerEntry> entries,
            List<Change> changes,
            Map<Outcome, Long> accounts,
            List<Evidence> evidence,
            List<PendingScore> pending) {
        private static Result startingFrom(Map<String, LedgerEntry> stored) {
            return new Result(
                    new HashMap<>(stored),
                    new ArrayList<>(),
                    new EnumMap<>(Outcome.class),
                    new ArrayList<>(),
                    new ArrayList<>());
        }

        LedgerEntry entryOf(PostEvent event) {
            return entries.getOrDefault(event.id(), LedgerEntry.UNSEEN);
        }
    }

    /** An event, whether it concerns the newest version of its post and, if it is that version, its topics. */
    private record Step(PostEvent event, boolean newest, List<String> topics) {
        /** Whether it is a post to be scored: one of the sample, or of a topic beside {@code all}. */
        boolean scored() {
            return newest && event instanceof Post post && (post.undrawn() == null || topics.size() > 1);
        }
    }

    /** The scores of one plan's posts, each followed by that of any headline, and the versions of the custom tasks that gave them. */
    private record Scored(Iterator<Scores> scores, Set<String> tasks) {}

    private final Plans plans;
    private final Scorer scorer;
    private final Function<Plan, Scorer> planScorers;
    private final Set<String> slow;
    private final Function<String, Scorer> earlierModels;
    private final EvidenceMaker evidence;
    private final CopyRule copies = new CopyRule();
    private @Nullable ThemeFeed themes;
    private RecurringIds recurring = RecurringIds.ANY;

    public Ledger(Plans plans, Scorer scorer) {
        this(plans, scorer, List.of(), model -> Scorer.OFF, ArchiveSample.SIZE);
    }

    public Ledger(
            Plans plans, Scorer scorer, List<CustomTask> slow, Function<String, Scorer> earlierModels, int sampleSize) {
        this(plans, scorer, slow, earlierModels, plan -> scorer, sampleSize);
    }

    /**
     * @param slow the tasks that score posts later, apart from the scorer
     * @param earlierModels gives the scorer with a fingerprint, for a backlog that was stamped for another model
     * @param planScorers gives the scorer for a plan of the present model, which may have signals that were added since
     * @param sampleSize this ledger's part of an archive's sample; 0 to keep none
     */
    public Ledger(
            Plans plans,
            Scorer scorer,
            List<CustomTask> slow,
            Function<String, Scorer> earlierModels,
            Function<Plan, Scorer> planScorers,
            int sampleSize) {
        this.slow = slow.stream().map(CustomTask::version).collect(Collectors.toSet());
        this.earlierModels = earlierModels;
        this.plans = plans;
        this.scorer = scorer;
        this.planScorers = planScorers;
        this.evidence = new EvidenceMaker(plans, sampleSize);
    }

    /** Has the posts of an archive passed on for themes. */
    public void feed(ThemeFeed feed) {
        themes = feed;
    }

    /** Spares it the ranking of a post that has no other copy. */
    public void expect(RecurringIds ids) {
        recurring = ids;
    }

    /** Applies a batch, given the stored entries of those of its posts that have one. */
    public Result apply(List<PostEvent> batch, Map<String, LedgerEntry> stored) {
        var result = Result.startingFrom(stored);
        stored.values().forEach(entry -> entry.account(result.accounts(), -1));

        var steps = new ArrayList<Step>(batch.size());
        var passagesByPlan = new HashMap<String, List<Passage>>();
        for (PostEvent event : batch) {
            boolean newest = note(event, result);
            var step = new Step(
                    event,
                    newest,
                    newest && event instanceof Post post
                            ? plans.get(post.plan()).topicsOf(post)
                            : List.of());
            steps.add(step);
            if (step.scored() && event instanceof Post post) {
                List<Passage> passages = passagesByPlan.computeIfAbsent(post.plan(), unused -> new ArrayList<>());
                passages.add(passageOf(post));
                Passage headline = Articles.headlineOf(post);
                if (headline != null) {
                    passages.add(headline);
                }
            }
        }
        var scores = new HashMap<String, Scored>();
        passagesByPlan.forEach(
                (plan, passages) -> scores.put(plan, score(plans.get(plan).plan(), passages)));
        steps.forEach(step -> settle(step, scores, result));

        result.entries().values().forEach(entry -> entry.account(result.accounts(), 1));
        return result;
    }

    /** Adds what slow signals have scored or missed, given the stored entries of those posts. */
    public Result amend(List<LateScore> scores, Map<String, LedgerEntry> stored) {
        var result = Result.startingFrom(stored);
        scores.forEach(score -> score.applyTo(result, plans));
        return result;
    }

    /** Does all that needs no scores, and says whether the event concerns the newest version. */
    private boolean note(PostEvent event, Result result) {
        LedgerEntry entry = result.entryOf(event);
        if (event instanceof Post post && !post.exposure().isAnswer()) {
            Revision revision =
                    recurring.hasPost(post.id()) ? copies.revisionOf(post) : new Revision(post.version(), 0);
            LedgerEntry seen = entry.withCopy(revision);
            result.entries().put(post.id(), post.exposure() == Exposure.CONCEALED ? seen.withoutText() : seen);
            return entry.yieldsTo(revision);
        }
        if (event instanceof Withdrawal withdrawal && !withdrawal.ofOwner()) {
            LedgerEntry left = withdrawal.kind() == Withdrawal.Kind.TEXT
                    ? entry.withoutText()
                    : entry.withoutVersionsBelow(withdrawal.version());
            result.entries().put(withdrawal.id(), left);
            return left.hasOnlyWithdrawnVersions();
        }
        if (event instanceof Deletion deletion) {
            result.entries().put(deletion.id(), entry.withTombstone());
            result.accounts().merge(Outcome.NOTICE, deletion.scope() == Deletion.Scope.OWNED ? 0L : 1L, Long::sum);
        }
        return event instanceof Backfill backfill && entry.standsAt(backfill.version());
    }

    private void settle(Step step, Map<String, Scored> scoresByPlan, Result result) {
        PostEvent event = step.event();
        Contribution before = result.entryOf(event).standing();
        if (themes != null && before != null && takesText(step)) {
            themes.remove(event.id(), before);
        }
        if (event instanceof Post post && step.newest()) {
            Scored ofPlan = step.scored() ? Objects.requireNonNull(scoresByPlan.get(post.plan())) : null;
            Scores scored =
                    ofPlan == null ? Scores.UNSCORED : permitted(ofPlan.scores().next(), post);
            Scores ofHeadline = ofPlan == null || Articles.headlineOf(post) == null
                    ? Scores.UNSCORED
                    : permitted(ofPlan.scores().next(), post);
            Map<String, Long> custom = ofPlan == null ? Map.of() : customMasksOf(post, scored, ofPlan.tasks());
            Contribution after = contributionOf(post, step.topics(), scored, custom, before);
            boolean concealed =
                    post.exposure().hidesText() || result.entryOf(event).concealed();
            replace(
                    event,
                    after,
                    evidence.of(
                            post,
                            scored,
                            ofHeadline,
                            after,
                            before != null,
                            result.entryOf(event).concealed()),
                    result);
            awaitScores(slowTasksOf(post), post, after, result);
            if (themes != null && !concealed) {
                themes.add(post, scored, after);
            }
        } else if (before == null) {
            return;
        } else if (event instanceof Post copy) {
            // Two servers may deliver one post. It counts once in all, and once for each of them.
            replace(
                    event,
                    before.alsoIn(List.of(), knownSources(before.plan(), List.of(copy.source()))),
                    textAfter(copy, before, result.entryOf(event)),
                    result);
            if (clears(copy, result.entryOf(event))) {
                // A chat signal has passed over the post while its author's wish was unknown.
                List<String> open = slowTasksOf(copy).stream()
                        .filter(task -> !before.custom().containsKey(task))
                        .filter(plans.get(before.plan()).plan().customVersions()::contains)
                        .toList();
                awaitScores(open, copy, before, result);
            }
        } else if (event instanceof Withdrawal withdrawal && withdrawal.kind() == Withdrawal.Kind.TEXT) {
            replace(event, before, EvidenceMaker.concealing(event.id(), before), result);
        } else if (event instanceof Withdrawal && step.newest()) {
            replace(event, null, evidence.of(event, before), result);
        } else if (event instanceof Deletion deletion) {
            replace(event, null, evidence.of(deletion, before), result);
        } else if (event instanceof Backfill backfill && step.newest() && sharesPopulation(before, backfill)) {
            Contribution after = before.alsoIn(backfill.topics(), List.of());
            replace(event, after, new Evidence.Matched(event.id(), after.topics()), result);
        }
    }

    /** Whether the step replaces, conceals or deletes the text that stands. */
    private static boolean takesText(Step step) {
        if (step.event() instanceof Post post) {
            return step.newest() || post.exposure() == Exposure.CONCEALED;
        }
        return step.event() instanceof Withdrawal withdrawal
                ? step.newest() || withdrawal.kind() == Withdrawal.Kind.TEXT
                : step.event() instanceof Deletion;
    }

    /** What a copy that does not win changes in the text that is kept. */
    private @Nullable Evidence textAfter(Post copy, Contribution standing, LedgerEntry entry) {
        if (copy.exposure() == Exposure.CONCEALED) {
            return EvidenceMaker.concealing(copy.id(), standing);
        }
        return clears(copy, entry) ? EvidenceMaker.textOf(copy) : null;
    }

    private boolean clears(Post copy, LedgerEntry entry) {
        return copy.exposure() == Exposure.CLEARED && !entry.concealed() && entry.isNewest(copies.revisionOf(copy));
    }

    private void awaitScores(List<String> tasks, Post post, Contribution counted, Result result) {
        if (counted.undrawn() && counted.scoredTopics(plans.get(counted.plan())).isEmpty()) {
            return;
        }
        for (String task : tasks) {
            Passage passage = passageOf(post).concealedIf(result.entryOf(post).concealed());
            result.pending()
                    .add(new PendingScore(
                            task, post.id(), copies.revisionOf(post), passage, counted.time(), post.arrival()));
        }
    }

    /** Whoever made the cohorts knows their members, so those are never joined to suicide-content scores. */
    private static Scores permitted(Scores scores, Post post) {
        return Slice.isCohort(post.split()) ? scores.withoutSuicide() : scores;
    }

    private static void replace(
            PostEvent event, @Nullable Contribution after, @Nullable Evidence evidence, Result result) {
        LedgerEntry entry = result.entryOf(event);
        Contribution before = entry.standing();
        // With equal contributions the two changes would cancel, but an edit's new text is still evidence.
        if (before != null && !before.equals(after)) {
            result.changes().add(new Change(event.id(), before, -1, event.arrival()));
        }
        if (after != null && !after.equals(before)) {
            result.changes().add(new Change(event.id(), after, 1, event.arrival()));
        }
        result.entries().put(event.id(), entry.withStanding(after));
        if (evidence != null) {
            result.evidence().add(evidence);
        }
    }

    private Contribution contributionOf(
            Post post, List<String> topics, Scores scores, Map<String, Long> custom, @Nullable Contribution before) {
        // A live edit may have taken its arrival as its time, and must not move the post to another bucket.
        long time = before == null || post.arrival() == PostEvent.ARCHIVED ? post.time() : before.time();
        var alone = new Contribution(
                post.author(),
                time,
                post.repost(),
                scores.measures() | (post.undrawn() == null ? 0 : Contribution.UNDRAWN),
                custom,
                post.plan(),
                topics,
                List.of(post.source()),
                languageOf(post),
                post.original(),
                post.split(),
                post.dimensions(),
                post.repost()
                        ? Map.of()
                        : PackedScores.of(scores, plans.get(post.plan()).plan().custom()));
        return before == null ? alone : alone.alsoIn(List.of(), knownSources(post.plan(), before.sources()));
    }

    /** With no text there is no language to find, and an unscored post would pass for one in its declared language. */
    private @Nullable String languageOf(Post post) {
        return post.text().isBlank()
                        && !post.textDropped()
                        && plans.get(post.plan()).plan().findsLanguages()
                ? null
                : post.language();
    }

    /** Like a model, a custom task scores only the posts that were stamped for its version. */
    private Map<String, Long> customMasksOf(Post post, Scores scores, Set<String> scorable) {
        Plan plan = plans.get(post.plan()).plan();
        if (plan.custom().isEmpty() || post.text().isBlank()) {
            return Map.of();
        }
        var masks = new HashMap<String, Long>();
        for (CustomTask task : plan.custom()) {
            if (!isOurs(plan) || !(scorable.contains(task.version()) || slow.contains(task.version()))) {
                masks.put(task.version(), Contribution.MISSED);
            } else if (task.hasScored(scores)) {
                masks.put(task.version(), task.maskOf(scores));
            }
        }
        return masks;
    }

    private List<String> slowTasksOf(Post post) {
        Plan plan = plans.get(post.plan()).plan();
        return slow.isEmpty() || !isOurs(plan) || post.text().isBlank() || Slice.isCohort(post.split())
                ? List.of()
                : plan.customVersions().stream().filter(slow::contains).toList();
    }

    private List<String> knownSources(String plan, List<String> sources) {
        return sources.stream()
                .filter(plans.get(plan).plan().sources()::containsKey)
                .toList();
    }

    private boolean sharesPopulation(Contribution post, Backfill backfill) {
        return post.topics()
                .contains(plans.having(backfill.topics().get(0)).topics().get(0));
    }

    private static Passage passageOf(Post post) {
        return new Passage(post.text(), post.language(), post.exposure().hidesText());
    }

    private Scored score(Plan plan, List<Passage> passages) {
        Scorer chosen = isOurs(plan) ? planScorers.apply(plan) : earlierModels.apply(plan.model());
        return new Scored(
                chosen.score(passages).iterator(),
                chosen.customTasks().stream().map(CustomTask::version).collect(Collectors.toSet()));
    }

    private boolean isOurs(Plan plan) {
        return plan.model().equals(scorer.fingerprint());
    }
}
