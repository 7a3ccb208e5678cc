package org.tidewatch.sink.evidence;

import static org.tidewatch.sink.database.Transaction.storable;
import static org.tidewatch.sink.database.Transaction.timestamp;

import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tidewatch.core.Json;
import org.tidewatch.core.post.Evidence;
import org.tidewatch.core.post.Masks;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.database.Transactions;
import org.tidewatch.sink.intake.Batch;

/**
 * The masked text, scores and topics of a live run's recent posts, or of a sample of a replay's. This is personal data,
 * and expires.
 */
public final class EvidenceTable {
    private static final List<String> TABLES = List.of("evidence", "repost");
    private static final String IN_REPLAYS = " where data_set in (select id from data_set where kind = 'REPLAY')";

    private final Transactions transactions;

    public EvidenceTable(Transactions transactions) {
        this.transactions = transactions;
    }

    /** Deletes the evidence and the kept rejects that arrived before a time. */
    public void expire(String dataSetId, long before) {
        for (String table : List.of("evidence", "repost", "reject")) {
            // After a stop, days expire together. One transaction would hold up a deletion, and so all counting.
            String sql = """
                    delete from %1$s where ctid = any (array(
                        select ctid from %1$s where data_set = ? and arrival < ? order by arrival limit 10000))
                    """.formatted(table);
            int deleted;
            do {
                deleted = transactions.query(transaction -> transaction.update(sql, dataSetId, timestamp(before)));
            } while (deleted > 0 && !Thread.currentThread().isInterrupted());
        }
        transactions.run(transaction -> ReturningAuthorTable.expire(transaction, dataSetId, before));
    }

    /** Sets how long from now a replay's sample is kept. */
    public void keepSample(String dataSetId, Duration life) {
        transactions.run(transaction -> ReturningAuthorTable.dropUnsampled(transaction, dataSetId));
        transactions.run(transaction -> transaction.update(
                "update data_set set sample_expires = now() + make_interval(secs => ?) where id = ?",
                life.toSeconds(),
                dataSetId));
    }

    /** When a replay's sample goes, or went. For one that kept none, it is the moment at which it finished. */
    public Optional<Instant> sampleExpiry(String dataSetId) {
        return transactions
                .query(transaction -> transaction.list(
                        "select sample_expires from data_set where id = ? and sample_expires is not null",
                        row -> Instant.ofEpochMilli(Transaction.epochMillis(row, "sample_expires")),
                        dataSetId))
                .stream()
                .findFirst();
    }

    /** Deletes the samples of all finished replays whose time is up. */
    public void expireSamples() {
        transactions.run(transaction -> {
            for (String id : transaction.list(
                    "select id from data_set where kind = 'REPLAY' and state = 'DONE' and sample_expires < now()",
                    row -> row.getString(1))) {
                for (String table : TABLES) {
                    transaction.update("delete from " + table + " where data_set = ?", id);
                }
                ReturningAuthorTable.dropUnsampled(transaction, id);
            }
        });
    }

    /** Deletes these posts and these accounts' posts, given as pseudonyms, from every replay's sample. Counts them. */
    public int eraseFromSamples(List<String> posts, List<String> accounts) {
        return transactions.query(transaction -> {
            // An author's key goes by the local date, which is within a day of UTC's.
            List<LocalDate> dates = transaction.list(
                    "select distinct (time at time zone 'UTC')::date + shift from evidence, generate_series(-1, 1) shift"
                            + IN_REPLAYS,
                    row -> row.getObject(1, LocalDate.class));
            String[] keys = accounts.stream()
                    .flatMap(account -> dates.stream().map(date -> Evidence.authorKeyOf(account, date)))
                    .toArray(String[]::new);
            transaction.update(
                    "delete from returning_author" + IN_REPLAYS + " and author_key = any (?)", (Object) keys);
            int erased = 0;
            for (String table : TABLES) {
                erased += transaction.update(
                        "delete from " + table + IN_REPLAYS + " and (post = any (?) or author_key = any (?))",
                        posts.toArray(String[]::new),
                        keys);
            }
            return erased;
        });
    }

    /** Cuts a replay's sample down to the rows of lowest priority, and lowers their probabilities to match. */
    public void thin(String dataSetId, int size) {
        transactions.run(transaction -> {
            for (String table : TABLES) {
                for (double bar : transaction.list(
                        "select draw * crowd from " + table + " where data_set = ? order by 1 offset ? limit 1",
                        row -> row.getDouble(1),
                        dataSetId,
                        size)) {
                    transaction.update(
                            "delete from " + table + " where data_set = ? and draw * crowd >= ?", dataSetId, bar);
                    transaction.update(
                            "update " + table
                                    + " set probability = ? / crowd where data_set = ? and probability > ? / crowd",
                            bar,
                            dataSetId,
                            bar);
                }
            }
        });
    }

    /** The text of a topic's latest posts, newest first. */
    public List<String> latestTexts(String dataSetId, String version, int limit) {
        return transactions.query(transaction -> transaction.list(
                "select text from evidence where data_set = ? and ? = any (topics) and not concealed"
                        + " order by arrival desc limit ?",
                row -> Masks.renew(row.getString(1)),
                dataSetId,
                version,
                limit));
    }

    /** Applies each post's last record, but for backfills and late scores, which add to the one before them. */
    public static void apply(Transaction transaction, String dataSetId, Batch batch) throws SQLException {
        var posts = new LinkedHashMap<String, Optional<Evidence.Kept>>();
        var reposts = new LinkedHashMap<String, Optional<Evidence.Kept>>();
        for (Evidence evidence : batch.evidence()) {
            if (evidence instanceof Evidence.Kept kept) {
                posts.put(kept.id(), Optional.of(kept));
            } else if (evidence instanceof Evidence.Removed removed) {
                posts.put(removed.id(), Optional.empty());
            } else if (evidence instanceof Evidence.Reposted reposted) {
                reposts.put(reposted.repost().id(), Optional.of(reposted.repost()));
            } else if (evidence instanceof Evidence.RepostRemoved removed) {
                reposts.put(removed.id(), Optional.empty());
            }
        }
        replace(transaction, "evidence", dataSetId, posts);
        var changed = new HashSet<>(posts.keySet());
        changed.addAll(EvidenceTexts.apply(transaction, dataSetId, batch));
        SampleTexts.follow(transaction, dataSetId, changed);
        replace(transaction, "repost", dataSetId, reposts);
        transaction.updateEach(
                "update evidence set topics = ? where data_set = ? and post = ? and topics <@ ?::text[]",
                standingMatches(batch),
                matched -> {
                    String[] topics = matched.topics().toArray(String[]::new);
                    return List.of(topics, dataSetId, matched.id(), topics);
                });
        addLateScores(transaction, dataSetId, batch);
        ReturningAuthorTable.apply(transaction, dataSetId, batch);
    }

    private static void addLateScores(Transaction transaction, String dataSetId, Batch batch) throws SQLException {
        var byPost = new LinkedHashMap<String, List<Evidence.Scored>>();
        for (Evidence evidence : batch.evidence()) {
            if (evidence instanceof Evidence.Scored scored) {
                byPost.computeIfAbsent(scored.id(), unused -> new ArrayList<>()).add(scored);
            } else if (evidence instanceof Evidence.Kept edited) {
                byPost.remove(edited.id());
            } else if (evidence instanceof Evidence.Reposted edited) {
                byPost.remove(edited.repost().id());
            }
        }
        List<Evidence.Scored> standing =
                byPost.values().stream().flatMap(List::stream).toList();
        String signals = " set signals = signals || array(select unnest(?::text[]) except select unnest(signals))";
        transaction.updateEach(
                "update evidence" + signals
                        + ", custom_scores = coalesce(custom_scores, '{}') || ?::jsonb where data_set = ? and post = ?",
                standing.stream().filter(scored -> !scored.repost()).toList(),
                scored -> List.of(
                        scored.signals().toArray(String[]::new), Json.text(scored.custom()), dataSetId, scored.id()));
        transaction.updateEach(
                "update repost" + signals + " where data_set = ? and post = ?",
                standing.stream().filter(Evidence.Scored::repost).toList(),
                scored -> List.of(scored.signals().toArray(String[]::new), dataSetId, scored.id()));
    }

    private static void replace(
            Transaction transaction, String table, String dataSetId, Map<String, Optional<Evidence.Kept>> rows)
            throws SQLException {
        transaction.updateEach(
                """
                insert into %s values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?::jsonb, ?, ?, ?, ?, ?, ?)
                on conflict (data_set, post) do update set
                    time = excluded.time, arrival = excluded.arrival, language = excluded.language, text = excluded.text,
                    scores = excluded.scores, signals = excluded.signals, topics = excluded.topics, split = excluded.split,
                    author_key = excluded.author_key, links = excluded.links, custom_scores = excluded.custom_scores,
                    crowd = excluded.crowd, probability = excluded.probability, divisions = excluded.divisions,
                    concealed = excluded.concealed, embedding = excluded.embedding, scored_for = excluded.scored_for,
                    news_site = excluded.news_site, headline_tags = excluded.headline_tags
                """.formatted(table),
                rows.values().stream().flatMap(Optional::stream).toList(),
                kept -> parametersOf(dataSetId, kept));
        transaction.updateEach(
                "delete from " + table + " where data_set = ? and post = ?",
                rows.entrySet().stream().filter(row -> row.getValue().isEmpty()).toList(),
                removed -> List.of(dataSetId, removed.getKey()));
    }

    /** An edit that follows a backfill has topics of its own. */
    private static Collection<Evidence.Matched> standingMatches(Batch batch) {
        var matches = new LinkedHashMap<String, Evidence.Matched>();
        for (Evidence evidence : batch.evidence()) {
            if (evidence instanceof Evidence.Matched matched) {
                matches.put(matched.id(), matched);
            } else if (evidence instanceof Evidence.Kept kept) {
                matches.remove(kept.id());
            }
        }
        return matches.values();
    }

    private static List<Object> parametersOf(String dataSetId, Evidence.Kept kept) {
        int last = kept.scores().probabilities().keySet().stream()
                .mapToInt(Measures::indexOf)
                .max()
                .orElse(-1);
        var scores = new float[last + 1];
        Arrays.fill(scores, Float.NaN);
        kept.scores().probabilities().forEach((signal, probability) -> scores[Measures.indexOf(signal)] = probability);
        return new ArrayList<>(Arrays.asList(
                dataSetId,
                kept.id(),
                timestamp(kept.time()),
                timestamp(kept.arrival()),
                kept.source(),
                storable(kept.language()),
                kept.authorKey(),
                storable(kept.text()),
                scores,
                kept.scores().signals().toArray(String[]::new),
                kept.topics().toArray(String[]::new),
                storable(kept.split()),
                EvidenceTexts.stored(kept.links()),
                Evidence.drawOf(kept.id()),
                kept.inclusion().crowd(),
                kept.inclusion().probability(),
                kept.custom().isEmpty() ? null : Json.text(kept.custom()),
                divisionsOf(kept),
                kept.concealed(),
                kept.embedding().length == 0 ? null : kept.embedding(),
                kept.scoredFor() == null ? null : kept.scoredFor().toArray(String[]::new),
                kept.article() == null ? null : kept.article().site(),
                ReportingEvidence.headlineTagsOf(kept.article())));
    }

    private static String[] divisionsOf(Evidence.Kept kept) {
        return Dimension.OPEN.stream()
                .filter(dimension -> dimension != Dimension.SPLIT)
                .flatMap(dimension -> kept.valuesIn(dimension).stream().map(value -> Slice.ALL.with(dimension, value)))
                .map(Slice::division)
                .toArray(String[]::new);
    }
}
