package org.tidewatch.core.detect;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/**
 * A signal's usual share at each hour of the day, its weekday factors and its noise, fitted to the last weeks. The fit
 * starts from medians and clips what lies far above it, so that one event does not hide the next.
 */
final class HourlyProfile {
    private static final int ROUNDS = 4;
    private static final double FIRST_DISPERSION = 0.1;
    private static final double LEAST_DISPERSION = 0.002;
    private static final double CLIPPED_DEVIATIONS = 3;
    private static final double CLIPPED_WEIGHT = 0.25;
    /** As many imagined ordinary posts at each hour and on each weekday, which keep a sparse signal's profile flat. */
    private static final double HOUR_PRIOR = 3;

    private static final double WEEKDAY_PRIOR = 10;

    // The hours as arrays, since a chart of the expected range takes a fit for each of its days.
    private final double[] seen;
    private final double[] exposureOf;
    private final int[] timeOf;
    private final int[] weekdayOf;
    private final List<List<Hour>> byTime = new ArrayList<>();
    private final double[] shares = new double[24];
    /** The posts that each share rests on. */
    private final double[] support = new double[24];

    private final double[] weekdays = {1, 1, 1, 1, 1, 1, 1};
    private final double weeks;
    private double dispersion = FIRST_DISPERSION;

    /** Fits whole hours, which fall on this many days. */
    HourlyProfile(List<Hour> hours, int days) {
        seen = new double[hours.size()];
        exposureOf = new double[hours.size()];
        timeOf = new int[hours.size()];
        weekdayOf = new int[hours.size()];
        this.weeks = days / 7.0;
        for (int time = 0; time < 24; time++) {
            byTime.add(new ArrayList<>());
        }
        for (int i = 0; i < seen.length; i++) {
            Hour hour = hours.get(i);
            byTime.get(hour.ofDay()).add(hour);
            seen[i] = hour.count();
            exposureOf[i] = hour.exposure();
            timeOf[i] = hour.ofDay();
            weekdayOf[i] = hour.weekday();
        }
        Arrays.setAll(shares, time -> firstShare(byTime.get(time)));
        for (int round = 0; round < ROUNDS; round++) {
            refit();
        }
    }

    /** For a later hour, were its exposure this. */
    Forecast forecast(Hour hour, double exposure) {
        double share = Math.max(shares[hour.ofDay()] * weekdays[hour.weekday()], habit(hour));
        // The fit has seen its own hours, and the share that it found is itself uncertain.
        return new Forecast(
                share * exposure, dispersion * (1 + 2 / weeks) + 1 / support[hour.ofDay()] + conversionDoubt(hour));
    }

    /** The relative variance that hours of earlier versions bring into the share, as far as it rests on them. */
    private double conversionDoubt(Hour hour) {
        double error = 0;
        double exposure = 0;
        for (Hour past : byTime.get(hour.ofDay())) {
            error += past.exposure() * Math.sqrt(past.seen().conversion().doubt());
            exposure += past.exposure();
        }
        return error == 0 ? 0 : Math.pow(error / exposure, 2);
    }

    /** What has held at this time on every day for a week, or on this weekday in every week, is expected again. */
    private double habit(Hour hour) {
        List<Hour> earlier = byTime.get(hour.ofDay());
        return Math.max(
                lowest(earlier, past -> hour.day() - past.day() <= 7, 5),
                lowest(earlier, past -> past.weekday() == hour.weekday(), 2));
    }

    private static double lowest(List<Hour> hours, Predicate<Hour> counts, int leastKnown) {
        double lowest = Double.POSITIVE_INFINITY;
        int known = 0;
        for (Hour hour : hours) {
            if (counts.test(hour)) {
                lowest = Math.min(lowest, hour.share());
                known++;
            }
        }
        return known < leastKnown ? 0 : lowest;
    }

    /** Most of a sparse signal's hours are zero, and one post in an hour is then nothing unusual. */
    private static double firstShare(List<Hour> atOneTime) {
        double exposure = atOneTime.stream().mapToDouble(Hour::exposure).sum();
        return atOneTime.isEmpty()
                ? 0
                : Math.max(MedianWeek.median(atOneTime.stream().mapToDouble(Hour::share)), atOneTime.size() / exposure);
    }

    private void refit() {
        double[] counts = new double[seen.length];
        double[] weights = new double[seen.length];
        for (int i = 0; i < counts.length; i++) {
            double mean = meanOf(i);
            double limit = new Forecast(mean, dispersion).quantile(CLIPPED_DEVIATIONS);
            counts[i] = Math.min(seen[i], limit);
            weights[i] = counts[i] < limit ? 1 : CLIPPED_WEIGHT;
        }
        fitShares(counts, weights);
        fitWeekdays(counts, weights);
        fitDispersion(counts, weights);
    }

    private void fitShares(double[] counts, double[] weights) {
        double[] exposures = new double[24];
        Arrays.fill(support, 0);
        for (int i = 0; i < counts.length; i++) {
            support[timeOf[i]] += weights[i] * counts[i];
            exposures[timeOf[i]] += weights[i] * weekdays[weekdayOf[i]] * exposureOf[i];
        }
        double overall = (Arrays.stream(support).sum() + Estimates.PRIOR_COUNT)
                / Arrays.stream(exposures).sum();
        Arrays.setAll(support, time -> support[time] + HOUR_PRIOR);
        Arrays.setAll(shares, time -> support[time] / (exposures[time] + HOUR_PRIOR / overall));
    }

    /** A weekday has been seen two to four times, so one ordinary day is added to each. */
    private void fitWeekdays(double[] counts, double[] weights) {
        double[] observed = new double[7];
        double[] expected = new double[7];
        for (int i = 0; i < counts.length; i++) {
            observed[weekdayOf[i]] += weights[i] * counts[i];
            expected[weekdayOf[i]] += weights[i] * shares[timeOf[i]] * exposureOf[i];
        }
        double prior = WEEKDAY_PRIOR + Arrays.stream(expected).sum() / (7 * weeks);
        Arrays.setAll(weekdays, weekday -> (observed[weekday] + prior) / (expected[weekday] + prior));
    }

    private void fitDispersion(double[] counts, double[] weights) {
        double excessVariance = 0;
        double squaredMeans = 0;
        for (int i = 0; i < counts.length; i++) {
            double mean = meanOf(i);
            double precision = 1 / (1 + dispersion * mean);
            double weight = weights[i] * precision * precision;
            excessVariance += weight * ((counts[i] - mean) * (counts[i] - mean) - mean);
            squaredMeans += weight * mean * mean;
        }
        // Small counts say little about their dispersion: its standard error is added, and it is never taken as none.
        dispersion = Math.max(LEAST_DISPERSION, excessVariance / squaredMeans)
                + Math.min(FIRST_DISPERSION, Math.sqrt(2 / squaredMeans));
    }

    private double meanOf(int i) {
        return shares[timeOf[i]] * weekdays[weekdayOf[i]] * exposureOf[i];
    }
}
