package org.tidewatch.core.detect;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * Judges the buckets of a series that has not warmed up. Its weekdays and its noise are not known yet, so the forecast
 * allows for more of both than most series have, and only a large rise alarms.
 */
final class Provisional {
    static final int FEWEST_DAYS = 2;

    /** Older days say too little of a series that is known from so few. */
    private static final int OLDEST_DAYS = 28;
    /** From this many on, the highest is left out, so that one event does not hide the next. */
    private static final int DAYS_TO_TRIM = 5;

    /** Relative variances: of one weekday against the others, and of a working day that only weekends came before. */
    private static final double WEEKDAYS = 0.03;

    private static final double AFTER_A_WEEKEND = 0.15;
    /** A profile of hours takes the noise of its few days for their weekdays, so that noise is added. */
    private static final double BETWEEN_DAYS = 0.05;

    private Provisional() {}

    /** From the days before it, which are in date order. Empty if too few of them are recent. */
    static Optional<Judgement> judge(List<DailyCount> earlier, DailyCount day, double rate) {
        List<DailyCount> recent = earlier.stream()
                .filter(past -> day.day() - past.day() <= OLDEST_DAYS)
                .sorted(Comparator.comparingDouble(DailyCount::share))
                .toList();
        if (recent.size() < FEWEST_DAYS) {
            return Optional.empty();
        }
        List<DailyCount> usual = recent.size() < DAYS_TO_TRIM ? recent : recent.subList(0, recent.size() - 1);
        double counts = usual.stream().mapToDouble(DailyCount::count).sum() + Estimates.PRIOR_COUNT;
        double level = counts / usual.stream().mapToDouble(DailyCount::exposure).sum();
        double doubt = usual.stream()
                .mapToDouble(past -> past.conversion().doubt())
                .average()
                .orElse(0);
        double dispersion = noiseOf(usual, level) * (1 + 1.0 / usual.size())
                + 1 / counts
                + doubt
                + weekdayDoubt(recent.stream().mapToLong(DailyCount::day), day.day());
        // What held on this weekday in every week so far may be its habit.
        double habit = recent.stream()
                .filter(past -> past.weekday() == day.weekday())
                .mapToDouble(DailyCount::share)
                .min()
                .orElse(0);
        var forecast = new Forecast(Math.max(level, habit) * day.exposure(), dispersion);
        long upper = forecast.upper(Thresholds.ofDay(rate, day.hasTotal()), 0);
        return Optional.of(new Judgement(
                forecast.mean(), forecast.deviation(), (double) upper, forecast.score((double) day.count())));
    }

    /** Whether enough days have an hour at this time. */
    static boolean canJudge(List<Hour> history, Hour hour) {
        return history.stream().filter(past -> past.ofDay() == hour.ofDay()).count() >= FEWEST_DAYS;
    }

    /** The relative variance to add to the forecast of a day's hours. */
    static double doubtOfHours(List<Hour> history, long day) {
        return BETWEEN_DAYS + weekdayDoubt(history.stream().mapToLong(Hour::day), day);
    }

    /** A few days can show that a series is noisier than most, and not that it is calmer. */
    private static double noiseOf(List<DailyCount> days, double level) {
        double excess = 0;
        double squares = 0;
        for (DailyCount day : days) {
            double mean = level * day.exposure();
            excess += Math.pow(day.count() - mean, 2) * days.size() / (days.size() - 1) - mean;
            squares += mean * mean;
        }
        return Math.max(Estimates.PRIOR_DISPERSION, excess / squares);
    }

    private static double weekdayDoubt(LongStream earlier, long day) {
        return !isWeekend(day) && earlier.allMatch(Provisional::isWeekend) ? AFTER_A_WEEKEND : WEEKDAYS;
    }

    private static boolean isWeekend(long epochDay) {
        return LocalDate.ofEpochDay(epochDay).getDayOfWeek().compareTo(DayOfWeek.SATURDAY) >= 0;
    }
}
