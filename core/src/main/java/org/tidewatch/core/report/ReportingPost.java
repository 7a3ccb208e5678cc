package org.tidewatch.core.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A held post that is about suicide, by its text or by the headline of its link.
 *
 * @param site the news site that it links to
 * @param textHash tells copies apart where no author is known
 * @param weight how many posts it stands for
 */
public record ReportingPost(
        long time,
        @Nullable String site,
        @Nullable String authorKey,
        int textHash,
        List<String> ofText,
        List<String> ofHeadline,
        double weight) {
    boolean has(String signal) {
        return ofText.contains(signal) || ofHeadline.contains(signal);
    }
}
