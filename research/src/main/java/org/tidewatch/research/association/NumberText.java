package org.tidewatch.research.association;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Numbers as people read them. */
final class NumberText {
    private NumberText() {}

    /** Three significant digits, and every digit of a whole part. */
    static String shown(double value) {
        if (!Double.isFinite(value) || Math.abs(value) >= 1e12 || (value != 0 && Math.abs(value) < 1e-6)) {
            return String.format(Locale.ROOT, "%.2e", value);
        }
        return Math.abs(value) >= 100
                ? Long.toString(Math.round(value))
                : BigDecimal.valueOf(value)
                        .round(new MathContext(3))
                        .stripTrailingZeros()
                        .toPlainString();
    }

    static String probability(double p) {
        return p < 0.001 ? "<0.001" : String.format(Locale.ROOT, "%.3f", p);
    }
}
