package org.tidewatch.core.theme;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What gives a theme the same id on another day.
 *
 * @param keys of its strongest features
 * @param sharesBefore their usual voices for each unit of volume when they joined it
 * @param seen the last day on which it was a theme
 * @param emerged the last closed day on which it was emerging
 * @param emergedShare its voices for each unit of volume on that day
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record FollowedTheme(String id, int[] keys, float[] sharesBefore, int seen, int emerged, float emergedShare) {
    private static final int NEVER = Integer.MIN_VALUE / 2;

    /** With an {@code emergedShare} of 0, it did not emerge today. */
    static FollowedTheme of(
            String id, @Nullable FollowedTheme earlier, Map<Integer, Float> shares, int today, double emergedShare) {
        int[] keys = shares.keySet().stream().mapToInt(key -> key).toArray();
        var before = new float[keys.length];
        int at = 0;
        for (float share : shares.values()) {
            before[at++] = share;
        }
        return emergedShare == 0 && earlier != null
                ? new FollowedTheme(id, keys, before, today, earlier.emerged, earlier.emergedShare)
                : new FollowedTheme(id, keys, before, today, emergedShare == 0 ? NEVER : today, (float) emergedShare);
    }
}
