package org.tidewatch.core.series;

import java.util.Map;
import org.tidewatch.core.time.Bucket;

/**
 * The posts of one series and day that no built-in task scored, as absolute values. As with a {@link SignalRow}, the
 * highest revision is right. A day that never had such a post has no record.
 *
 * @param series of all languages and splits together
 * @param byLanguage without reposts. Posts with no text are under {@code und}
 */
public record UnscoredPosts(SeriesKey series, Bucket day, long revision, Map<String, Long> byLanguage)
        implements SignalUpdate {}
