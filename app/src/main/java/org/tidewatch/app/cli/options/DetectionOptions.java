package org.tidewatch.app.cli.options;

import org.tidewatch.core.detect.Method;
import org.tidewatch.core.detect.SpikeDetector;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** What the commands that detect spikes accept as a method and as a false-alarm budget. */
public final class DetectionOptions {
    public static final String METHODS = "adaptive, ears-c1, ears-c2, ears-c3, farrington or noufaily";
    public static final String BUDGET = "--false-alarms-per-month";

    private DetectionOptions() {}

    public static final class MethodName implements ITypeConverter<Method> {
        @Override
        public Method convert(String name) {
            return Method.named(name)
                    .orElseThrow(() ->
                            new TypeConversionException("There is no method '%s'; use %s".formatted(name, METHODS)));
        }
    }

    public static final class Budget implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            try {
                return SpikeDetector.requireBudget(Double.parseDouble(text));
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(
                        "'" + text + "' is not a number, written with a decimal point, " + SpikeDetector.BUDGETS);
            }
        }
    }
}
