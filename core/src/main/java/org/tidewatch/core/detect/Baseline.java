package org.tidewatch.core.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Forecasts a series day by day from its {@link Estimates}, and follows it when its level moves for good. */
final class Baseline {
    static final int WARM_UP_DAYS = 14;
    /** Estimates start afresh after 14, 28 and 56 days, so that errors made for want of history are not kept as noise. */
    private static final int LAST_FRESH_START = 4 * WARM_UP_DAYS;

    private final List<DailyCount> first = new ArrayList<>();
    private final RecentDays recent = new RecentDays();
    private @Nullable Estimates estimates;

    /** That of the last day that the estimates have learned. */
    private Conversion conversion = Conversion.NONE;

    /**
     * Forecasts a day from earlier days alone, then learns from it. Returns null while there is too little history.
     *
     * @param day later than any given before
     */
    @Nullable
    Forecast advance(DailyCount day) {
        Forecast forecast = estimates == null ? null : advance(estimates, day);
        if (first.size() < LAST_FRESH_START) {
            first.add(day);
            if (first.size() % WARM_UP_DAYS == 0 && Integer.bitCount(first.size() / WARM_UP_DAYS) == 1) {
                startAfresh();
            }
        }
        return forecast;
    }

    private Forecast advance(Estimates known, DailyCount day) {
        if (!day.conversion().equals(conversion)) {
            known.loosen(conversion.doubt());
            conversion = day.conversion();
        }
        recent.takeShiftedLevel().ifPresent(level -> known.moveTo(level, day.exposure()));
        double level = known.level(day.exposure());
        double factor = known.weekdayFactor(day.weekday());
        double dispersion = known.dispersion();
        // What has held on every day for a week is expected today as well.
        var forecast = new Forecast(
                Math.max(level, recent.lowestOfWeek()) * factor * day.exposure(), dispersion + known.doubt());
        recent.add(day.share() / factor, known.learn(day, level, factor, dispersion));
        return forecast;
    }

    /**
     * Learns the first days against their medians, which an event among them does not move. Those after a change of version
     * may have another level, and are learned one by one.
     */
    private void startAfresh() {
        conversion = first.get(0).conversion();
        List<DailyCount> alike = first.stream()
                .takeWhile(day -> day.conversion().equals(conversion))
                .toList();
        var week = MedianWeek.of(alike);
        double dispersion = estimates == null ? Estimates.PRIOR_DISPERSION : estimates.dispersion();
        // Which days count as ordinary depends on the noise, and the noise on those days: a second round settles both.
        for (int round = 0; round < 2; round++) {
            estimates = new Estimates();
            for (DailyCount day : alike) {
                double factor = week.factor(day.weekday());
                recent.add(day.share() / factor, estimates.learn(day, week.level(), factor, dispersion));
            }
            dispersion = estimates.dispersion();
        }
        for (DailyCount day : first.subList(alike.size(), first.size())) {
            advance(Objects.requireNonNull(estimates), day);
        }
    }
}
