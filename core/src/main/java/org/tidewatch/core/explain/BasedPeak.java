package org.tidewatch.core.explain;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.explain.Explanation.Peak;
import org.tidewatch.core.report.Base;
import org.tidewatch.core.report.PlainNames;

/**
 * An alert as the API and webhooks give it.
 *
 * @param name its signal's plain name
 * @param base null if the store lacks the counts that raised it
 */
public record BasedPeak(
        @JsonUnwrapped Peak peak,
        String topic,
        String name,
        @Nullable Base base) {
    public static BasedPeak of(Episode.Member member, Map<Episode.Member, Base> bases) {
        return new BasedPeak(
                Peak.of(member),
                member.version().topic(),
                PlainNames.ofSignal(member.alert().signal()),
                bases.get(member));
    }
}
