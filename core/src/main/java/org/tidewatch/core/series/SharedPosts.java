package org.tidewatch.core.series;

import java.util.Map;
import org.tidewatch.core.time.Bucket;

/**
 * The posts that one topic has in common with others on one day, as absolute values. As with a {@link SignalRow}, the
 * highest revision is right.
 *
 * @param version the id of a topic's version
 * @param byVersion without reposts. Each pair of versions stands once, under the lesser id
 */
public record SharedPosts(String version, Bucket day, long revision, Map<String, Long> byVersion)
        implements SignalUpdate {}
