package org.tidewatch.core.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Lets a published method use the days of earlier versions. It is given them as whole numbers in the present version's
 * terms, and its bound is widened while they are in its baseline. With no such days it judges as published.
 */
record ConvertingMethod(DailyMethod published, int baselineDays) implements DailyMethod {
    /** About what the methods' own bounds allow. */
    private static final double DEVIATIONS = 3;

    @Override
    public List<Optional<Judgement>> judge(List<DailyCount> days) {
        return judge(days, 0);
    }

    @Override
    public List<Optional<Judgement>> judge(List<DailyCount> days, int first) {
        if (days.stream().allMatch(day -> day.conversion().equals(Conversion.NONE))) {
            return published.judge(days, first);
        }
        var judgements = new ArrayList<>(published.judge(converted(days), first));
        for (int i = first; i < days.size(); i++) {
            double error = days.subList(Math.max(0, i - baselineDays), i).stream()
                    .mapToDouble(day -> Math.sqrt(day.conversion().doubt()))
                    .average()
                    .orElse(0);
            judgements.set(i, judgements.get(i).map(judgement -> widened(judgement, error * judgement.expected())));
        }
        return judgements;
    }

    /** What is rounded off one day goes to the next, or a sparse signal that is scaled down would vanish. */
    private static List<DailyCount> converted(List<DailyCount> days) {
        var converted = new ArrayList<DailyCount>(days.size());
        double rest = 0;
        for (DailyCount day : days) {
            double exact = day.count() * day.conversion().count() + rest;
            long count = Math.round(exact);
            rest = exact - (double) count;
            long total = day.hasTotal()
                    ? Math.max(1, Math.round(day.total() * day.conversion().total()))
                    : DailyCount.NO_TOTAL;
            converted.add(new DailyCount(day.day(), count, total));
        }
        return converted;
    }

    private static Judgement widened(Judgement judgement, double error) {
        double margin = Math.max(0, judgement.upper() - judgement.expected());
        return new Judgement(
                judgement.expected(),
                Math.hypot(judgement.deviation(), error),
                judgement.upper() + Math.hypot(margin, DEVIATIONS * error) - margin,
                judgement.score());
    }
}
