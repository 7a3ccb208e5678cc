package org.tidewatch.core.post;

import java.util.List;
import java.util.Objects;
import org.tidewatch.core.time.Span;

/**
 * Ingest's clock, written to every partition behind the posts. It has no Kafka key.
 *
 * @param clock whatever follows on this partition arrived at this time or later
 */
public record Tick(long clock, List<Coverage> covered) implements Input {
    /**
     * Time in which a source was collected, so that having no post there means zero.
     *
     * @param backfilled the topics that this is for, by version id; empty for those of the plan
     * @param splits every value of the column that a replay is split by
     * @param languages those of a replay that get days and weeks of their own
     */
    public record Coverage(
            String plan,
            String source,
            List<Span> spans,
            List<String> backfilled,
            List<String> splits,
            List<String> languages) {
        public Coverage {
            // What release 0.1.0 wrote has none.
            languages = Objects.requireNonNullElse(languages, List.of());
        }

        public Coverage(String plan, String source, List<Span> spans, List<String> backfilled, List<String> splits) {
            this(plan, source, spans, backfilled, splits, List.of());
        }
    }
}
