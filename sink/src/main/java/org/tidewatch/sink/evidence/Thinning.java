package org.tidewatch.sink.evidence;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.tidewatch.sink.database.Transaction;

/** A random part of the evidence that its index can find: the rows that have some tags, and a draw below a share. */
record Thinning(List<String> tags, int level) {
    static final String FROM =
            " from evidence where evidence_tags(data_set, topics, signals, source, language, split, time, draw) @> ?::text[]";

    /** One row in 1,024 tells well enough how many there are. No sparser level is used. */
    private static final int PILOT = 5;

    /** The sparsest that leaves about {@code least} of the rows that meet the condition, or else all of them. */
    static Thinning toAbout(
            int least, Transaction transaction, List<String> tags, String condition, List<Object> parameters)
            throws SQLException {
        // The planner cannot know how few rows have all of the tags, and a bitmap that does not fit rechecks each row.
        transaction.update("set local enable_seqscan = off");
        transaction.update("set local work_mem = '32MB'");
        double rows = transaction
                .list(
                        "select count(*)" + FROM + condition,
                        row -> row.getLong(1),
                        new Thinning(tags, PILOT).before(parameters))
                .get(0);
        int level = PILOT;
        for (; level > 0 && rows < least; level--) {
            rows *= 4;
        }
        return new Thinning(tags, level);
    }

    /** The chance that a post is among these rows. Both cuts are made on the same draw, so the lower one decides. */
    double inclusion(double kept) {
        return Math.min(Math.pow(4, -level), kept);
    }

    /** The parameter of {@link #FROM}, and then a condition's. */
    Object[] before(List<Object> parameters) {
        Object all = Stream.concat(tags.stream(), level == 0 ? Stream.<String>empty() : Stream.of("draw " + level))
                .toArray(String[]::new);
        return Stream.concat(Stream.of(all), parameters.stream()).toArray();
    }
}
