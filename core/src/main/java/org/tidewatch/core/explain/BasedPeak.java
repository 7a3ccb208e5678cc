package org.tidewatch.core.explain;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.explain.Explanation.Peak;
import org.tidewatch.core.report.Base;

/**
 * An alert as the API and webhooks give it: the fields of a {@link Peak}, and its base.
 *
 * @param base null if the store does not hold the counts that raised it
 */
public record BasedPeak(@JsonUnwrapped Peak peak, @Nullable Base base) {}
