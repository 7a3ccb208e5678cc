package org.tidewatch.ingest.record;

import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tidewatch.core.post.Deletion;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.post.Tick;
import org.tidewatch.core.post.Withdrawal;
import org.tidewatch.core.time.Span;

/** What has been read and not yet written. Kafka still has it, so a crash loses none of it. */
final class Batch {
    private static final long MAX_BYTES = 24 * 1024 * 1024;
    private static final int BYTES_BESIDE_TEXT = 300;

    private record Place(Instant hour, String source) {}

    private record Addition(List<RecordedPost> posts, List<Span> covered) {}

    // In order of time, so that no crash leaves coverage on disk ahead of the posts of the hour before.
    private final Map<Place, Addition> additions =
            new TreeMap<>(Comparator.comparing(Place::hour).thenComparing(Place::source));
    private final Deletions deletions = new Deletions();
    private long bytes;

    void add(Post post) {
        additionTo(post.source(), post.arrival()).posts().add(RecordedPost.of(post));
        bytes += BYTES_BESIDE_TEXT + 2L * post.text().length();
    }

    void add(Deletion deletion) {
        deletions.add(deletion);
        bytes += BYTES_BESIDE_TEXT;
    }

    void add(Withdrawal withdrawal) {
        deletions.add(withdrawal);
        bytes += BYTES_BESIDE_TEXT;
    }

    void add(Tick tick) {
        for (Tick.Coverage coverage : tick.covered()) {
            if (coverage.backfilled().isEmpty() && !coverage.spans().isEmpty()) {
                additionTo(coverage.source(), tick.clock()).covered().addAll(coverage.spans());
                bytes += BYTES_BESIDE_TEXT;
            }
        }
    }

    boolean isFull() {
        return bytes >= MAX_BYTES;
    }

    /** Logs the deletions, and appends the posts that no deletion, of this batch or an earlier one, has taken. */
    void writeTo(DeletionLog log, HourFiles files) throws IOException {
        Set<Long> keys = posts().flatMapToLong(RecordedPost::noticeKeys).boxed().collect(Collectors.toSet());
        Deletions known = log.among(keys);
        deletions.arrivals().forEach(known::add);
        posts().forEach(post -> deletions.addIfOwnerDeleted(post, known));
        log.add(deletions);
        Set<String> answered = posts().filter(post -> post.concealed() != RecordedPost.Reason.UNKNOWN)
                .map(RecordedPost::id)
                .collect(Collectors.toSet());
        for (var entry : additions.entrySet()) {
            Place place = entry.getKey();
            List<RecordedPost> standing = entry.getValue().posts().stream()
                    .filter(post -> !known.names(post) && !deletions.names(post))
                    .filter(post -> post.concealed() != RecordedPost.Reason.UNKNOWN || !answered.contains(post.id()))
                    .flatMap(post -> known.leftOf(post).stream())
                    .toList();
            files.of(place.source(), place.hour())
                    .append(place.source(), standing, entry.getValue().covered());
        }
    }

    private Stream<RecordedPost> posts() {
        return additions.values().stream().flatMap(addition -> addition.posts().stream());
    }

    private Addition additionTo(String source, long arrival) {
        var place = new Place(Instant.ofEpochMilli(arrival).truncatedTo(ChronoUnit.HOURS), source);
        return additions.computeIfAbsent(place, unused -> new Addition(new ArrayList<>(), new ArrayList<>()));
    }
}
