package org.tidewatch.research.association;

import java.util.Arrays;
import java.util.Random;
import org.apache.commons.math3.util.MathArrays;

/** Kinds of series for simulations. Each draws its own shocks, so two draws share only what is fixed: season, trend and unrest. */
enum Noise {
    WHITE,
    AR_06,
    AR_095,
    RANDOM_WALK,
    ARMA,
    SLOW_UNDER_NOISE,
    SLOW_AND_QUICK,
    CYCLE,
    WEEKLY_AR,
    SEASON_AND_TREND,
    SHARED_UNREST,
    HEAVY_TAILS_AND_GAPS;

    private static final int RUN_IN = 200;

    double[] draw(int length, int step, Random random) {
        return switch (this) {
            case WHITE -> arma(length, random, 0);
            case AR_06 -> arma(length, random, 0, 0.6);
            case AR_095 -> arma(length, random, 0, 0.95);
            case RANDOM_WALK -> arma(length, random, 0, 1);
            case ARMA -> arma(length, random, 0.5, 0.7);
            case SLOW_UNDER_NOISE -> arma(length, random, -0.7, 0.95);
            case SLOW_AND_QUICK ->
                MathArrays.ebeAdd(MathArrays.scale(0.3, arma(length, random, 0, 0.98)), arma(length, random, 0, 0.4));
            case CYCLE -> arma(length, random, 0, 1.1, -0.5);
            case WEEKLY_AR -> arma(length, random, 0, 0.5, 0, 0, 0, 0, 0, 0.4, -0.2);
            case SEASON_AND_TREND -> {
                double[] values = arma(length, random, 0, 0.5);
                Arrays.setAll(values, i -> values[i] + calendar(i * step) + 3.0 * i / length);
                yield values;
            }
            case SHARED_UNREST -> {
                double[] values = arma(length, random, 0, 0.3);
                Arrays.setAll(values, i -> values[i] * (i < length / 4 ? 2 : 1));
                yield values;
            }
            case HEAVY_TAILS_AND_GAPS -> {
                var values = new double[length];
                double last = 0;
                for (int i = 0; i < length; i++) {
                    last = 0.7 * last + random.nextGaussian() * (random.nextInt(20) == 0 ? 4 : 1);
                    values[i] = random.nextInt(25) == 0 ? Double.NaN : last;
                }
                yield values;
            }
        };
    }

    private static double calendar(int day) {
        double angle = 2 * Math.PI * day / 365.25;
        return 2 * Math.sin(angle + 1) + 0.7 * Math.cos(2 * angle) + (day % 7 >= 5 ? 1.5 : 0);
    }

    private static double[] arma(int length, Random random, double ma, double... ar) {
        var values = new double[RUN_IN + length];
        double before = 0;
        for (int i = ar.length; i < values.length; i++) {
            double shock = random.nextGaussian();
            values[i] = shock + ma * before;
            for (int lag = 0; lag < ar.length; lag++) {
                values[i] += ar[lag] * values[i - 1 - lag];
            }
            before = shock;
        }
        return Arrays.copyOfRange(values, RUN_IN, values.length);
    }
}
