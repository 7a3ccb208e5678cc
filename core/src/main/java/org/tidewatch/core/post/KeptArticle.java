package org.tidewatch.core.post;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the evidence keeps of an {@link Article}. The headline's words are not kept.
 *
 * @param signals those of the headline on suicide and its reporting; empty unless it is about suicide
 * @param topics the ids of the series versions that such a headline matches
 */
public record KeptArticle(@Nullable String site, List<String> signals, List<String> topics) {}
