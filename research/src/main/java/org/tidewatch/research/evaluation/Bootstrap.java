package org.tidewatch.research.evaluation;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Percentile intervals. Every statistic is taken over the same resamples of the texts. */
final class Bootstrap {
    private static final double TAIL = 0.025;

    private final OutcomeCounts sample;
    private final List<OutcomeCounts> resamples;

    Bootstrap(OutcomeCounts sample, List<OutcomeCounts> resamples) {
        this.sample = sample;
        this.resamples = resamples;
    }

    Bootstrap map(UnaryOperator<OutcomeCounts> change) {
        return new Bootstrap(
                change.apply(sample), resamples.stream().map(change).toList());
    }

    /** Null where the statistic is undefined. Resamples for which it is undefined are passed over. */
    @Nullable
    Estimate estimate(ToDoubleFunction<OutcomeCounts> statistic) {
        return interval(statistic.applyAsDouble(sample), resamples.stream().mapToDouble(statistic));
    }

    static @Nullable Estimate interval(double value, DoubleStream resampled) {
        double[] sorted = resampled.filter(each -> !Double.isNaN(each)).sorted().toArray();
        if (Double.isNaN(value) || sorted.length == 0) {
            return null;
        }
        int outside = (int) (TAIL * sorted.length);
        return new Estimate(value, sorted[outside], sorted[sorted.length - 1 - outside]);
    }
}
