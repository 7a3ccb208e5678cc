package org.tidewatch.core.detect;

import java.util.function.LongPredicate;

/** Searches the whole numbers, for distributions that have no quantile function. */
public final class CountSearch {
    private static final long LARGEST = 1L << 53;

    private CountSearch() {}

    /** The lowest count, from zero, that passes a test which all higher counts pass too. The guess only saves time. */
    public static long lowest(LongPredicate test, double guess) {
        long passing = (long) Math.max(0, Math.min(guess, (double) LARGEST));
        long failing = -1;
        while (passing < LARGEST && !test.test(passing)) {
            failing = passing;
            passing += passing / 4 + 1;
        }
        while (passing - failing > 1) {
            long middle = (failing + passing) >>> 1;
            if (test.test(middle)) {
                passing = middle;
            } else {
                failing = middle;
            }
        }
        return passing;
    }
}
