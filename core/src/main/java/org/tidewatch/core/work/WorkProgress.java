package org.tidewatch.core.work;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How work is getting on.
 *
 * @param notices lines for the user, which are only ever added to. They may mention a {@code Setting}
 * @param dataSetId the data set that it fills, once the store has it
 * @param total what {@code done} will reach; null until that is known
 */
public record WorkProgress(
        List<String> notices,
        @Nullable String dataSetId,
        long done,
        @Nullable Long total) {
    public static final WorkProgress NONE = new WorkProgress(List.of(), null, 0, null);
}
