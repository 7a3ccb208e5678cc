package org.tidewatch.core.work;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Shows how a replay would read files, and keeps nothing.
 *
 * @param scoring null to find neither languages nor the unscored share
 * @param limit after this it looks only at the start of the remaining files. A split is checked on all of them
 */
public record InspectionRequest(
        List<PostFile> files,
        ReplayChoices choices,
        @Nullable ScoringChoices scoring,
        Duration limit) implements WorkRequest<InspectionResult> {
    @Override
    public Class<InspectionResult> resultType() {
        return InspectionResult.class;
    }

    @Override
    public String title() {
        return "Inspect " + PostFile.titleOf(files);
    }
}
