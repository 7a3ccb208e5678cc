package org.tidewatch.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.alert.AlertUpdate;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.count.Ledger;
import org.tidewatch.core.count.Plans;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.explain.Explanation;
import org.tidewatch.core.post.Link;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.PostEvent;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.sink.intake.Batch;

/** From an archive's posts, through the ledger's sample and the store, to the explanation. */
class SpreadingItemTest extends StoreFixture {
    private static final String DAY = "2021-01-06";
    private static final String CHAIN =
            "share this before they take it down the capitol is closed until further notice";

    private final List<PostEvent> posts = new ArrayList<>();

    @Test
    void aPostCopiedAndRepostedTenThousandTimesIsOneItem() {
        for (int i = 0; i < 10_000; i++) {
            add(CHAIN + " " + i, false, List.of(new Link("key", "example.org")));
            add("RT @user: " + CHAIN, true, List.of());
        }

        Explanation explanation = explain(Method.ADAPTIVE);

        assertThat(explanation.evidence().state()).isEqualTo(Explanation.State.SAMPLED);
        assertThat(explanation.spreading()).singleElement().satisfies(item -> {
            assertThat(item.copies()).isCloseTo(10_000, withinPercentage(15));
            assertThat(item.reposts()).isCloseTo(10_000, withinPercentage(15));
            assertThat(item.link()).isEqualTo("example.org");
        });
        assertThat(explanation.summary().get(1))
                .isEqualTo("The alert does not stand without the copies, nor without the top link.");
    }

    @Test
    void anArchiveLeavesNoEvidenceUnlessIngestAsksForIt() {
        add(CHAIN, false, null);

        assertThat(explain(Method.ADAPTIVE).evidence().state()).isEqualTo(Explanation.State.MISSING);
    }

    @Test
    void linksAloneLeaveNoEvidenceWhereNoSampleIsKept() {
        add(CHAIN, false, List.of(new Link("key", "example.org")));
        var ledger = new Ledger(new Plans(List.of(PLAN)), Scorer.OFF, List.of(), model -> Scorer.OFF, 0);

        assertThat(ledger.apply(posts, Map.of()).evidence()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"ADAPTIVE, true", "FARRINGTON, true", "EARS_C2, false"})
    void aChecksBoundShrinksWithTheDenominatorOnlyIfTheMethodUsedIt(Method method, boolean shrinks) {
        for (int i = 0; i < 20; i++) {
            add(CHAIN, false, List.of());
        }
        write(row(CAPITOL, DAY, 1, Stage.SEALED, 20));

        assertThat(explain(method).checks())
                .filteredOn(check -> check.without() == Explanation.Without.COPIES)
                .singleElement()
                .satisfies(check -> assertThat(check.upper() < 20).isEqualTo(shrinks));
    }

    private void add(String text, boolean repost, @Nullable List<Link> links) {
        String id = "p" + posts.size();
        posts.add(new Post(
                id,
                0,
                id,
                day(DAY),
                PostEvent.ARCHIVED,
                text,
                null,
                repost,
                PLAN.id(),
                "posts",
                null,
                null,
                null,
                links));
    }

    private Explanation explain(Method method) {
        var evidence = new Ledger(new Plans(List.of(PLAN)), Scorer.OFF, List.of(), model -> Scorer.OFF, 1_000)
                .apply(posts, Map.of())
                .evidence();
        store.write(ID, new Batch(List.of(), List.of(), evidence, Map.of()));
        store.evidence().thin(ID, 1_000);
        judge(CAPITOL, DAY, alert("posts", DAY, 10_000));
        store.write(ID, new Batch(List.of(), List.of(new AlertUpdate.Mark(0, 0, method)), Map.of()));
        return store.explanations()
                .of(store.episodes()
                        .latest(ID, List.of(CAPITOL.topic()), Set.of(Episode.State.values()), ALWAYS, 1)
                        .get(0));
    }
}
