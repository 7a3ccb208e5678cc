package org.tidewatch.core.theme;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tidewatch.core.report.Disclosure;

/** Works out what is {@link Usual} for a feature, from earlier days alone and at the volume of one period. */
final class Past {
    static final int WEEK = 7;

    /** The latest days are left out, so that something which grows for days does not become its own baseline. */
    private static final int LATEST_DAYS = 2;

    private static final double LEAST_EXPECTED = 0.3;
    /** With a small past, a feature may have been missed by chance. It is taken to have had one voice in this much more. */
    private static final int UNSEEN_VOLUME = 20;

    private static final double SPREAD_OF_FIRST_WEEK = 0.1;
    private static final double MOST_SPREAD = 1;
    private static final double STANDS_OUT = 3;

    /** Earlier days' hours are looked up only for a rise by this factor, since they can only explain a rise. */
    private static final double WORTH_HOURS = 1.5;

    private final int today;
    private final FeatureCounts terms;
    private final PeriodPosts posts;
    private final List<PastDay> days;
    private final int[] volumes;
    private final double meanVolume;
    private final RareCounts rare;
    private final boolean wholeDay;
    private final double leastExpected;
    private final Map<Integer, Usual> known = new HashMap<>();

    Past(ThemeHistory history, ThemePeriod period, PeriodPosts posts, FeatureCounts terms) {
        this.terms = terms;
        this.today = period.day();
        this.posts = posts;
        this.days = history.days();
        this.rare = history.rare();
        this.wholeDay = period.closesDay();
        volumes = days.stream().mapToInt(PastDay::volume).toArray();
        meanVolume = Arrays.stream(volumes).average().orElse(0);
        leastExpected = Math.max(
                LEAST_EXPECTED,
                (double) posts.volume() / (Arrays.stream(volumes).asLongStream().sum() + UNSEEN_VOLUME));
    }

    int days() {
        return days.size();
    }

    /** The strength that emerging themes passed on about one day a week; 0 in a scope that seldom has one. */
    double weeklyStrength() {
        double[] sorted = days.stream().mapToDouble(PastDay::strongest).sorted().toArray();
        return sorted.length < WEEK ? 0 : sorted[sorted.length - 1 - Math.min(3, sorted.length / WEEK)];
    }

    double leastExpected() {
        return leastExpected;
    }

    Usual ofTerm(int key) {
        return known.computeIfAbsent(key, unused -> of(key, terms.voicesOf(terms.withKey(key)), Integer.MIN_VALUE, 0));
    }

    /** For a feature that has been counted only since some day, and is taken to have had a given share before it. */
    Usual of(int key, int seen, int since, double shareBefore) {
        double[] voices = voicesByDay(key, since, shareBefore);
        double[] scaled = atThisVolume(voices);
        Usual byDays = of(voices, scaled);
        if (seen < WORTH_HOURS * byDays.voices()) {
            return byDays;
        }
        for (int i = 0; i < voices.length; i++) {
            scaled[i] = voices[i] > 0 ? Math.max(scaled[i], days.get(i).voicesAt(key, posts.hourVolumes())) : 0;
        }
        return of(voices, scaled);
    }

    private Usual of(double[] voices, double[] scaled) {
        int end = days.size();
        while (end > WEEK - LATEST_DAYS && days.get(end - 1).day() >= today - LATEST_DAYS) {
            end--;
        }
        int spike = end < WEEK ? -1 : spikeAmong(voices, end);
        double share = shareOf(voices, end, spike);
        double ordinary = Math.max(leastExpected, Math.max(share * posts.volume(), meanOf(scaled, end, spike)));
        double spread = spreadOf(voices, end, spike, share);

        if (!wholeDay) {
            // The voices of a rare feature have no hours, and may all have come at this time of day.

            ordinary = Math.max(ordinary, Math.min(share * meanVolume, Disclosure.LEAST) / 2);
        }
        double[] weeks = sameWeekdays(scaled);
        double lastWeek = weeks.length == 0 ? 0 : weeks[weeks.length - 1];
        boolean recurs = weeks.length >= 2 && Math.min(lastWeek, weeks[weeks.length - 2]) >= STANDS_OUT * ordinary;
        Arrays.sort(weeks);
        double twice = weeks.length < 2 ? 0 : weeks[weeks.length - 2];
        double expected = Math.max(ordinary, Math.max(lastWeek, twice));
        return new Usual(
                expected,
                Math.max(spread, Usual.leastSpreadOf(expected)) + (days.size() < WEEK ? SPREAD_OF_FIRST_WEEK : 0),
                recurs);
    }

    /** A count that was too small to keep is estimated, and marked by a minus sign. */
    private double[] voicesByDay(int key, int since, double shareBefore) {
        var voices = new double[days.size()];
        double all = 0;
        double unkept = 0;
        for (int i = 0; i < voices.length; i++) {
            voices[i] = days.get(i).voicesOf(key);
            all += volumes[i];
            unkept += voices[i] == 0 && days.get(i).day() >= since ? volumes[i] : 0;
        }
        double share = unkept == 0 ? 0 : rare.shareOf(key) * all / unkept;
        for (int i = 0; i < voices.length; i++) {
            if (voices[i] == 0) {
                voices[i] = days.get(i).day() < since
                        ? -shareBefore * volumes[i]
                        : -Math.min(share * volumes[i], days.get(i).mostUnkept());
            }
        }
        return voices;
    }

    /** One earlier burst must not hide the next, so the day with the most voices is left out. */
    private static int spikeAmong(double[] voices, int end) {
        int spike = -1;
        for (int i = 0; i < end; i++) {
            spike = voices[i] > (spike < 0 ? 0 : voices[spike]) ? i : spike;
        }
        return spike;
    }

    private double shareOf(double[] voices, int end, int spike) {
        double sum = 0;
        double volume = 0;
        for (int i = 0; i < end; i++) {
            sum += i == spike ? 0 : Math.abs(voices[i]);
            volume += i == spike ? 0 : volumes[i];
        }
        return volume == 0 ? 0 : sum / volume;
    }

    private double spreadOf(double[] voices, int end, int spike, double share) {
        double excess = 0;
        double squares = 0;
        for (int i = 0; i < end; i++) {
            double mean = i == spike ? 0 : share * volumes[i];
            excess += i == spike ? 0 : Math.pow(Math.abs(voices[i]) - mean, 2) - mean;
            squares += mean * mean;
        }
        return squares == 0 ? 0 : Math.min(MOST_SPREAD, excess / squares);
    }

    /** What each day's kept count would be at this period's volume. */
    private double[] atThisVolume(double[] voices) {
        var scaled = new double[voices.length];
        for (int i = 0; i < voices.length; i++) {
            scaled[i] = Math.max(0, voices[i]) * posts.volume() / Math.max(1, volumes[i]);
        }
        return scaled;
    }

    private static double meanOf(double[] values, int end, int spike) {
        double sum = 0;
        for (int i = 0; i < end; i++) {
            sum += i == spike ? 0 : values[i];
        }
        return sum / Math.max(1, spike < 0 ? end : end - 1);
    }

    /** Leaves out a day on which little was collected in this period's hours, unless it has the feature all the same. */
    private double[] sameWeekdays(double[] values) {
        var same = new double[values.length];
        int count = 0;
        for (int i = 0; i < values.length; i++) {
            if ((today - days.get(i).day()) % WEEK == 0
                    && (values[i] > 0 || days.get(i).covers(posts.hourVolumes()))) {
                same[count++] = values[i];
            }
        }
        return Arrays.copyOf(same, count);
    }
}
