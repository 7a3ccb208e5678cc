package org.tidewatch.core.coordination;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.Json;
import org.tidewatch.core.coordination.Coordination.Group;
import org.tidewatch.core.coordination.Coordination.Rise;
import org.tidewatch.core.coordination.Coordination.Sign;
import org.tidewatch.core.coordination.Coordination.Verdict;
import org.tidewatch.core.coordination.Coordination.Wording;
import org.tidewatch.core.post.Link;
import org.tidewatch.core.time.Span;

class CoordinationCheckTest {
    private static final long MINUTE = 60_000;
    private static final int DAY = 1_440;
    private static final Span SPAN = new Span(0, DAY * MINUTE);
    private static final String TEMPLATE = "{Honestly|Frankly|Truly} the {new|latest} {vaccine|jab|shot} is"
            + " {dangerous|unsafe|harmful} for {kids|children} / {doctors|experts|officials} are {hiding|burying} the"
            + " {truth|facts|data} / {share|spread|repost} this before it {is deleted|disappears}";
    private static final String HEADLINE = "Harbour bridge closed after storm tears down cables";

    private final Random random = new Random(1);
    private int posted;
    private List<CheckedPost> background = Stream.concat(
                    posts(300, DAY, false, i -> chatter()).stream(), posts(100, DAY, true, i -> chatter()).stream())
            .toList();

    @Test
    void aRingAmongACrowdIsFoundInAnyOrderAndTheRiseIsJudgedWithoutIt() {
        List<CheckedPost> ring = posts(70, 10, true, i -> spun(TEMPLATE));
        var posts = new ArrayList<>(ring);
        posts.addAll(posts(50, DAY, false, i -> "the vaccine " + chatter()));

        var check = new CoordinationCheck(posts, background, SPAN);
        Coordination finding = check.finding(120, 60);

        assertThat(check.suspected())
                .containsExactlyInAnyOrderElementsOf(
                        ring.stream().map(CheckedPost::id).toList());
        assertThat(groupOf(finding).newAccounts()).isEqualTo(new Sign(true, 70, 70, 100, 450));
        assertThat(finding.rise()).isEqualTo(new Rise(120, 50, 60, false));
        assertThat(finding.summary())
                .startsWith(
                        "This looks coordinated: 70 of the 120 posts that were read, by 70 accounts, reword one template.")
                .endsWith(
                        "The rise does not stand without the suspected posts: 50 of 120 remain, and it takes more than 60.");
        assertThat(check.finding(120, 40).explainsRise()).isFalse();
        assertThat(Json.text(finding)).doesNotContain("vaccine", "author");
        assertThat(Json.read(Json.text(finding), Coordination.class)).isEqualTo(finding);
        Collections.shuffle(posts, random);
        assertThat(new CoordinationCheck(posts, background, SPAN).finding(120, 60))
                .isEqualTo(finding);
    }

    @Test
    void aTemplateTakesOneFurtherSignAlsoInAScriptWithNoSpaces() {
        String chinese = "{这种|新的}{疫苗|药物|针剂}对{孩子|老人}{非常危险|很有害} / {医生|专家|官员}在{隐瞒|掩盖}{真相|数据} / 请{转发|分享}";

        assertThat(verdictOf(posts(70, 10, false, i -> spun(chinese)))).isEqualTo(Verdict.COORDINATED);
        assertThat(verdictOf(posts(70, DAY, true, i -> spun(TEMPLATE)))).isEqualTo(Verdict.COORDINATED);
        assertThat(groupOf(check(posts(70, 60, false, i -> spun(TEMPLATE)))).minutes())
                .isEqualTo(60);
        List<CheckedPost> slow = posts(70, DAY, false, i -> spun(TEMPLATE));
        assertThat(verdictOf(slow)).isEqualTo(Verdict.POSSIBLE);
        assertThat(verdictOf(linking(slow, i -> "one"))).isEqualTo(Verdict.COORDINATED);
    }

    @Test
    void aFewTextsAreOneRingOnlyIfTheyMakeMostOfABurstOfNewAccounts() {
        List<String> script = Stream.generate(this::chatter).limit(3).toList();
        IntFunction<String> text = i -> script.get(i % script.size());

        Group group = groupOf(check(posts(42, 110, true, text)));
        assertThat(group.wording()).isEqualTo(Wording.SCRIPTED);
        assertThat(group.posts()).isEqualTo(42);
        assertThat(verdictOf(posts(28, 30, true, i -> "buy these drops today w" + i % 7)))
                .isEqualTo(Verdict.COORDINATED);
        assertThat(verdictOf(posts(28, 30, true, i -> "RIP w" + i % 7))).isEqualTo(Verdict.NOT_FOUND);
        assertThat(verdictOf(posts(42, DAY, true, text))).isEqualTo(Verdict.NOT_FOUND);
        assertThat(verdictOf(posts(42, 10, false, text))).isEqualTo(Verdict.NOT_FOUND);
        assertThat(verdictOf(posts(100, 10, true, i -> i < 42 ? text.apply(i) : chatter())))
                .isEqualTo(Verdict.NOT_FOUND);
        assertThat(verdictOf(linking(posts(42, 10, true, text), i -> "outlet " + i % 9)))
                .isEqualTo(Verdict.NOT_FOUND);
    }

    @Test
    void retweetsHeadlinesAndARushOfOwnWordsAreNoRing() {
        assertThat(check(posts(70, 10, true, i -> "RT @user: " + spun(TEMPLATE)))
                        .group())
                .isNull();
        assertThat(check(posts(70, 10, true, i -> "the bridge is closed " + chatter()))
                        .group())
                .isNull();
        assertThat(verdictOf(posts(70, 10, false, i -> HEADLINE))).isEqualTo(Verdict.NOT_FOUND);
        Coordination shared = check(linking(posts(70, 10, true, i -> HEADLINE + " " + word()), i -> "outlet " + i % 9));
        assertThat(shared.verdict()).isEqualTo(Verdict.NOT_FOUND);
        assertThat(groupOf(shared).wording()).isEqualTo(Wording.COPIED);
    }

    @Test
    void aWordingThatIsUsualOrAsBunchedAsAllPostsIsNoRing() {
        List<CheckedPost> today = posts(70, 10, false, i -> spun(TEMPLATE));
        List<CheckedPost> usual = background;

        background = posts(100, 10, false, i -> chatter());
        assertThat(verdictOf(today)).isEqualTo(Verdict.POSSIBLE);

        background = Stream.concat(
                        usual.stream(),
                        changed(
                                posts(60, 10, false, i -> spun(TEMPLATE)),
                                post -> new CheckedPost(
                                        post.id(),
                                        post.time() - SPAN.length(),
                                        null,
                                        null,
                                        post.text(),
                                        List.of(),
                                        null,
                                        1))
                                .stream())
                .toList();
        assertThat(verdictOf(today)).isEqualTo(Verdict.NOT_FOUND);
    }

    @Test
    void paraphrasesAreARingOnlyWhereNoCrowdSurroundsThem() {
        List<CheckedPost> alike = embedded(posts(40, 10, true, i -> chatter()), 0.4);
        assertThat(groupOf(check(alike)).wording()).isEqualTo(Wording.PARAPHRASED);
        assertThat(verdictOf(alike)).isEqualTo(Verdict.COORDINATED);

        List<CheckedPost> retweets = embedded(posts(30, 10, true, i -> "RT @user: " + HEADLINE), 0.4);
        assertThat(verdictOf(Stream.concat(alike.stream(), retweets.stream()).toList()))
                .isEqualTo(Verdict.NOT_FOUND);
    }

    @Test
    void whatCouldNotBeTestedIsSaid() {
        assertThat(verdictOf(posts(19, 10, true, i -> spun(TEMPLATE)))).isEqualTo(Verdict.UNTESTED);
        assertThat(verdictOf(posts(70, 10, true, i -> ""))).isEqualTo(Verdict.UNTESTED);

        Coordination unsigned = check(changed(
                posts(70, 10, true, i -> spun(TEMPLATE)),
                post -> new CheckedPost(post.id(), post.time(), null, null, post.text(), List.of(), null, 4)));
        assertThat(unsigned.verdict()).isEqualTo(Verdict.POSSIBLE);
        assertThat(String.join(" ", unsigned.summary()))
                .contains("authors are not known", "fewer than about 80 accounts", "Only words were compared");

        background = posts(300, DAY, true, i -> chatter());
        Coordination young = check(posts(70, 10, true, i -> spun(TEMPLATE)));
        assertThat(young.verdict()).isEqualTo(Verdict.COORDINATED);
        assertThat(groupOf(young).newAccounts()).isNull();
    }

    private Coordination check(List<CheckedPost> posts) {
        return new CoordinationCheck(posts, background, SPAN).finding();
    }

    private Verdict verdictOf(List<CheckedPost> posts) {
        return check(posts).verdict();
    }

    private static Group groupOf(Coordination finding) {
        return Objects.requireNonNull(finding.group());
    }

    private List<CheckedPost> posts(int count, int minutes, @Nullable Boolean newAccounts, IntFunction<String> text) {
        return IntStream.range(0, count)
                .mapToObj(i -> new CheckedPost(
                        "p" + ++posted,
                        random.nextLong(minutes * MINUTE),
                        "author " + posted,
                        newAccounts,
                        text.apply(i),
                        List.of(),
                        null,
                        1))
                .toList();
    }

    private List<CheckedPost> linking(List<CheckedPost> posts, IntFunction<String> link) {
        return changed(posts, post -> with(post, List.of(new Link(link.apply(posts.indexOf(post)), "")), null));
    }

    private List<CheckedPost> embedded(List<CheckedPost> posts, double noise) {
        return changed(posts, post -> {
            var embedding = new float[16];
            for (int i = 0; i < embedding.length; i++) {
                embedding[i] = (float) (1 + noise * random.nextGaussian());
            }
            return with(post, List.of(), embedding);
        });
    }

    private static CheckedPost with(CheckedPost post, List<Link> links, float @Nullable [] embedding) {
        return new CheckedPost(
                post.id(), post.time(), post.authorKey(), post.newAccount(), post.text(), links, embedding, 1);
    }

    private static List<CheckedPost> changed(List<CheckedPost> posts, UnaryOperator<CheckedPost> change) {
        return posts.stream().map(change).toList();
    }

    private String spun(String template) {
        String text = Pattern.compile("\\{(.*?)}").matcher(template).replaceAll(choice -> {
            String[] options = choice.group(1).split("\\|", -1);
            return options[random.nextInt(options.length)];
        });
        var clauses = new ArrayList<>(List.of(text.split(" / ", -1)));
        Collections.shuffle(clauses, random);
        return String.join(". ", clauses);
    }

    private String chatter() {
        return Stream.generate(this::word).limit(10).collect(Collectors.joining(" "));
    }

    private String word() {
        return "w" + Integer.toString(random.nextInt(3_000), 36);
    }
}
