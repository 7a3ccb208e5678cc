package org.tidewatch.sink.export;

import static org.tidewatch.sink.export.Column.Type.INTEGER;
import static org.tidewatch.sink.export.Column.Type.RATE;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.report.Estimates;
import org.tidewatch.sink.correction.SeriesCorrections.Corrected;

/** The columns that every table of series has beside its counts. A row may lack their figures. */
public final class RateColumns {
    private RateColumns() {}

    public static <R> List<Column<R>> estimates(Function<R, @Nullable Estimates> of) {
        return List.of(
                column("share", RATE, of, Estimates::share),
                column("share_low", RATE, of, Estimates::shareLow),
                column("share_high", RATE, of, Estimates::shareHigh),
                column("mean_score", RATE, of, Estimates::meanScore));
    }

    /** Only for a data set that has a sample for scoring. */
    public static <R> Column<R> sampleRate(Function<R, @Nullable Object> rate) {
        return new Column<>("sample_rate", RATE, rate);
    }

    public static <R> List<Column<R>> corrected(Function<R, @Nullable Corrected> of) {
        return List.of(
                column("corrected_rate", RATE, of, Corrected::rate),
                column("corrected_low", RATE, of, Corrected::low),
                column("corrected_high", RATE, of, Corrected::high),
                column("corrected_at_least", INTEGER, of, rate -> rate.atLeast() ? 1L : 0L),
                column(
                        "corrected_by",
                        Column.Type.TEXT,
                        of,
                        rate -> rate.sample() != null ? "sample " + rate.sample() : "table " + rate.labelTable()));
    }

    /** Empty for a row that lacks the part. */
    public static <R, P> Column<R> column(
            String name, Column.Type type, Function<R, @Nullable P> of, Function<P, @Nullable Object> figure) {
        return new Column<>(name, type, row -> {
            P part = of.apply(row);
            return part == null ? null : figure.apply(part);
        });
    }
}
