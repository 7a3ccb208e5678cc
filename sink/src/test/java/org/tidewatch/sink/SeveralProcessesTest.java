package org.tidewatch.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.Progress;
import org.tidewatch.sink.database.Database;
import org.tidewatch.sink.database.Lease;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.evidence.Erasures;
import org.tidewatch.sink.intake.Batch;
import org.tidewatch.sink.intake.Bookmarks;

@Timeout(60)
class SeveralProcessesTest extends StoreFixture {
    private static final String TOPIC = REPLAY.signalsTopic();

    @Test
    void aLeaseHasOneHolderUntilItIsReleasedOrRunsOut() throws SQLException {
        try (Lease first = store.lease("role", "a").orElseThrow()) {
            assertThat(store.lease("role", "b")).isEmpty();
            first.requireHeld();
        }
        try (Lease second = store.lease("role", "b").orElseThrow()) {
            // Its holder renews it meanwhile, so running out may take a second try.
            Optional<Lease> third = Optional.empty();
            while (third.isEmpty()) {
                column("update lease set until = now() - interval '1 second' returning name");
                third = store.lease("role", "c");
            }
            second.renew();
            assertThatThrownBy(second::requireHeld).hasMessageContaining("has taken over");
            second.close();
            assertThat(column("select holder from lease")).containsExactly("c");
            third.get().close();
        }
    }

    @Test
    void theServerSoonNoticesAHostThatHasGone() throws SQLException {
        try (var pool = Store.connect(newDatabase("kept_alive"))) {
            // One that is returned without a commit is rolled back.
            for (int use = 0; use < 2; use++) {
                try (var connection = pool.getConnection()) {
                    assertThat(new Transaction(connection).list("show tcp_keepalives_idle", row -> row.getString(1)))
                            .containsExactly("10");
                }
            }
        }
    }

    @Test
    void processesThatStartTogetherMigrateOnce() throws Exception {
        Database empty = newDatabase("together");
        Callable<Integer> start = () -> {
            try (Store opened = Store.open(empty)) {
                return opened.dataSets().list().size();
            }
        };
        var threads = Executors.newCachedThreadPool();
        try {
            for (var started : threads.invokeAll(List.of(start, start, start))) {
                assertThat(started.get()).isZero();
            }
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void aSinkThatWasOvertakenStoresNothing() {
        store.write(ID, counted(20, 2), Map.of(TOPIC, 0L));

        assertThatThrownBy(() -> store.write(ID, counted(10, 1), Map.of(TOPIC, 0L)))
                .isInstanceOf(Bookmarks.Moved.class);
        assertThat(stored().accounts()).isEqualTo(Map.of(Outcome.COUNTED, 20L));
        assertThat(store.bookmarks().nextOffset(ID, TOPIC)).isEqualTo(2);
    }

    @Test
    void anotherProcessHearsOfAChange() throws InterruptedException {
        var heard = new LinkedBlockingQueue<String>();
        try (Store other = secondStore();
                var subscription = other.changes().subscribe(heard::add)) {
            String changed = null;
            // It begins to listen on a thread of its own.
            while (changed == null) {
                write();
                changed = heard.poll(100, TimeUnit.MILLISECONDS);
            }
            assertThat(changed).isEqualTo(ID);
        }
    }

    @Test
    void anErasureCountsEachOfItsOwnRemovalsOnce() {
        Erasures erasures = store.erasures();
        long request = erasures.submit(ID, List.of(), List.of("account"));
        erasures.sending(request, 100);
        List<Evidence> removals = List.of(
                new Evidence.Removed("a", 100),
                new Evidence.Removed("b", 100),
                new Evidence.Removed("c", 99),
                new Evidence.Mark(100));

        store.write(ID, new Batch(List.of(), List.of(), removals, Map.of()));
        assertThat(erasures.unanswered(ID).get(0).stored()).isFalse();
        store.write(ID, new Batch(List.of(), List.of(), List.of(removals.get(0), new Evidence.Mark(101)), Map.of()));
        assertThat(erasures.unanswered(ID).get(0).stored()).isTrue();

        assertThat(erasures.takeAnswer(request)).isEmpty();
        erasures.answer(request);
        assertThat(erasures.takeAnswer(request)).hasValue(2);
    }

    @Test
    void anErasureIsCountedThoughBothItsRunAndItsCommandDied() {
        Erasures erasures = store.erasures();
        long first = erasures.submit(ID, List.of(), List.of("account"));
        erasures.sending(first, 100);
        erasures.sending(first, 200);
        long again = erasures.submit(ID, List.of(), List.of("account"));
        long other = erasures.submit(ID, List.of(), List.of("other"));
        List<Evidence> removals = List.of(new Evidence.Removed("a", 100), new Evidence.Mark(201));
        store.write(ID, new Batch(List.of(), List.of(), removals, Map.of()));
        List.of(first, again, other).forEach(erasures::answer);

        assertThat(erasures.takeAnswer(other)).hasValue(0);
        assertThat(erasures.takeAnswer(again)).hasValue(1);
    }

    private static Batch counted(long posts, long nextOffset) {
        return new Batch(
                List.of(new Progress(1, Map.of(Outcome.COUNTED, posts))), List.of(), Map.of(TOPIC, nextOffset));
    }
}
