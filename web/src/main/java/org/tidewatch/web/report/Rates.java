package org.tidewatch.web.report;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.report.Usual;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.sink.correction.SeriesCorrections;
import org.tidewatch.sink.correction.SeriesCorrections.Corrected;
import org.tidewatch.sink.series.StoredRow;

/** Works out a signal's rates from counts that were summed or rounded, as of one row's version and time. */
record Rates(SeriesCorrections corrections, StoredRow asOf, String signal) {
    /**
     * A share of scored posts or, for {@code posts}, a number for each collected day.
     *
     * @param value uncorrected
     */
    record Rate(double value, @Nullable Corrected corrected) {}

    /** Correction keeps the order of rates, so the direction holds for corrected ones too. */
    record Comparison(Rate usual, int weeks, Usual.Direction direction) {}

    /** The same buckets as detection would learn from. */
    static boolean isComparable(SignalRow row) {
        return row.stage() != Stage.OPEN && row.coverage() >= SpikeDetector.LEAST_COVERAGE;
    }

    Rate of(double count, double exposure) {
        return new Rate(count / exposure, signal.equals(Measures.POSTS) ? null : corrected(count, exposure));
    }

    Optional<Comparison> compare(double count, double exposure, double[] earlier) {
        return Usual.of(earlier, exposure)
                .map(usual -> new Comparison(
                        of(usual.median() * exposure, exposure), usual.weeks(), usual.directionOf(count / exposure)));
    }

    private @Nullable Corrected corrected(double count, double total) {
        return corrections.of(asOf, signal, Math.round(count), Math.round(total));
    }
}
