package org.tidewatch.sink.live;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.tidewatch.core.alert.Assessment;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.alert.EpisodeChange;
import org.tidewatch.core.alert.EpisodeKind;
import org.tidewatch.core.alert.Severity;
import org.tidewatch.core.delivery.Notice;
import org.tidewatch.core.delivery.Notices;
import org.tidewatch.core.delivery.Recipient;
import org.tidewatch.core.delivery.Timing;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.sink.alerts.Episodes;
import org.tidewatch.sink.database.Transaction;
import org.tidewatch.sink.series.AlertBases;

/**
 * Decides who hears an episode's news, and whether at once or in a digest. Whoever has had a message of an episode gets
 * the rest at once too, and so hears how it ends, even if their signal's alert was withdrawn.
 */
record EpisodeRouter(Transaction transaction, String dataSetId) {
    private static final String FOLLOWERS = """
            select * from (
                select r.*, exists (select from outbox where (data_set, recipient, about) = (r.data_set, r.name, ?)) as told,
                    exists (select from digest_episode where (data_set, recipient, episode) = (r.data_set, r.name, ?)) as held
                from recipient r where data_set = ? and ? = any (kinds)) r
            where told or held or (topics = '{}' or topics && ?::text[]) and (signals = '{}' or signals && ?::text[])
                and (places = '{}' or places && ?::text[])
            """;

    private static final String HOLD = """
            insert into digest_episode as h values (?, ?, ?, ?, true)
            on conflict (data_set, episode, recipient) do update set
                assessed = excluded.assessed, due = h.due or ?, changed = now()
            """;

    private static final String WAITING = """
            select r.*, h.episode, e.kind, e.severity from digest_episode h
                join episode e on (e.data_set, e.id) = (h.data_set, h.episode)
                join recipient r on (r.data_set, r.name) = (h.data_set, h.recipient)
            where h.data_set = ? and e.state <> 'WITHDRAWN' and (h.due or h.assessed <> e.kind || ' ' || e.severity)
                and not exists (select from outbox where (data_set, recipient, about) = (h.data_set, h.recipient, h.episode))
            order by e.opened
            """;

    private record Follower(String name, Timing timing, boolean told, boolean held) {}

    private record Waiting(String recipient, String episode, boolean urgent) {}

    void route(List<EpisodeChange> changes) throws SQLException {
        for (EpisodeChange change : changes) {
            for (Follower follower : followersOf(change.episode())) {
                route(change, follower);
            }
        }
        sendWhatIsNowUrgent();
    }

    private void route(EpisodeChange change, Follower follower) throws SQLException {
        Episode episode = change.episode();
        Assessment assessment = episode.assessment();
        boolean understood = follower.timing().revisions() || !change.kind().isRevision();
        boolean standing = episode.state() != Episode.State.WITHDRAWN;
        if (follower.told()) {
            if (change.isNewsToAll() && understood) {
                send(change, follower.name());
            }
        } else if (!follower.timing().sendsAtOnce(assessment.kind(), assessment.severity())
                || (follower.held() && !standing)) {
            transaction.update(
                    HOLD,
                    dataSetId,
                    follower.name(),
                    episode.id(),
                    assessment.kind() + " " + assessment.severity(),
                    change.isNewsToAll());
        } else if (follower.held() || !understood) {
            send(change.as(EpisodeChange.Kind.OPENED), follower.name());
            if (change.kind() == EpisodeChange.Kind.CLOSED) {
                send(change, follower.name());
            }
        } else {
            send(change, follower.name());
        }
    }

    /** An episode can come to fit a recipient's choice with no news for the others, as when only its kind changes. */
    private void sendWhatIsNowUrgent() throws SQLException {
        List<Waiting> all = transaction.list(
                WAITING,
                row -> new Waiting(
                        row.getString("name"),
                        row.getString("episode"),
                        Outbox.timingIn(row)
                                .sendsAtOnce(
                                        EpisodeKind.valueOf(row.getString("kind")),
                                        Severity.valueOf(row.getString("severity")))),
                dataSetId);
        for (Waiting waiting : all.stream().filter(Waiting::urgent).toList()) {
            Optional<EpisodeChange> opened = Episodes.asOpened(transaction, dataSetId, waiting.episode());
            if (opened.isPresent()) {
                send(opened.get(), waiting.recipient());
                if (opened.get().episode().state() == Episode.State.CLOSED) {
                    send(opened.get().as(EpisodeChange.Kind.CLOSED), waiting.recipient());
                }
            }
        }
    }

    private void send(EpisodeChange change, String recipient) throws SQLException {
        Episode episode = change.episode();
        var bases = AlertBases.read(transaction, dataSetId, List.of(episode), Notices::strongestOfEachSignal);
        Notice notice =
                Announcements.noticesOf(transaction, dataSetId).of(change, bases.getOrDefault(episode.id(), Map.of()));
        Announcements.enqueue(transaction, dataSetId, recipient, episode.id(), notice);
        transaction.update(
                "delete from digest_episode where data_set = ? and recipient = ? and episode = ?",
                dataSetId,
                recipient,
                episode.id());
    }

    private List<Follower> followersOf(Episode episode) throws SQLException {
        return transaction.list(
                FOLLOWERS,
                row -> new Follower(
                        row.getString("name"), Outbox.timingIn(row), row.getBoolean("told"), row.getBoolean("held")),
                episode.id(),
                episode.id(),
                dataSetId,
                Recipient.EPISODES,
                episode.topics().toArray(String[]::new),
                // A recipient may name a custom task for all of its signals.
                episode.signals().stream()
                        .flatMap(signal -> Stream.of(signal, Measures.denominatorOf(signal)))
                        .toArray(String[]::new),
                Recipient.placesConcernedBy(episode).toArray(String[]::new));
    }
}
