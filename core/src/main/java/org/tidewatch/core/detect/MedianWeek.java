package org.tidewatch.core.detect;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;

/** A first guess at a series' level and weekday factors, which needs no forecast to tell the unusual days. */
final class MedianWeek {
    private final double[] shares;
    private final double level;

    private MedianWeek(double[] shares) {
        this.shares = shares;
        this.level = StatUtils.mean(shares);
    }

    static MedianWeek of(List<DailyCount> days) {
        double counts = days.stream().mapToDouble(DailyCount::count).sum() + Estimates.PRIOR_COUNT;
        double exposure = days.stream().mapToDouble(DailyCount::exposure).sum();
        // Half of a sparse signal's days may be zero: one post in an average day is then nothing unusual.
        double least = Math.min(counts, days.size()) / exposure;
        double overall = median(days.stream().mapToDouble(DailyCount::share));
        double[] shares = new double[7];
        // The overall median has a vote, so that one high Monday out of two makes no pattern.
        Arrays.setAll(shares, weekday -> {
            DoubleStream own =
                    days.stream().filter(day -> day.weekday() == weekday).mapToDouble(DailyCount::share);
            return Math.max(least, median(DoubleStream.concat(own, DoubleStream.of(overall))));
        });
        return new MedianWeek(shares);
    }

    double level() {
        return level;
    }

    double factor(int weekday) {
        return shares[weekday] / level;
    }

    static double median(DoubleStream values) {
        return StatUtils.percentile(values.toArray(), 50);
    }
}
