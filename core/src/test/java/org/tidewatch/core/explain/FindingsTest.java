package org.tidewatch.core.explain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.Json;
import org.tidewatch.core.explain.Explanation.Check;
import org.tidewatch.core.explain.Explanation.Peak;
import org.tidewatch.core.explain.Explanation.State;
import org.tidewatch.core.explain.Explanation.Term;
import org.tidewatch.core.explain.Explanation.Without;
import org.tidewatch.core.post.Link;

class FindingsTest {
    private static final String CHAIN =
            "they are hiding what is in the reservoir so tell everyone you know before it gets deleted";
    private static final Link STORY = new Link("k1", "news.example/…/harbour-bridge-closed-by-storm");

    private final Random random = new Random(3);
    private final List<SampledPost> posts = new ArrayList<>();
    private List<SampledPost> baseline = IntStream.range(0, 700)
            .mapToObj(i -> new SampledPost("b" + i, "s", "earlier" + i, "the " + chatter(), List.of(), 1))
            .toList();
    private List<SampledReposts> reposts = List.of();
    private Long total;

    @Test
    void aBroadRiseSurvivesEverythingAndNamesWhatRose() {
        add(100, i -> "the " + chatter());
        add(200, i -> "the bridge " + chatter() + " #StormWatch", STORY);
        add(200, i -> chatter() + " the bridge");

        Explanation explanation = explain("authors", 500);

        assertThat(explanation.checks()).allMatch(Check::survives);
        assertThat(check(explanation, Without.LINK).remaining()).isEqualTo(300);
        assertThat(explanation.spreading()).isEmpty();
        assertThat(explanation.words())
                .containsExactly(new Term("bridge", 400, 0.8, 500L, 0.0, (long) baseline.size()));
        assertThat(explanation.hashtags()).extracting(Term::term).containsExactly("#stormwatch");
        assertThat(explanation.links())
                .containsExactly(new Term(STORY.label(), 200, 0.4, 500L, 0.0, (long) baseline.size()));
        assertThat(explanation.evidence().state()).isEqualTo(State.COMPLETE);
        assertThat(explanation.summary())
                .containsExactly(
                        "500 authors, against 100.0 expected (95% interval 80 to 121).",
                        "The alert stands without the most active accounts, the copies, the top link, even all at once.",
                        "No coordination was found: among the 500 posts that were read, no wording is shared by 20 accounts, retweets aside.");
        assertThat(Json.read(Json.write(explanation), Explanation.class)).isEqualTo(explanation);
    }

    @Test
    void aWordsShareIsOfAllThePeaksAuthorsThoughMostOfThemCopied() {
        add(10, i -> "police " + chatter());
        add(2, i -> chatter());
        add(88, i -> CHAIN);

        assertThat(explain("authors", 100).words()).containsExactly(new Term("police", 10, 0.1, 100L, 0.0, 700L));
    }

    @Test
    void thoseWhoCopiedAWordCountAmongItsAuthors() {
        add(10, i -> "reservoir " + chatter());
        add(10, i -> chatter());
        add(80, i -> CHAIN);

        assertThat(explain("authors", 100).words()).containsExactly(new Term("reservoir", 90, 0.9, 100L, 0.0, 700L));
    }

    @Test
    void spellingsOfAWordAreOneTermThatIsShownAsMostWroteIt() {
        add(8, i -> "Depresión #Año_Nuevo 晚上，海边 " + chatter());
        add(7, i -> "DEPRESION #ano_nuevo 晚上，海边 " + chatter());

        Explanation explanation = explain("authors", 15);

        assertThat(explanation.words()).extracting(Term::term).containsExactly("depresión", "晚上", "海边");
        assertThat(explanation.hashtags()).containsExactly(new Term("#año_nuevo", 15, 1, 15L, 0.0, 700L));
        assertThat(Examples.from(posts, Set.of("#año_nuevo"))).hasSize(15);
    }

    @Test
    void copiesAreToldWithThePostsThatTheyAreAShareOf() {
        add(60, i -> "the bridge on the north road has been closed by the police");
        add(90, i -> chatter());

        assertThat(explain("authors", 150).summary())
                .contains("One item is spreading: 60 copies, which are 40% of the 150 posts.");
    }

    @Test
    void tenThousandNearCopiesAndTheirRepostsAreOneItemWhoseWordsAreNotListed() {
        add(100, i -> chatter());
        add(10_000, i -> switch (i % 4) {
            case 0 -> "@user " + CHAIN + " https://link";
            case 1 -> CHAIN.toUpperCase(Locale.ROOT) + "!! " + i;
            case 2 -> word() + " " + CHAIN + " " + word();
            default -> CHAIN.replace("everyone", word());
        });
        reposts = List.of(new SampledReposts(Copies.keyOf("RT @user: " + CHAIN.substring(0, 75)), 700, 700));

        Explanation explanation = explain("authors", 10_100);

        assertThat(explanation.spreading()).singleElement().satisfies(item -> {
            assertThat(item.copies()).isEqualTo(10_000);
            assertThat(item.reposts()).isEqualTo(700);
        });
        assertThat(check(explanation, Without.COPIES)).isEqualTo(new Check(Without.COPIES, 1, 101, 140, false, true));
        assertThat(check(explanation, Without.ACCOUNTS).survives()).isTrue();
        assertThat(new String(Json.write(explanation), UTF_8)).doesNotContain("reservoir");
    }

    @Test
    void aRingsRewordingsAreCopiesOfOneText() {
        add(100, i -> chatter());
        List<String> words = List.of(CHAIN.split(" "));
        for (int i = 0; i < 70; i++) {
            String text = words.stream()
                    .map(word -> word + "abc".charAt(random.nextInt(3)))
                    .collect(Collectors.joining(" "));
            posts.add(new SampledPost(
                    "r" + i, "s", "ring" + i, text, List.of(), 1, false, 1_000L * i + 3_600_000, true, null));
        }

        Explanation explanation = explain("authors", 170);

        assertThat(check(explanation, Without.COPIES)).isEqualTo(new Check(Without.COPIES, 1, 101, 140, false, true));
        assertThat(explanation.summary().get(1)).startsWith("This looks coordinated: 70 of the 170 posts");
        assertThat(explanation.summary())
                .contains(
                        "The rise does not stand without the suspected posts: 100 of 170 remain, and it takes more than 140.")
                .noneMatch(line -> line.contains("alert stands"));
    }

    @Test
    void aPostThatIsOnlyRepostedIsOneItemAndChangesNoCheck() {
        add(200, i -> chatter());
        reposts = List.of(new SampledReposts("words a", 10_000, 10_000), new SampledReposts("words b", 2, 200));

        Explanation explanation = explain("authors", 200);

        assertThat(explanation.spreading()).containsExactly(new Explanation.Item(0, 10_000, null, 0, null));
        assertThat(explanation.checks()).allMatch(check -> check.remaining() == 200);
    }

    @Test
    void aGreetingThatIsAsCommonAsEverIsNotSpreading() {
        add(400, i -> i % 4 == 0 ? "Good morning!" : chatter());
        baseline = posts.stream()
                .map(post -> new SampledPost("old " + post.id(), "s", null, post.text(), List.of(), 1))
                .toList();

        Explanation explanation = explain("authors", 400);

        assertThat(explanation.spreading()).isEmpty();
        assertThat(check(explanation, Without.COPIES).remaining()).isEqualTo(400);
    }

    @Test
    void aRiseBehindAFloodStandsAgainstTheDenominatorWithoutTheFlood() {
        add(600, i -> chatter());
        add(9_000, i -> CHAIN);
        total = 10_000L;

        var peak = new Peak(
                "posts",
                "*",
                "*",
                "*",
                Map.of(),
                "day",
                "1970-01-01T00:00Z",
                "1970-01-02T00:00Z",
                "authors",
                9_600,
                1_000,
                900,
                1_100,
                1_200,
                false);
        Check copies = check(explain(peak), Without.COPIES);

        assertThat(copies.upper()).isBetween(100.0, 200.0);
        assertThat(copies.survives()).isTrue();
    }

    @Test
    void whatFewAuthorsUseIsNeverNamedHoweverOftenTheyUseIt() {
        add(100, i -> chatter());
        var page = new Link("k2", "adaquill.example");
        for (int i = 0; i < 900; i++) {
            posts.add(
                    new SampledPost("busy" + i, "s", "a" + i % 9, "adaquill #adaquill " + chatter(), List.of(page), 1));
        }
        add(30, i -> "ask ada_quill or quill1987 on 07700900123 " + chatter());

        Explanation explanation = explain("posts", 1030);

        assertThat(new String(Json.write(explanation), UTF_8)).doesNotContain("quill", "0770");
        assertThat(check(explanation, Without.ACCOUNTS).remaining()).isEqualTo(530);
        assertThat(check(explanation, Without.LINK)).isEqualTo(new Check(Without.LINK, 1, 130, 140, false, true));
    }

    @Test
    void aSampleEstimatesTheWholeAndSaysSo() {
        add(4_000, i -> "bridge " + chatter());
        add(12_000, i -> CHAIN);
        List<SampledPost> sample = posts.stream()
                .filter(post -> random.nextInt(16) == 0)
                .map(post -> new SampledPost(post.id(), "s", post.authorKey(), post.text(), List.of(), 16))
                .toList();
        posts.clear();
        posts.addAll(sample);

        Explanation explanation = explain("authors", 16_000);

        assertThat(explanation.evidence().state()).isEqualTo(State.SAMPLED);
        assertThat(explanation.spreading().get(0).copies()).isCloseTo(12_000, withinPercentage(10));
        assertThat(check(explanation, Without.COPIES).remaining()).isCloseTo(4_000, withinPercentage(15));
        assertThat(explanation.words()).extracting(Term::total).containsOnly(16_000L);
        assertThat(explanation.summary()).anyMatch(line -> line.startsWith("Estimated from a random sample"));
    }

    @Test
    void aSampleThatAFloodHasCrowdedOutGivesNoClearVerdict() {
        for (int i = 0; i < 4_000; i++) {
            posts.add(new SampledPost("p" + i, "s", "a" + i, CHAIN, List.of(), 256));
        }

        Explanation explanation = explain("authors", 1_024_000);

        assertThat(check(explanation, Without.COPIES)).isEqualTo(new Check(Without.COPIES, 1, 1, 140, false, false));
        assertThat(explanation.summary()).anyMatch(line -> line.contains("too small to be sure"));
    }

    @Test
    void concealedPostsAreCheckedForAccountsAndAreInNoShareOfWords() {
        add(100, i -> "the bridge " + chatter());
        IntStream.range(0, 400)
                .forEach(i -> posts.add(new SampledPost("c" + i, "s", "shy", "", List.of(), 1, true, 0, null, null)));

        Explanation explanation = explain("posts", 500);

        assertThat(check(explanation, Without.ACCOUNTS).remaining()).isLessThanOrEqualTo(101);
        assertThat(explanation.words()).contains(new Term("bridge", 100, 1, 100L, 0.0, (long) baseline.size()));
        assertThat(explanation.summary()).anyMatch(line -> line.startsWith("The text of 400 of the 500 posts"));
    }

    @Test
    void missingAndPartialEvidenceAreSaidAndTheMixNeedsNone() {
        Explanation without = explain("authors", 500);
        add(100, i -> chatter());

        assertThat(without.evidence().state()).isEqualTo(State.MISSING);
        assertThat(without.checks()).isEmpty();
        assertThat(explain("authors", 500).evidence().state()).isEqualTo(State.PARTIAL);
    }

    private void add(int count, IntFunction<String> text, Link... links) {
        for (int i = 0; i < count; i++) {
            String id = "p" + posts.size();
            posts.add(new SampledPost(id, "s", "author of " + id, text.apply(i), List.of(links), 1));
        }
    }

    private Explanation explain(String unit, long observed) {
        return explain(new Peak(
                "posts",
                "*",
                "*",
                "*",
                Map.of(),
                "day",
                "1970-01-01T00:00Z",
                "1970-01-02T00:00Z",
                unit,
                observed,
                100,
                80,
                121,
                140,
                false));
    }

    private Explanation explain(Peak peak) {
        return new Findings(peak, total, peak.observed(), List.of(), posts, baseline, List.of(), reposts)
                .explain(Instant.EPOCH);
    }

    private static Check check(Explanation explanation, Without without) {
        return explanation.checks().stream()
                .filter(check -> check.without() == without)
                .findFirst()
                .orElseThrow();
    }

    private String chatter() {
        return IntStream.range(0, 12).mapToObj(i -> word()).collect(Collectors.joining(" "));
    }

    private String word() {
        return "w" + (char) ('a' + random.nextInt(26)) + (char) ('a' + random.nextInt(26));
    }
}
