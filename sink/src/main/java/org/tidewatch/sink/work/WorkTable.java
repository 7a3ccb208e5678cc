package org.tidewatch.sink.work;

import static org.tidewatch.sink.database.Transaction.storable;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.Json;
import org.tidewatch.core.work.Work;
import org.tidewatch.core.work.WorkFailure;
import org.tidewatch.core.work.WorkProgress;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** One state folder's queue. Requests and results are JSON, which the table does not look into. */
public final class WorkTable {
    private static final String LIFE = "interval '7 days'";
    private static final String SUMMARY = "id, kind, title, requested_by, submitted, state, progress, failure";

    /**
     * Work that has not ended.
     *
     * @param command the id of the process of a command that waits or waited for it
     * @param attempts how often its process has died under it
     */
    public record Pending(
            long id,
            String kind,
            Work.State state,
            @Nullable Long command,
            int attempts) {}

    private final Transactions transactions;
    private final String queue;

    public WorkTable(Transactions transactions, String queue) {
        this.transactions = transactions;
        this.queue = queue;
    }

    public long add(String kind, String title, String request, String requestedBy, @Nullable Long command) {
        return transactions
                .query(transaction -> transaction.list(
                        "insert into work (queue, kind, title, request, requested_by, command)"
                                + " values (?, ?, ?, ?, ?, ?) returning id",
                        row -> row.getLong(1),
                        queue,
                        kind,
                        storable(title),
                        request,
                        storable(requestedBy),
                        command))
                .get(0);
    }

    /** Gives work another command to wait for it, which begins with no progress. False if it has been cancelled. */
    public boolean adopt(long id, long command) {
        return update("command = ?, attempts = 0, progress = null", "state in ('WAITING', 'RUNNING')", id, command);
    }

    public Optional<Work> find(long id) {
        return select(SUMMARY, "id = ?", WorkTable::read, id).stream().findFirst();
    }

    /** Newest first. */
    public List<Work> list() {
        return select(SUMMARY, "true order by id desc", WorkTable::read);
    }

    /** Oldest first. */
    public List<Pending> pending() {
        return select(
                "id, kind, state, command, attempts",
                "ended is null order by id",
                row -> new Pending(
                        row.getLong(1),
                        row.getString(2),
                        Work.State.valueOf(row.getString(3)),
                        row.getObject(4, Long.class),
                        row.getInt(5)));
    }

    public Optional<String> requestOf(long id) {
        return textOf("request", id);
    }

    public Optional<String> resultOf(long id) {
        return textOf("result", id);
    }

    public Optional<String> dataSetOf(long id) {
        return textOf("data_set_id", id);
    }

    /** The data sets that work in any queue has yet to finish. */
    public List<String> dataSetsInUse() {
        return transactions.query(transaction -> transaction.list(
                "select data_set_id from work where ended is null and data_set_id is not null",
                row -> row.getString(1)));
    }

    /** False if it has been cancelled. */
    public boolean begin(long id) {
        return update("state = 'RUNNING', attempts = attempts + 1", "state in ('WAITING', 'RUNNING')", id);
    }

    /** Leaves it to the next holder of the folder. */
    public void handBack(long id) {
        update("state = 'WAITING', attempts = attempts - 1", "state = 'RUNNING'", id);
    }

    public void report(long id, WorkProgress progress) {
        update(
                "progress = ?, data_set_id = coalesce(?, data_set_id)",
                "ended is null",
                id,
                Json.text(progress),
                progress.dataSetId());
    }

    /** Ends work that waits, and asks work that runs to stop. */
    public void cancel(long id) {
        update(
                "state = case state when 'WAITING' then 'CANCELLED' else 'CANCELLING' end,"
                        + " ended = case state when 'WAITING' then now() end",
                "ended is null",
                id);
    }

    public void finish(long id, String result) {
        update("state = 'DONE', ended = now(), result = ?", "ended is null", id, result);
    }

    public void fail(long id, WorkFailure failure) {
        update("state = 'FAILED', ended = now(), failure = ?", "ended is null", id, Json.text(failure));
    }

    public void endCancelled(long id) {
        update("state = 'CANCELLED', ended = now()", "ended is null", id);
    }

    /** Forgets work a week after its end, and work that has waited for as long. Rejects may quote a file. */
    public void expire() {
        transactions.run(transaction -> transaction.update(
                "delete from work where ended < now() - " + LIFE
                        + " or (queue = ? and state = 'WAITING' and submitted < now() - " + LIFE + ")",
                queue));
    }

    private Optional<String> textOf(String column, long id) {
        return select(column, column + " is not null and id = ?", row -> row.getString(1), id).stream()
                .findFirst();
    }

    private <T> List<T> select(String columns, String condition, Transaction.RowReader<T> reader, Object... values) {
        return transactions.query(transaction -> transaction.list(
                "select " + columns + " from work where queue = ? and " + condition,
                reader,
                Stream.concat(Stream.of(queue), Arrays.stream(values)).toArray()));
    }

    private boolean update(String changes, String condition, long id, @Nullable Object... values) {
        Object[] all =
                Stream.concat(Arrays.stream(values), Stream.of(queue, id)).toArray();
        String sql = "update work set " + changes + " where " + condition + " and queue = ? and id = ?";
        return transactions.query(transaction -> transaction.update(sql, all)) > 0;
    }

    private static Work read(ResultSet row) throws SQLException {
        String progress = row.getString("progress");
        String failure = row.getString("failure");
        return new Work(
                row.getLong("id"),
                row.getString("kind"),
                row.getString("title"),
                row.getString("requested_by"),
                Instant.ofEpochMilli(Transaction.epochMillis(row, "submitted")),
                Work.State.valueOf(row.getString("state")),
                progress == null ? WorkProgress.NONE : Json.read(progress, WorkProgress.class),
                failure == null ? null : Json.read(failure, WorkFailure.class));
    }
}
