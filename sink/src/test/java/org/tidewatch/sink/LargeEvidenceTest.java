package org.tidewatch.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Task;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.evidence.StoredSample;
import org.tidewatch.sink.evidence.ValidationSamples;

/** Work on the whole evidence table stays bounded, and still stands for all of it. */
class LargeEvidenceTest extends StoreFixture {
    private static final int POSTS = 12_288;

    @Test
    void aPreviewAndADrawReadARandomPartAndExpiryGoesInSteps() throws SQLException {
        column("""
                insert into evidence (data_set, post, time, arrival, source, text, scores, signals, topics, draw)
                select '%s', i, to_timestamp(i), to_timestamp(i), '%s', '', array_fill(0.5::real, array[22]),
                    case when i %% 4 = 0 then array['emotion.fear'] else '{}' end, array['%s'], (i - 0.5) / %4$s
                from generate_series(1, %4$s) i returning post
                """.formatted(ID, ALL.sources(), ALL.id(), POSTS));

        assertThat(store.evidenceScan().sample(ID, PLAN.wholeSources(), 100))
                .hasSize(POSTS / 64)
                .allMatch(post -> post.post().weight() == 64);

        store.validation()
                .draw(new ValidationSamples.Order(ID, ALL, Slice.ALL, Task.EMOTION, ALWAYS, 40, 1), null, 500);
        StoredSample sample = store.validation().of(ID).get(0);
        assertThat(sample.frame().held()).isEqualTo(POSTS / 16);
        assertThat(sample.frame().posts()).isEqualTo(POSTS);
        assertThat(store.labels().postsOf(sample).stream()
                        .filter(post -> !post.signals().isEmpty())
                        .mapToDouble(post -> 1 / post.inclusion())
                        .sum())
                .isBetween(POSTS / 4.0 - 0.01, POSTS / 4.0 + 0.01);

        store.evidence().expire(ID, POSTS * 1000L);
        assertThat(column("select post from evidence")).containsExactly(String.valueOf(POSTS));
    }

    @Test
    void slowPreviewsLeaveConnectionsForCounting() throws Exception {
        var analysts = Executors.newCachedThreadPool();
        try (var connection = connect()) {
            connection.setAutoCommit(false);
            new Transaction(connection).update("lock table evidence");
            for (int i = 0; i < 6; i++) {
                analysts.execute(() -> store.evidenceScan().sample(ID, List.of("any"), 100));
            }
            String waiting = "select mode from pg_locks where relation = 'evidence'::regclass and not granted";
            await().atMost(60, TimeUnit.SECONDS).until(() -> !column(waiting).isEmpty());

            assertThat(stored().dataSet()).isEqualTo(REPLAY);
            assertThat(column(waiting)).hasSize(1);
        } finally {
            analysts.shutdown();
            assertThat(analysts.awaitTermination(60, TimeUnit.SECONDS)).isTrue();
        }
    }
}
