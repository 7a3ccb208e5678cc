package org.tidewatch.core.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.RandomDataGenerator;
import org.apache.commons.math3.random.Well19937c;

/** Invented series, and what a method makes of them. */
final class Days {
    private Days() {}

    static DailyCount day(long day, long count) {
        return new DailyCount(day, count, DailyCount.NO_TOTAL);
    }

    static List<DailyCount> of(long... counts) {
        return new ArrayList<>(IntStream.range(0, counts.length)
                .mapToObj(t -> day(t, counts[t]))
                .toList());
    }

    /** Negative-binomial counts, whose relative noise beyond Poisson's is {@code noise}. */
    static List<DailyCount> noisy(int seed, int days, double noise, IntToDoubleFunction mean) {
        var random = new RandomDataGenerator(new Well19937c(seed));
        double shape = 1 / (noise * noise);
        return of(IntStream.range(0, days)
                .mapToLong(t -> random.nextPoisson(random.nextGamma(shape, mean.applyAsDouble(t) / shape)))
                .toArray());
    }

    static List<DailyCount> withTotal(List<DailyCount> days, long total) {
        return new ArrayList<>(days.stream()
                .map(day -> new DailyCount(day.day(), day.count(), total))
                .toList());
    }

    static Judgement last(DailyMethod method, List<DailyCount> days) {
        return method.judge(days).get(days.size() - 1).orElseThrow();
    }

    static List<Long> alarming(DailyMethod method, List<DailyCount> days) {
        List<Optional<Judgement>> judgements = method.judge(days);
        return IntStream.range(0, days.size())
                .filter(t -> judgements
                        .get(t)
                        .filter(day -> day.alarms(days.get(t).count()))
                        .isPresent())
                .mapToObj(t -> days.get(t).day())
                .toList();
    }
}
