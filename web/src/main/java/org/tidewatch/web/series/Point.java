package org.tidewatch.web.series;

import static org.tidewatch.web.http.Times.local;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.report.Base;
import org.tidewatch.core.report.Estimates;
import org.tidewatch.core.report.Sampled;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.CustomTally;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.sink.correction.SeriesCorrections;
import org.tidewatch.sink.correction.SeriesCorrections.Corrected;
import org.tidewatch.sink.series.StoredRow;

/** One bucket of a series. A missing bucket has no stage, version or signals. */
record Point(
        String start,
        String end,
        Completeness status,
        @Nullable Stage stage,
        boolean provisional,
        double coverage,
        @Nullable String version,
        boolean newVersion,
        Map<String, Value> signals) {

    /** Only a custom signal has its own coverage and version. If every post was scored, {@code unscored} and {@code posts} are null. */
    record Value(
            long count,
            @Nullable Long total,
            @Nullable Long authors,
            @Nullable Long totalAuthors,
            long reposts,
            @JsonUnwrapped Estimates estimates,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long unscored,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long posts,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Sampled sample,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Corrected corrected,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Double coverage,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String version) {
        /** Null where the signal was not measured. */
        static @Nullable Value of(StoredRow stored, String signal, SeriesCorrections corrections) {
            if (!stored.measures(signal)) {
                return null;
            }
            CustomTally own = Measures.isBuiltIn(signal)
                    ? null
                    : stored.row().customOf(signal).orElseThrow();
            Amount amount = stored.row().amountOf(signal);
            Amount total = stored.row().totalOf(signal);
            long unscored = signal.equals(Measures.POSTS) ? 0 : Base.unscoredIn(stored.row(), signal);
            return new Value(
                    amount.count(),
                    total == null ? null : total.count(),
                    amount.knownAuthors(),
                    total == null ? null : total.knownAuthors(),
                    amount.reposts(),
                    Estimates.of(stored.row(), signal),
                    unscored == 0 ? null : unscored,
                    unscored == 0
                            ? null
                            : stored.row().amountOf(Measures.POSTS).count()
                                    - stored.row().leftOut(),
                    Sampled.of(stored.row(), signal),
                    corrections.of(stored, signal),
                    own == null ? null : own.coverage(),
                    own == null
                            ? null
                            : own.task().versionWithin(stored.version().id()));
        }
    }

    @JsonProperty
    boolean seeded() {
        return version != null && version.startsWith(SeriesVersion.SEEDED);
    }

    @JsonProperty
    boolean missing() {
        return status == Completeness.MISSING;
    }

    static Point of(Step step, List<String> signals, Calendar calendar) {
        var values = new LinkedHashMap<String, Value>();
        for (int i = 0; i < signals.size(); i++) {
            Value value = step.values().get(i);
            if (value != null) {
                values.put(signals.get(i), value);
            }
        }
        return new Point(
                local(step.bucket().start(), calendar),
                local(step.bucket().end(), calendar),
                step.status(),
                step.stage(),
                step.stage() == Stage.OPEN,
                step.coverage(),
                step.version(),
                step.newVersion(),
                values);
    }
}
