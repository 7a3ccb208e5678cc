package org.tidewatch.core.theme;

import java.util.List;

/**
 * The past of features on days when they were too rare to be kept by themselves. Each adds to two slots, which it shares with
 * other features and days, and older days fade. So a slot tells of no one post, and an estimate errs upward.
 *
 * @param slots a power of two of them, each the upper half of a float
 * @param volume that of all days, faded as the slots are
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record RareCounts(char[] slots, float volume) {
    static final RareCounts NONE = new RareCounts(new char[16], 0);

    private static final int MOST_SLOTS = 1 << 19;
    private static final int SLOTS_PER_FEATURE = 3;
    private static final double DAILY_FADING = 0.95;

    /** The feature's voices for each unit of volume. */
    double shareOf(int key) {
        int least = Math.min(slots[key & (slots.length - 1)], slots[Keys.combine(key, -1) & (slots.length - 1)]);
        return volume == 0 ? 0 : Float.intBitsToFloat(least << Character.SIZE) / volume;
    }

    RareCounts plus(PastDay day, int daysLater, List<FeatureCounts> kinds) {
        long wanted = SLOTS_PER_FEATURE
                * kinds.stream().mapToLong(FeatureCounts::size).sum();
        int size = slots.length;
        while (size < Math.min(wanted, MOST_SLOTS)) {
            size *= 2;
        }
        float fading = (float) Math.pow(DAILY_FADING, daysLater);
        var sums = new float[size];
        for (int at = 0; at < size; at++) {
            sums[at] = fading * Float.intBitsToFloat(slots[at & (slots.length - 1)] << Character.SIZE);
        }
        for (FeatureCounts kind : kinds) {
            for (int feature = 0; feature < kind.size(); feature++) {
                int key = kind.keyOf(feature);
                if (!kind.hasMany(feature) || day.voicesOf(key) == 0) {
                    sums[key & (size - 1)] += (float) kind.voicesOf(feature);
                    sums[Keys.combine(key, -1) & (size - 1)] += (float) kind.voicesOf(feature);
                }
            }
        }
        var rounded = new char[size];
        for (int at = 0; at < size; at++) {
            rounded[at] = (char) ((Float.floatToRawIntBits(sums[at]) + 0x8000) >>> Character.SIZE);
        }
        return new RareCounts(rounded, fading * volume + (float) day.volume());
    }
}
