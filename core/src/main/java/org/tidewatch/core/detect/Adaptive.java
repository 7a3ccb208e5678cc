package org.tidewatch.core.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongToDoubleFunction;

/** The default method: a day is scored against its {@link Baseline}, and a rise just before it adds to the score. */
public final class Adaptive implements DailyMethod {
    /** After a longer gap, what was learned no longer describes the series. */
    public static final int LONGEST_GAP_DAYS = 182;

    private static final double ORDINARY_SCORE = 1.2;
    private static final double CARRIED_SHARE = 0.75;
    /** A weekly series still carries, and a rise before a lost week is no part of what follows it. */
    private static final int LONGEST_CARRY_DAYS = 7;

    private final LongToDoubleFunction rateOfDay;

    Adaptive(LongToDoubleFunction rateOfDay) {
        this.rateOfDay = rateOfDay;
    }

    /** Alarms on about this share of quiet days, between 0 and 0.5. */
    public static Adaptive atFalseAlarmRate(double rate) {
        return new Adaptive(day -> rate);
    }

    @Override
    public List<Optional<Judgement>> judge(List<DailyCount> days) {
        var judgements = new ArrayList<Optional<Judgement>>(days.size());
        int start = 0;
        for (int end = 1; end <= days.size(); end++) {
            if (end == days.size() || days.get(end).day() - days.get(end - 1).day() > LONGEST_GAP_DAYS) {
                judgeStretch(days.subList(start, end), judgements);
                start = end;
            }
        }
        return judgements;
    }

    private void judgeStretch(List<DailyCount> days, List<Optional<Judgement>> judgements) {
        var baseline = new Baseline();
        double excess = 0;
        for (int seen = 0; seen < days.size(); seen++) {
            DailyCount day = days.get(seen);
            Forecast forecast = baseline.advance(day);
            if (forecast == null) {
                judgements.add(Optional.empty());
                continue;
            }
            double threshold = Thresholds.ofDay(rateOfDay.applyAsDouble(day.day()), day.hasTotal());
            double doubt = doubtAfter(seen);
            double own = forecast.score((double) day.count()) / doubt;
            if (day.day() - days.get(seen - 1).day() > LONGEST_CARRY_DAYS) {
                excess = 0;
            }
            double carried = CARRIED_SHARE * excess;
            long upper = Math.max(forecast.upper((threshold - carried) * doubt, 0), SpikeDetector.LEAST_OBSERVED - 1);
            var judgement = new Judgement(forecast.mean(), forecast.deviation() * doubt, (double) upper, own + carried);
            judgements.add(Optional.of(judgement));
            // A capped cumulative sum. An alarm uses it up, so that an event's echo is not reported as more of it.
            excess = judgement.alarms(day.count()) ? 0 : Math.max(0, Math.min(1, excess + own - ORDINARY_SCORE));
        }
    }

    /** A young baseline errs more than its own days suggest. This falls from 1.4 after two weeks to 1 after 26. */
    private static double doubtAfter(int days) {
        return 1 + Math.max(0, 6.0 / days - 6.0 / 182);
    }
}
