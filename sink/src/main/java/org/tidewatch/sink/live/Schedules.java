package org.tidewatch.sink.live;

import static java.time.Duration.ofMillis;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** The retentions that a live data set has had, so that ingest and the job change over at the same time. */
public final class Schedules {
    /** After a crash, Kafka can hold a little more time than the store knows of. */
    private static final long MARGIN = Duration.ofMinutes(1).toMillis();

    private record Change(long since, Schedule to) {}

    private final Transactions transactions;

    public Schedules(Transactions transactions) {
        this.transactions = transactions;
    }

    /** Notes the wanted durations if they are new, and returns them behind all earlier ones. */
    public Schedule adopt(String dataSetId, Schedule wanted) {
        return transactions.query(transaction -> {
            Optional<Long> collected = transaction.first(
                    "select collected from clock where data_set = ? for update",
                    row -> Transaction.epochMillis(row, "collected"),
                    dataSetId);
            if (collected.isEmpty()) {
                return wanted;
            }
            List<Change> changes = new ArrayList<>(transaction.list(
                    "select since, lateness, text_life, labelling from retention where data_set = ? order by ordinal",
                    row -> new Change(
                            row.getLong(1),
                            new Schedule(ofMillis(row.getLong(2)), ofMillis(row.getLong(3)), ofMillis(row.getLong(4)))),
                    dataSetId));
            if (changes.isEmpty() || !changes.get(changes.size() - 1).to().equals(wanted)) {
                var change = new Change(collected.get() + MARGIN, wanted);
                transaction.update(
                        "insert into retention values (?, default, ?, ?, ?, ?)",
                        dataSetId,
                        change.since(),
                        wanted.lateness().toMillis(),
                        wanted.textLife().toMillis(),
                        wanted.labellingTime().toMillis());
                changes.add(change);
            }
            Schedule schedule = changes.get(0).to();
            for (Change change : changes.subList(1, changes.size())) {
                schedule = schedule.followedBy(change.to(), change.since());
            }
            return schedule;
        });
    }
}
