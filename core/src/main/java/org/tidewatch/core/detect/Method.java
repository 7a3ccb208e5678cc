package org.tidewatch.core.detect;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.LongToDoubleFunction;
import org.tidewatch.core.detect.classic.Ears;
import org.tidewatch.core.detect.classic.Farrington;

/** The ways to judge days, by the names that users give them. */
public enum Method {
    ADAPTIVE,
    EARS_C1,
    EARS_C2,
    EARS_C3,
    FARRINGTON,
    NOUFAILY;

    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public static List<String> ids() {
        return Arrays.stream(values()).map(Method::id).toList();
    }

    /** How many covered days come before the first that it judges. */
    public int warmUpDays() {
        return switch (this) {
            case ADAPTIVE -> Baseline.WARM_UP_DAYS;
            case EARS_C1 -> Ears.USUAL_BASELINE;
            case EARS_C2 -> Ears.USUAL_BASELINE + 2;
            case EARS_C3 -> Ears.USUAL_BASELINE + 4;
            case FARRINGTON, NOUFAILY -> 7 * Farrington.USUAL_WEEKS;
        };
    }

    /** How many days of its warm-up a live series has provisional alerts in. */
    public int provisionalDays() {
        return warmUpDays() - Provisional.FEWEST_DAYS;
    }

    /** EARS judges the count alone. */
    public boolean usesTotals() {
        return this == ADAPTIVE || this == FARRINGTON || this == NOUFAILY;
    }

    /** The adaptive method takes each day's false-alarm rate. The others are as published, alpha included. */
    DailyMethod at(LongToDoubleFunction rateOfDay) {
        DailyMethod method =
                switch (this) {
                    case ADAPTIVE -> new Adaptive(rateOfDay);
                    case EARS_C1 -> Ears.asPublished(Ears.Variant.C1);
                    case EARS_C2 -> Ears.asPublished(Ears.Variant.C2);
                    case EARS_C3 -> Ears.asPublished(Ears.Variant.C3);
                    case FARRINGTON -> Farrington.asPublished(Farrington.Variant.ORIGINAL);
                    case NOUFAILY -> Farrington.asPublished(Farrington.Variant.NOUFAILY);
                };
        return this == ADAPTIVE ? method : new ConvertingMethod(method, warmUpDays());
    }

    /** Also takes spellings such as {@code EARS C2} and {@code c2}. */
    public static Optional<Method> named(String name) {
        String wanted = name.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "");
        return Arrays.stream(values())
                .filter(method -> wanted.equals(method.id().replace("-", ""))
                        || wanted.equals(method.id().replace("ears-", ""))
                        || (wanted.equals("default") && method == ADAPTIVE))
                .findFirst();
    }
}
