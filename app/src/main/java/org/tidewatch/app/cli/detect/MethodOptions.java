package org.tidewatch.app.cli.detect;

import org.jspecify.annotations.Nullable;
import org.tidewatch.app.cli.options.DetectionOptions;
import org.tidewatch.core.detect.Method;
import org.tidewatch.research.detection.DetectionRequest;
import picocli.CommandLine.Option;

/** A detection method and its settings.  */
final class MethodOptions {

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

    DetectionRequest request() {
        return new DetectionRequest(name, falseAlarms, baseline, leastDeviation, pearsonScale);
    }
}
