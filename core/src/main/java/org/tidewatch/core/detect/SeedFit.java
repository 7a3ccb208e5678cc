package org.tidewatch.core.detect;

import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.tidewatch.core.series.Handover;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.signal.Measures;

/** One signal in some live hours, against what the hours of an archive lead one to expect of them. */
record SeedFit(double observed, Forecast expected) {
    /** A squared distance of up to so many variances is put down to chance. */
    private static final double CHANCE = 2;

    /** Empty if either has no whole hour with a denominator. */
    static Optional<SeedFit> of(List<Observation> seeded, List<Observation> live, ZoneId zone) {
        List<Hour> past = wholeHours(seeded, zone);
        List<Hour> present = wholeHours(live, zone);
        if (past.isEmpty()
                || present.isEmpty()
                || past.get(0).seen().hasTotal() != present.get(0).seen().hasTotal()) {
            return Optional.empty();
        }
        var profile = new HourlyProfile(past, Math.max(Baseline.WARM_UP_DAYS, Hourly.daysIn(past)));
        double observed = 0;
        double mean = 0;
        double dispersion = 0;
        for (Hour hour : present) {
            Forecast forecast = profile.forecast(hour, hour.exposure());
            observed += hour.count();
            mean += forecast.mean();
            // Neighbouring hours rise and fall together, so their noise is not taken to cancel out.
            dispersion += forecast.mean() * forecast.dispersion();
        }
        return Optional.of(new SeedFit(observed, new Forecast(mean, dispersion / mean)));
    }

    /** Of the posts themselves, whatever they are a share of. */
    static List<Observation> volumeOf(List<SignalRow> rows) {
        return rows.stream()
                .map(row -> new Observation(
                        row, row.amountOf(Measures.POSTS).count(), DailyCount.NO_TOTAL, Conversion.NONE))
                .toList();
    }

    double ratio() {
        return (observed + Estimates.PRIOR_COUNT) / (expected.mean() + Estimates.PRIOR_COUNT);
    }

    /** Whether it lies this many deviations from the expected, in either direction. */
    boolean isBeyond(double deviations) {
        return Math.abs(expected.score(observed)) > deviations;
    }

    boolean differsBy(double factor) {
        return ratio() > factor || ratio() < 1 / factor;
    }

    /** Weighs what was seen against what was believed before, each by how sure it is. */
    Handover.Shift update(Handover.Shift before) {
        double variance = noise();
        double weight = before.doubt() / (before.doubt() + variance);
        return new Handover.Shift(before.ratio() * Math.pow(ratio() / before.ratio(), weight), weight * variance);
    }

    /** The variance of the part of its distance from a ratio that chance does not explain; mostly zero. */
    double unexplained(double ratio) {
        return Math.max(0, Math.pow(Math.log(ratio() / ratio), 2) - CHANCE * noise());
    }

    /** The variance of the logarithm of {@link #ratio}. */
    private double noise() {
        return 2 / (observed + expected.mean() + 1) + expected.dispersion();
    }

    private static List<Hour> wholeHours(List<Observation> all, ZoneId zone) {
        return all.stream()
                .filter(Observation::isWhole)
                .map(seen -> Hour.of(seen, zone))
                .toList();
    }
}
