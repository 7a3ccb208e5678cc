package org.tidewatch.core.work;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a replay again, compares it with its manifest, and keeps no data set.
 *
 * @param manifest as JSON
 * @param files empty for those that the manifest names
 * @param scoring null for the model that it names
 */
public record VerifyRequest(
        String name,
        String manifest,
        List<PostFile> files,
        @Nullable ScoringChoices scoring) implements WorkRequest<VerifyResult> {
    @Override
    public Class<VerifyResult> resultType() {
        return VerifyResult.class;
    }

    @Override
    public String title() {
        return "Verify " + name;
    }

    @Override
    public List<PostFile> usesUp() {
        return files;
    }
}
