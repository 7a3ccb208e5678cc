package org.tidewatch.core.theme;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * What is kept of one day: the voices of each feature that had ten authors. A feature also has a count for each hour in which it
 * had ten authors, and clearly more than its share of the day.
 *
 * @param day since 1970
 * @param strongest the strength of its strongest emerging theme; 0 if it had none
 * @param keys sorted
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record PastDay(int day, float strongest, int[] hourVolumes, int[] keys, int[] voices) {
    private static final int MOST_COUNTS = 40_000;
    private static final double BUSY_HOUR = 1.5;

    static PastDay of(int day, double strongest, PeriodPosts posts, List<FeatureCounts> kinds) {
        var counts = new ArrayList<FeatureCounts.FeatureVoices>();
        for (FeatureCounts kind : kinds) {
            int[] common = kind.common();
            int[][] postsOfFeature = kind.postsOf(common);
            for (int i = 0; i < common.length; i++) {
                var whole = new FeatureCounts.FeatureVoices(kind.keyOf(common[i]), kind.voicesOf(common[i]));
                counts.add(whole);
                addBusyHours(whole, postsOfFeature[i], posts, counts);
            }
        }
        if (counts.size() > MOST_COUNTS) {
            counts.sort(Comparator.comparingInt(count -> -count.voices()));
            counts.subList(MOST_COUNTS, counts.size()).clear();
        }
        counts.sort(Comparator.comparingInt(FeatureCounts.FeatureVoices::key));
        return new PastDay(
                day,
                (float) strongest,
                posts.hourVolumes(),
                counts.stream().mapToInt(FeatureCounts.FeatureVoices::key).toArray(),
                counts.stream().mapToInt(FeatureCounts.FeatureVoices::voices).toArray());
    }

    private static void addBusyHours(
            FeatureCounts.FeatureVoices whole,
            int[] having,
            PeriodPosts posts,
            List<FeatureCounts.FeatureVoices> counts) {
        var voices = new int[ThemePeriod.HOURS];
        var weights = new int[ThemePeriod.HOURS];
        var lastVoice = new int[ThemePeriod.HOURS];
        for (int post : having) {
            int hour = posts.hourOf(post);
            if (posts.isCounted(post) && lastVoice[hour] != posts.voiceOf(post)) {
                lastVoice[hour] = posts.voiceOf(post);
                voices[hour]++;
                weights[hour] += posts.weightOf(post);
            }
        }
        double share = (double) whole.voices() / posts.volume();
        for (int hour = 0; hour < ThemePeriod.HOURS; hour++) {
            if (weights[hour] >= PeriodPosts.MANY && voices[hour] > BUSY_HOUR * share * posts.hourVolumes()[hour]) {
                counts.add(new FeatureCounts.FeatureVoices(Keys.combine(whole.key(), hour), voices[hour]));
            }
        }
    }

    int volume() {
        int volume = 0;
        for (int ofHour : hourVolumes) {
            volume += ofHour;
        }
        return volume;
    }

    /** The most voices that a feature with no count can have had. It takes more where posts have no authors, or at the limit. */
    int mostUnkept() {
        return keys.length < MOST_COUNTS ? PeriodPosts.MANY : Integer.MAX_VALUE;
    }

    /** Whether it had posts in most of the hours in which another period has its volume. */
    boolean covers(int[] volumes) {
        long balance = 0;
        for (int hour = 0; hour < ThemePeriod.HOURS; hour++) {
            balance += hourVolumes[hour] > 0 ? volumes[hour] : -3L * volumes[hour];
        }
        return balance >= 0;
    }

    /** 0 if they were too few to be kept. */
    int voicesOf(int key) {
        int at = Arrays.binarySearch(keys, key);
        return at < 0 ? 0 : voices[at];
    }

    /**
     * The voices that a feature's busy hours on this day would give with other hourly volumes. They may come an hour earlier or
     * later, as they do when another country's clocks change.
     */
    double voicesAt(int key, int[] volumes) {
        var shifted = new double[3];
        for (int hour = 0; hour < ThemePeriod.HOURS; hour++) {
            int busy = voicesOf(Keys.combine(key, hour));
            for (int shift = 0; shift < shifted.length && busy > 0; shift++) {
                int volume = volumes[Math.floorMod(hour + shift - 1, ThemePeriod.HOURS)];
                shifted[shift] += (double) busy * volume / Math.max(busy, hourVolumes[hour]);
            }
        }
        return Math.max(shifted[1], Math.max(shifted[0], shifted[2]));
    }
}
