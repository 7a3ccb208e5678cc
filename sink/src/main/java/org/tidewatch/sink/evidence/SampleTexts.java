package org.tidewatch.sink.evidence;

import static org.tidewatch.sink.database.Transaction.timestamp;

import java.sql.SQLException;
import java.util.Set;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;

/** Copies of the texts in live samples. A replay's need none, since its evidence does not expire post by post. */
public final class SampleTexts {
    private final Transactions transactions;

    public SampleTexts(Transactions transactions) {
        this.transactions = transactions;
    }

    /** Deletes those of posts that arrived before a time. */
    public void expire(String dataSetId, long before) {
        transactions.run(transaction -> transaction.update(
                "delete from sample_text where data_set = ? and arrival < ?", dataSetId, timestamp(before)));
    }

    /** The caller has locked the posts' evidence, so a deletion comes either before this or after its commit. */
    static void copy(Transaction transaction, long sample) throws SQLException {
        transaction.update("""
                insert into sample_text select sample, position, data_set, post, arrival, text
                from sample_post join evidence using (data_set, post)
                where sample = ? and not concealed and data_set in (select id from data_set where kind = 'LIVE')
                """, sample);
    }

    /** After these posts' evidence was written or removed, deletes the copies that it no longer bears out. */
    static void follow(Transaction transaction, String dataSetId, Set<String> posts) throws SQLException {
        if (!posts.isEmpty()) {
            transaction.update("""
                    delete from sample_text t where data_set = ? and post = any (?) and text is distinct from
                        (select e.text from evidence e where e.data_set = t.data_set and e.post = t.post)
                    """, dataSetId, posts.toArray(String[]::new));
        }
    }
}
