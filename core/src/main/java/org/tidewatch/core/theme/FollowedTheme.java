package org.tidewatch.core.theme;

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
    static final int NEVER = Integer.MIN_VALUE / 2;
}
