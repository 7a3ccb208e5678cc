package org.tidewatch.research.users;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.post.AuthoredPost;
import org.tidewatch.core.post.ViewInputs;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.research.ResearchSettings;
import org.tidewatch.research.users.algebra.Vectors;
import org.tidewatch.research.users.corpus.Population;
import org.tidewatch.research.users.corpus.Profile;
import org.tidewatch.research.users.corpus.UserCorpus;
import org.tidewatch.research.users.settings.Fusion;
import org.tidewatch.research.users.settings.PeriodLength;
import org.tidewatch.research.users.settings.UserSettings;
import org.tidewatch.research.users.settings.View;
import org.tidewatch.research.users.views.ImageView;
import org.tidewatch.research.users.views.MeanView;
import org.tidewatch.research.users.views.Topic;
import org.tidewatch.research.users.views.WordView;

/** Even accounts farm and odd ones sail, each among their own kind. Account 0 goes to sea in the second month. */
class UserStudyTest {
    private static final int USERS = 60;
    private static final LocalDate MARCH = LocalDate.of(2024, 3, 1);
    private static final LocalDate APRIL = MARCH.plusMonths(1);
    private static final List<List<String>> WORDS = List.of(
            List.of("barley", "tractor", "harvest", "barn", "plough", "oats", "meadow", "hay", "calf", "farmerjo"),
            List.of("anchor", "mast", "harbour", "keel", "tide", "rudder", "buoy", "sail", "deck", "gull"));
    private static UserStudy whole;

    /** Not in the class's initialiser, for which the workers that call its encoder would wait. */
    @BeforeAll
    static void studyEveryView() {
        whole = study(posts(), List.of(View.values()), 2);
    }

    @Test
    void everyViewAndFusionTellsTheCampsApart() {
        var probe = new Probe(whole.population(), attribute(account -> account % 2 == 0 ? "farm" : "sea"), 1, 1);

        assertThat(probe.baseline()).isEqualTo(0.5);
        assertThat(whole.spaces())
                .hasSize(18)
                .allSatisfy(space -> assertThat(probe.of(space).accuracy().value())
                        .as(space.name())
                        .isGreaterThan(0.9));
    }

    @Test
    void theProbeFindsNothingInAnAttributeDrawnByLot() {
        var random = new Random(3);
        var probe = new Probe(whole.population(), attribute(account -> random.nextBoolean() ? "heads" : "tails"), 2, 1);

        assertThat(probe.of(whole.main()).balanced()).isBetween(0.3, 0.65);
    }

    @Test
    void theProbeIgnoresCaseAndLeavesOutAValueThatFewHave() {
        var probe = new Probe(
                whole.population(),
                attribute(account -> account < 4 ? "rare" : (account == 7 ? "C" : "c") + account % 2),
                1,
                1);

        assertThat(probe.classes().values()).containsExactly(28L, 28L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ideation,off_topic", "suicide.coping,none", "Sadness,Anger"})
    void theProbeRefusesScores(String values) {
        Map<Long, String> scores = attribute(account -> values.split(",")[(int) account % 2]);

        assertThatThrownBy(() -> new Probe(whole.population(), scores, 1, 1))
                .hasMessageContaining("suicide or emotion");
    }

    @Test
    void periodsShareOneSpaceInWhichOnlyTheConvertMoves() {
        assertThat(whole.spaces()).allSatisfy(space -> {
            if (List.of("likes", "profile", "images").contains(space.name())) {
                assertThat(space.covered()).isEqualTo(USERS - 2);
                assertThat(seaward(space, 0, APRIL))
                        .as("a period lacks what has no date")
                        .isZero();
                return;
            }
            assertThat(seaward(space, 0, MARCH)).as(space.name()).isNegative();
            assertThat(seaward(space, 0, APRIL)).as(space.name()).isPositive();
            assertThat(seaward(space, 2, APRIL)).as(space.name()).isNegative();
            assertThat(seaward(space, 1, MARCH)).as(space.name()).isPositive();
        });
        assertThat(whole.drift()).extracting(Drift::group).containsExactly("all", "cohort:1", "cohort:2");
        assertThat(whole.drift().get(0).users()).isEqualTo(USERS);
        assertThat(whole.drift()).extracting(Drift::period).containsOnly(APRIL);
    }

    @Test
    void cohortsAreTheCampsAndShowTheirWordsButNoName() {
        Map<Long, String> cohortOf = whole.cohorts().byAccount();

        for (long account = 3; account < USERS; account++) {
            assertThat(cohortOf.get(account)).isEqualTo(cohortOf.get(2 - account % 2));
        }
        assertThat(whole.cohorts().list())
                .hasSize(2)
                .allSatisfy(cohort -> assertThat(cohort.words())
                        .extracting(Topic.Word::word)
                        .hasSizeGreaterThan(5)
                        .isSubsetOf(WORDS.get(cohort.name().equals(cohortOf.get(1L)) ? 1 : 0))
                        .doesNotContain("farmerjo"));
        assertThat(whole.topics().get(View.LDA).stream().flatMap(topic -> topic.words().stream()))
                .extracting(Topic.Word::word)
                .contains("barley")
                .doesNotContain("farmerjo", "the");
    }

    @Test
    void noCohortIsSmallAndNoFewAreLeftOver() {
        List<AuthoredPost> posts = posts();
        posts.add(new AuthoredPost(99, 0, "anchor", List.of()));

        Cohorts cohorts = study(posts, List.of(View.LSA), 6).cohorts();

        assertThat(cohorts.list()).hasSizeLessThan(6).allMatch(cohort -> cohort.users() >= 10);
        assertThat(cohorts.byAccount()).hasSize(USERS + 1);
        assertThatThrownBy(() -> study(posts, List.of(View.LSA), 7))
                .hasMessageContaining(ResearchSettings.COHORTS + " 7 needs 10 users");
    }

    @Test
    void aConcealedAuthorHasNoVectorAndIsNotLeftOver() {
        List<AuthoredPost> posts = posts();
        posts.replaceAll(post -> post.account() == 5 ? AuthoredPost.concealedBy(5) : post);

        UserStudy study = study(posts, List.of(View.PROFILE), 2);

        assertThat(study.population().users())
                .extracting(Profile::account)
                .hasSize(USERS - 1)
                .doesNotContain(5L);
        assertThat(study.population().rows().get(USERS - 1).account()).isEqualTo(5);
        assertThat(study.main().has(USERS - 1)).isFalse();
        assertThat(study.cohorts().byAccount()).hasSize(USERS);
    }

    @Test
    void givenWordVectorsAreAveragedOverEachUseEvenOfARareWord() {
        var corpus = new UserCorpus(settings(List.of(View.WORD2VEC), 0));
        posts().forEach(corpus);
        corpus.accept(new AuthoredPost(7, 0, "Zebra zebra zebra zebra", List.of()));
        Population population = corpus.population();

        float[][] means = WordView.vectorsOf(
                population,
                Map.of("the", new float[] {1, 0}, "zebra", new float[] {0, 2}),
                settings(List.of(View.WORD2VEC), 0));

        for (int user = 0; user < USERS; user++) {
            assertThat(means[user])
                    .containsExactly(
                            population.users().get(user).account() == 7
                                    ? new float[] {0.75f, 0.5f}
                                    : new float[] {1, 0});
        }
    }

    @Test
    void theOrderOfPostsChangesNothing() {
        List<AuthoredPost> posts = posts();
        Collections.shuffle(posts, new Random(2));

        UserStudy again = study(posts, List.of(View.values()), 2);

        for (int row = 0; row < whole.population().rows().size(); row++) {
            for (int fusion = 0; fusion < whole.fused().size(); fusion++) {
                assertThat(again.fused().get(fusion).features(row))
                        .isEqualTo(whole.fused().get(fusion).features(row));
            }
        }
        assertThat(again.cohorts()).isEqualTo(whole.cohorts());
    }

    @Test
    void theMeanIsOfABoundedSampleOfPosts() {
        Profile user = whole.population().users().get(0);
        float[][] drawn = encode(user.texts());

        assertThat(user.posts()).isEqualTo(12);
        assertThat(drawn).hasNumberOfRows(4);
        assertThat(whole.spaces().get(0).value(0, 0))
                .isCloseTo((drawn[0][0] + drawn[1][0] + drawn[2][0] + drawn[3][0]) / 4, within(1e-6f));
    }

    @Test
    void aNetworkWithNoTiesIsRefused() {
        List<AuthoredPost> alone = posts().stream()
                .map(post -> new AuthoredPost(post.account(), post.time(), post.text(), List.of()))
                .toList();

        assertThatThrownBy(() -> study(alone, List.of(View.DEEPWALK), 0))
                .hasMessageContaining("no mention, reply or repost");
    }

    /** How much nearer a period's vector lies to the sailors' whole vectors than to the farmers'. */
    private static double seaward(UserVectors space, long account, LocalDate period) {
        List<Profile> rows = whole.population().rows();
        float[] vector = space.features(IntStream.range(0, rows.size())
                .filter(row -> rows.get(row).account() == account
                        && period.equals(rows.get(row).period()))
                .findFirst()
                .orElseThrow());
        return IntStream.range(0, USERS)
                .mapToDouble(
                        row -> (rows.get(row).account() % 2 == 0 ? -1 : 1) * Vectors.dot(vector, space.features(row)))
                .sum();
    }

    private static Map<Long, String> attribute(LongFunction<String> valueOf) {
        return LongStream.range(0, USERS).boxed().collect(Collectors.toMap(account -> account, valueOf::apply));
    }

    private static UserSettings settings(List<View> views, int cohorts) {
        List<Fusion> fusions = views.size() > 1 ? List.of(Fusion.values()) : List.of();
        return new UserSettings(
                views,
                fusions,
                Map.of(),
                5,
                4,
                8,
                2,
                20,
                40,
                1,
                0.5,
                cohorts,
                PeriodLength.MONTH,
                new Calendar(ZoneOffset.UTC),
                1);
    }

    private static UserStudy study(List<AuthoredPost> posts, List<View> views, int cohorts) {
        UserSettings settings = settings(views, cohorts);
        var corpus = new UserCorpus(settings);
        posts.forEach(corpus);
        var inputs = new ViewInputs(
                ofMost(account -> Set.of(account % 2, 2 + account % 6)),
                ofMost(account -> List.of(WORDS.get((int) account % 2).get(0) + " lover", "" + account / 2)),
                ofMost(account -> List.of(Path.of(WORDS.get((int) account % 2).get((int) account % 3)))),
                Map.of());
        var fitter = new ViewFitter(
                corpus.population(),
                settings,
                inputs,
                new MeanView(UserStudyTest::encode, ProgressListener.NONE),
                new ImageView(file -> encode(List.of(file.toString()))[0], ProgressListener.NONE));
        return UserStudy.of(fitter, "farmerjo"::equals);
    }

    /** The last two accounts have nothing but their posts. */
    private static <T> Map<Long, T> ofMost(LongFunction<T> valueOf) {
        return LongStream.range(0, USERS - 2).boxed().collect(Collectors.toMap(account -> account, valueOf::apply));
    }

    private static float[][] encode(List<String> texts) {
        List<String> known = WORDS.stream().flatMap(List::stream).toList();
        var vectors = new float[texts.size()][known.size()];
        for (int text = 0; text < vectors.length; text++) {
            for (int word = 0; word < known.size(); word++) {
                vectors[text][word] = texts.get(text).contains(known.get(word)) ? 1 : 0;
            }
        }
        return vectors;
    }

    private static List<AuthoredPost> posts() {
        var random = new Random(1);
        var posts = new ArrayList<AuthoredPost>();
        for (long account = 0; account < USERS; account++) {
            for (int post = 0; post < 12; post++) {
                int camp = account == 0 && post >= 6 ? 1 : (int) account % 2;
                String words =
                        random.ints(4, 0, 10).mapToObj(WORDS.get(camp)::get).collect(Collectors.joining(" "));
                long time = (post < 6 ? MARCH : APRIL).plusDays(post).toEpochDay() * 86_400_000;
                List<Long> contacts = List.of(2L * random.nextInt(USERS / 2) + camp);
                List<Long> reposted = List.of(2L * random.nextInt(3) + camp);
                posts.add(new AuthoredPost(account, time, "the " + words, contacts, reposted, false));
            }
        }
        return posts;
    }
}
