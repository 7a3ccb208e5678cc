package org.tidewatch.core.coordination;

import static org.tidewatch.core.coordination.Coordination.shows;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.coordination.Coordination.Group;
import org.tidewatch.core.coordination.Coordination.Rise;
import org.tidewatch.core.coordination.Coordination.Verdict;
import org.tidewatch.core.coordination.Coordination.Wording;
import org.tidewatch.core.time.Span;

/**
 * Looks for a ring among an alert's or a theme's posts. Many accounts must share a wording, and show further signs:
 * bunched timing, accounts that were not seen lately, or one link. The likelier a crowd is to share that kind of wording,
 * the more signs it takes. The result does not depend on the order of the posts.
 */
public final class CoordinationCheck {
    /** Of a ring. Where no author is known, as many posts. */
    public static final int LEAST_ACCOUNTS = 20;

    /** A crowd repeats a text of up to so many words, such as a headline, without saying whose it is. */
    private static final int HEADLINE_WORDS = 14;
    /** A wording is usual, like a greeting or a game's score, unless it has so many times the posts of an earlier day. */
    private static final double TIMES_USUAL = 2;

    private static final double OTHER_LINKS = 0.3;

    /** Of a script. */
    private static final int MOST_TEXTS = 15;
    /** Of the posts that were read. A crowd repeats some texts too, but writes more of its own. */
    private static final double LEAST_SCRIPTED = 0.6;

    private record Judged(Verdict verdict, Group group, List<CheckedPost> posts) {}

    private final List<CheckedPost> posts;
    private final List<CheckedPost> background;
    private final Span span;
    private final int read;
    private final List<Judged> groups = new ArrayList<>();
    private final DistinctText.Numbering numbering = new DistinctText.Numbering();

    /** Split into words only if a template needs them, as that takes longer than the rest of the check. */
    private @Nullable List<DistinctText> earlierTexts;

    /**
     * Runs the check.
     *
     * @param posts all of the posts in question, or a random sample
     * @param background a random sample of all posts in the span, to compare timing and accounts with, and of earlier ones,
     *     to tell wordings that are usual. It may be empty, and may hold some of {@code posts}
     * @param span the hour or day that {@code posts} are from
     */
    public CoordinationCheck(List<CheckedPost> posts, List<CheckedPost> background, Span span) {
        Set<String> ids = posts.stream().map(CheckedPost::id).collect(Collectors.toSet());
        this.posts = posts;
        this.background =
                background.stream().filter(post -> !ids.contains(post.id())).toList();
        this.span = span;
        read = (int) posts.stream().filter(post -> !post.text().isBlank()).count();
        if (read >= LEAST_ACCOUNTS) {
            search();
        }
    }

    /** The ids of each ring's posts, the largest ring first. */
    public List<Set<String>> rings() {
        return groups.stream()
                .filter(judged -> judged.verdict() == Verdict.COORDINATED)
                .map(ring -> ring.posts().stream().map(CheckedPost::id).collect(Collectors.toSet()))
                .toList();
    }

    /** The ids of the posts of every ring that was found. */
    public Set<String> suspected() {
        return rings().stream().flatMap(Set::stream).collect(Collectors.toSet());
    }

    /** With no rise to judge. */
    public Coordination finding() {
        return finding(null);
    }

    /** For a rise to {@code authors} distinct authors, where up to {@code upper} would have been none. */
    public Coordination finding(long authors, double upper) {
        Set<String> suspected = suspected();
        long remaining = Math.round(authors
                * voicesOf(posts.stream().filter(post -> !suspected.contains(post.id())))
                / Math.max(1, voicesOf(posts.stream())));
        return finding(new Rise(authors, remaining, upper, remaining > upper));
    }

    /** For a caller that has judged the rise without the {@link #suspected} posts. */
    public Coordination finding(@Nullable Rise rise) {
        Judged first = groups.isEmpty() ? null : groups.get(0);
        Verdict verdict =
                first != null ? first.verdict() : read < LEAST_ACCOUNTS ? Verdict.UNTESTED : Verdict.NOT_FOUND;
        var figures = new Coordination(
                verdict,
                List.of(),
                read,
                first == null ? null : first.group(),
                verdict == Verdict.COORDINATED ? rise : null);
        int elsewhere = first == null
                ? 0
                : Math.max(0, suspected().size() - first.posts().size());
        return new Coordination(
                verdict, Sentences.of(figures, posts, elsewhere), read, figures.group(), figures.rise());
    }

    private void search() {
        List<DistinctText> all = DistinctText.of(posts, numbering);
        List<DistinctText> texts =
                all.stream().filter(DistinctText::isComparable).toList();
        List<Phrasing> templates = Templates.among(texts, LEAST_ACCOUNTS);
        for (Phrasing template : templates) {
            Wording wording = template.wording();
            judge(
                    template.texts(),
                    wording,
                    () -> (wording == Wording.COPIED && template.length() <= HEADLINE_WORDS) || isUsual(template));
        }
        if (judgeScript(all, templates)) {
            return;
        }
        List<DistinctText> alike = Paraphrases.among(
                texts, Stream.concat(posts.stream(), background.stream()).toList());
        // Where a template explains most of them, its words are the better evidence.
        if (templates.stream()
                .noneMatch(template -> 2
                                * alike.stream()
                                        .filter(Set.copyOf(template.texts())::contains)
                                        .count()
                        > alike.size())) {
            judge(alike, Wording.PARAPHRASED, () -> true);
        }
        groups.sort(Comparator.comparing(Judged::verdict)
                .thenComparingInt(judged -> -judged.posts().size()));
    }

    /** A ring may share out a few texts, of which none has enough accounts alone. If so, it is the only group. */
    private boolean judgeScript(List<DistinctText> texts, List<Phrasing> templates) {
        List<Phrasing> parts = Templates.withLesser(templates, texts);
        List<DistinctText> script =
                parts.stream().flatMap(part -> part.texts().stream()).toList();
        List<CheckedPost> members = DistinctText.postsOf(script);
        if (parts.size() < 2
                || parts.size() > MOST_TEXTS
                || members.size() < LEAST_SCRIPTED * read
                || Signs.accountsOf(members) < LEAST_ACCOUNTS) {
            return false;
        }
        Group group = new Signs(members, posts, background, span).of(Wording.SCRIPTED, script.size());
        boolean ring = shows(group.bunched())
                && (shows(group.newAccounts()) || !rings().isEmpty())
                && !isNews(members, group)
                && parts.stream().noneMatch(this::isUsual);
        if (ring) {
            groups.clear();
            groups.add(new Judged(Verdict.COORDINATED, group, members));
        }
        return ring;
    }

    /** {@code common} says that a crowd may well share the wording, so that it takes both timing and new accounts. */
    private void judge(List<DistinctText> texts, Wording wording, BooleanSupplier common) {
        List<CheckedPost> members = DistinctText.postsOf(texts);
        if (members.stream().map(CoordinationCheck::voiceOf).distinct().count() < LEAST_ACCOUNTS) {
            return;
        }
        Group group = new Signs(members, posts, background, span).of(wording, texts.size());
        boolean bunched = shows(group.bunched());
        boolean newAccounts = shows(group.newAccounts());
        boolean ring;
        boolean possible;
        if (isNews(members, group)) {
            ring = wording == Wording.TEMPLATE && bunched && group.minutes() == Signs.SHORTEST_MINUTES && newAccounts;
            possible = false;
        } else if (common.getAsBoolean()) {
            ring = bunched && newAccounts;
            possible = bunched && group.newAccounts() == null;
        } else {
            ring = bunched
                    || newAccounts
                    || (wording == Wording.TEMPLATE && group.sharedLink().shown());
            possible = true;
        }
        // One account may have written them all.
        Verdict verdict = ring && group.accounts() != null
                ? Verdict.COORDINATED
                : possible ? Verdict.POSSIBLE : Verdict.NOT_FOUND;
        groups.add(new Judged(verdict, group, members));
    }

    /** Many outlets print one agency's report, and their readers link to each. A ring has one link, or none. */
    private static boolean isNews(List<CheckedPost> members, Group group) {
        long linking = members.stream().filter(post -> !post.links().isEmpty()).count();
        return linking - group.sharedLink().count() >= OTHER_LINKS * members.size();
    }

    private boolean isUsual(Phrasing template) {
        List<CheckedPost> earlier =
                background.stream().filter(post -> post.time() < span.from()).toList();
        if (earlierTexts == null) {
            earlierTexts = DistinctText.of(earlier, numbering);
        }
        long first = earlier.stream().mapToLong(CheckedPost::time).min().orElse(span.from());
        double days =
                Math.max(1, (double) (span.from() - first) / Duration.ofDays(1).toMillis());
        double before = weightOf(earlierTexts.stream().filter(template::covers).toList());
        return weightOf(template.texts()) < TIMES_USUAL * before / days;
    }

    private static double weightOf(List<DistinctText> texts) {
        return DistinctText.postsOf(texts).stream()
                .mapToDouble(CheckedPost::weight)
                .sum();
    }

    private static double voicesOf(Stream<CheckedPost> posts) {
        return posts
                .collect(Collectors.toMap(CoordinationCheck::voiceOf, CheckedPost::weight, Math::min))
                .values()
                .stream()
                .mapToDouble(Double::doubleValue)
                .sum();
    }

    private static String voiceOf(CheckedPost post) {
        return Objects.requireNonNullElse(post.authorKey(), post.id());
    }
}
