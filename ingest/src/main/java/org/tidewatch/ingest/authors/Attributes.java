package org.tidewatch.ingest.authors;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.SettingFault;

/** What a column says of each author. Where an author's posts disagree, the most usual value holds, if there is one. */
final class Attributes {
    private static final int MAX_VALUES = 1_000;

    private final Map<Long, Map<String, Integer>> votes = new HashMap<>();
    private final Set<String> values = new HashSet<>();

    void note(long author, @Nullable String value) {
        if (value == null) {
            return;
        }
        if (values.add(value) && values.size() > MAX_VALUES) {
            throw new SettingFault(
                    AuthorReader.PROBE,
                    "The " + AuthorReader.PROBE
                            + " column has over 1,000 different values. Group them into a few classes.");
        }
        votes.computeIfAbsent(author, unused -> new HashMap<>()).merge(value, 1, Integer::sum);
    }

    Map<Long, String> byAuthor() {
        var winners = new HashMap<Long, String>();
        votes.forEach((author, counts) -> {
            int most = Collections.max(counts.values());
            if (Collections.frequency(counts.values(), most) == 1) {
                counts.entrySet().stream()
                        .filter(count -> count.getValue() == most)
                        .forEach(count -> winners.put(author, count.getKey()));
            }
        });
        return winners;
    }
}
