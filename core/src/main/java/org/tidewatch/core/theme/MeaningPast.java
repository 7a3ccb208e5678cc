package org.tidewatch.core.theme;

import java.util.Comparator;
import java.util.List;

/**
 * What a history keeps of meaning.
 *
 * @param days on how many days embeddings were seen
 * @param mean of those days' unit vectors; empty if there were none
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record MeaningPast(int days, float[] mean, List<Group> groups) {
    static final MeaningPast NONE = new MeaningPast(0, new float[0], List.of());

    private static final int MOST_GROUPS = 1500;

    /**
     * The posts near a direction, which ten authors gave it. It never moves, so its counts can be compared from day to day.
     *
     * @param since the day on which it was found
     * @param shareBefore its estimated voices for each unit of volume until then
     * @param seen the last day on which it had ten authors
     * @param voices on that day
     */
    record Group(int key, byte[] direction, int since, float shareBefore, int seen, int voices) {
        Group seenOn(int day, int voicesThen) {
            return new Group(key, direction, since, shareBefore, day, voicesThen);
        }
    }

    /** Another number of dimensions means another encoder, of which nothing is known. */
    MeaningPast fitting(float[] meanToday) {
        return meanToday.length == 0 || meanToday.length == mean.length
                ? this
                : new MeaningPast(0, meanToday, List.of());
    }

    MeaningPast plus(int day, float[] meanToday, List<Group> all) {
        float[] moved = mean.clone();
        for (int k = 0; k < meanToday.length; k++) {
            moved[k] += (meanToday[k] - mean[k]) / (float) Math.min(days + 1, ThemeHistory.DAYS);
        }
        // A large group is kept for longer than a small one, so that a weekly one outlasts its week.
        List<Group> kept = all.stream()
                .sorted(Comparator.comparingDouble(
                        group -> -group.voices() / (1 + (day - group.seen()) / (double) Past.WEEK)))
                .limit(MOST_GROUPS)
                .toList();
        return new MeaningPast(meanToday.length == 0 ? days : days + 1, moved, kept);
    }

    MeaningPast since(int firstDay) {
        return new MeaningPast(
                days,
                mean,
                groups.stream().filter(group -> group.seen() >= firstDay).toList());
    }
}
