package org.tidewatch.core.compare;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one version makes of a post.
 *
 * @param measures a mask over {@link org.tidewatch.core.signal.Measures#NAMES}
 * @param custom for each custom task that scored it, by version, a mask over that task's measures
 */
public record Reading(@Nullable String language, long measures, Map<String, Long> custom) {}
