package org.tidewatch.ingest;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.tidewatch.core.post.Post;
import org.tidewatch.core.report.Disclosure;

/**
 * Chooses the languages of an archive that get series of their own. A series has a row for every day and takes a share
 * of the false-alarm budget, so a few stray posts must not open one. The choice does not depend on the posts' order.
 */
final class ArchiveLanguages {
    private static final double LEAST_SHARE = 0.01;
    /** A language that is rare in the whole archive may still have a day worth an alert. */
    private static final int BUSY_DAY = 50;

    private static final long DAY = Duration.ofDays(1).toMillis();

    private static final class Seen {
        final Set<String> someWriters = new HashSet<>();
        final Map<Long, Integer> postsByDay = new HashMap<>();
        long posts;
        int busiestDay;
    }

    private final Map<String, Seen> byLanguage = new HashMap<>();
    private long posts;

    void note(Post post) {
        if (post.repost() || post.text().isBlank()) {
            return;
        }
        posts++;
        if (post.language() != null) {
            Seen seen = byLanguage.computeIfAbsent(post.language(), unused -> new Seen());
            seen.posts++;
            seen.busiestDay =
                    Math.max(seen.busiestDay, seen.postsByDay.merge(Math.floorDiv(post.time(), DAY), 1, Integer::sum));
            if (seen.someWriters.size() < Disclosure.LEAST) {
                seen.someWriters.add(post.author() == null ? post.id() : post.author());
            }
        }
    }

    /** None if there would be only one, whose series would repeat those of the whole. */
    List<String> withSeries() {
        List<String> chosen = byLanguage.entrySet().stream()
                .filter(language -> deservesSeries(language.getValue()))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
        return chosen.size() > 1 ? chosen : List.of();
    }

    private boolean deservesSeries(Seen seen) {
        return seen.someWriters.size() >= Disclosure.LEAST
                && (seen.posts >= LEAST_SHARE * posts || seen.busiestDay >= BUSY_DAY);
    }
}
