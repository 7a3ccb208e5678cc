package org.tidewatch.research.detection;

import static java.util.Objects.requireNonNullElse;
import static org.tidewatch.research.ResearchSettings.BASELINE;
import static org.tidewatch.research.ResearchSettings.FALSE_ALARMS;
import static org.tidewatch.research.ResearchSettings.METHOD;
import static org.tidewatch.research.ResearchSettings.MIN_SD;
import static org.tidewatch.research.ResearchSettings.PEARSON_SCALE;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.detect.Adaptive;
import org.tidewatch.core.detect.DailyMethod;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.detect.classic.Ears;
import org.tidewatch.core.detect.classic.Farrington;
import org.tidewatch.research.Checks;

/**
 * A detection method and its settings. Null takes the method's usual value, and a setting that it would ignore is refused.
 *
 * @param falseAlarms per 100 quiet days of a series
 * @param baseline days for EARS; weeks, or years of a weekly series, for Farrington and Noufaily
 */
public record DetectionRequest(
        Method method,
        @Nullable Double falseAlarms,
        @Nullable Integer baseline,
        @Nullable Double leastDeviation,
        boolean pearsonScale) {
    private static final double USUAL_FALSE_ALARM_RATE = 0.01;

    public DetectionRequest {
        Checks.within(FALSE_ALARMS, falseAlarms, 0.001, 20);
        Checks.within(BASELINE, baseline, 3, 365);
        Checks.require(
                leastDeviation == null || (leastDeviation >= 0 && Double.isFinite(leastDeviation)),
                MIN_SD,
                MIN_SD + " is a number of zero or more");
        Checks.require(
                baseline == null || method != Method.ADAPTIVE,
                BASELINE,
                BASELINE + " is for EARS, Farrington and Noufaily");
        Checks.require(
                leastDeviation == null
                        || List.of(Method.EARS_C1, Method.EARS_C2, Method.EARS_C3)
                                .contains(method),
                MIN_SD,
                MIN_SD + " is for EARS");
        Checks.require(
                !pearsonScale || method == Method.FARRINGTON,
                PEARSON_SCALE,
                PEARSON_SCALE + " is for " + METHOD + " farrington");
    }

    DailyMethod dailyMethod() {
        return switch (method) {
            case ADAPTIVE -> Adaptive.atFalseAlarmRate(rateOr(USUAL_FALSE_ALARM_RATE));
            case EARS_C1 -> ears(Ears.Variant.C1);
            case EARS_C2 -> ears(Ears.Variant.C2);
            case EARS_C3 -> ears(Ears.Variant.C3);
            case FARRINGTON -> farrington(Farrington.Variant.ORIGINAL);
            case NOUFAILY -> farrington(Farrington.Variant.NOUFAILY);
        };
    }

    private Ears ears(Ears.Variant variant) {
        return new Ears(
                variant,
                requireNonNullElse(baseline, Ears.USUAL_BASELINE),
                requireNonNullElse(leastDeviation, 0.0),
                rateOr(Ears.asPublished(variant).alpha()));
    }

    private Farrington farrington(Farrington.Variant variant) {
        return new Farrington(
                variant, baseline, rateOr(Farrington.asPublished(variant).alpha()), pearsonScale);
    }

    private double rateOr(double usual) {
        return falseAlarms == null ? usual : falseAlarms / 100;
    }
}
