package org.tidewatch.app.cli.detect;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.options.DetectionOptions;
import org.tidewatch.core.detect.Adaptive;
import org.tidewatch.core.detect.DailyMethod;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.detect.classic.Ears;
import org.tidewatch.core.detect.classic.Farrington;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A detection method and its settings. One that the method would ignore is refused. */
final class MethodOptions {
    private static final double USUAL_FALSE_ALARM_RATE = 0.01;

    @Spec(Spec.Target.MIXEE)
    private CommandSpec spec;

    @Option(
            names = "--method",
            paramLabel = "NAME",
            converter = DetectionOptions.MethodName.class,
            description = DetectionOptions.METHODS + ". Default: adaptive.")
    private Method name = Method.ADAPTIVE;

    @Option(
            names = "--false-alarms",
            paramLabel = "N",
            description = "False alarms per 100 quiet days of a series, from 0.001 to 20. Default: 1 for adaptive;"
                    + " for the others it is 100 times their alpha, and the default is theirs.")
    private @Nullable Double falseAlarms;

    @Option(
            names = "--baseline",
            paramLabel = "N",
            description = "Days for EARS (7). Weeks for Farrington and Noufaily (8), or years of a weekly series (5).")
    private @Nullable Integer baseline;

    @Option(names = "--min-sd", paramLabel = "N", description = "For EARS: the least standard deviation. Default: 0.")
    private @Nullable Double leastDeviation;

    @Option(
            names = "--pearson-scale",
            description = "For Farrington: standard errors from Pearson's scale, where R's surveillance uses another.")
    private boolean pearsonScale;

    DailyMethod method() {
        require(
                falseAlarms == null || (falseAlarms >= 0.001 && falseAlarms <= 20),
                "--false-alarms is from 0.001 to 20");
        require(baseline == null || (baseline >= 3 && baseline <= 365), "--baseline is from 3 to 365");
        require(
                leastDeviation == null || (leastDeviation >= 0 && Double.isFinite(leastDeviation)),
                "--min-sd is a number of zero or more");
        DailyMethod method =
                switch (name) {
                    case ADAPTIVE -> Adaptive.atFalseAlarmRate(rateOr(USUAL_FALSE_ALARM_RATE));
                    case EARS_C1 -> ears(Ears.Variant.C1);
                    case EARS_C2 -> ears(Ears.Variant.C2);
                    case EARS_C3 -> ears(Ears.Variant.C3);
                    case FARRINGTON -> farrington(Farrington.Variant.ORIGINAL);
                    case NOUFAILY -> farrington(Farrington.Variant.NOUFAILY);
                };
        require(baseline == null || !(method instanceof Adaptive), "--baseline is for EARS, Farrington and Noufaily");
        require(leastDeviation == null || method instanceof Ears, "--min-sd is for EARS");
        require(
                !pearsonScale
                        || (method instanceof Farrington chosen && chosen.variant() == Farrington.Variant.ORIGINAL),
                "--pearson-scale is for --method farrington");
        return method;
    }

    private Ears ears(Ears.Variant variant) {
        return new Ears(
                variant,
                Objects.requireNonNullElse(baseline, Ears.USUAL_BASELINE),
                Objects.requireNonNullElse(leastDeviation, 0.0),
                rateOr(Ears.asPublished(variant).alpha()));
    }

    private Farrington farrington(Farrington.Variant variant) {
        return new Farrington(
                variant, baseline, rateOr(Farrington.asPublished(variant).alpha()), pearsonScale);
    }

    private double rateOr(double usual) {
        return falseAlarms == null ? usual : falseAlarms / 100;
    }

    private void require(boolean holds, String message) {
        if (!holds) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }
}
