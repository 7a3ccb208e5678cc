package org.tidewatch.core.report;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.signal.Task;

/**
 * How some suicide-related posts report it.
 *
 * @param total those posts, which are the base of every share
 * @param signals has each of {@link #SIGNALS}
 */
public record ReportingFigures(long total, Map<String, Figure> signals) {
    public static final List<String> SIGNALS = Stream.concat(
                    Task.REPORTING.signals().stream(),
                    Stream.of("case", "coping", "prevention").map(Task.SUICIDE::signal))
            .toList();

    /**
     * One signal among them.
     *
     * @param count null if it is withheld
     * @param share null then too, and where the base is too small for a share
     */
    public record Figure(@Nullable Long count, @Nullable Double share) {}

    /** The exact counts, by the posts' own text. The rows must measure the reporting signals. */
    public static ReportingFigures of(List<SignalRow> rows) {
        return of(sum(rows, Task.REPORTING.id()), signal -> sum(rows, signal));
    }

    static ReportingFigures of(long total, Function<String, @Nullable Long> counts) {
        var signals = new LinkedHashMap<String, Figure>();
        for (String signal : SIGNALS) {
            Long count = counts.apply(signal);
            signals.put(
                    signal,
                    new Figure(count, count == null || ShareRules.isTooFew(total) ? null : (double) count / total));
        }
        return new ReportingFigures(total, signals);
    }

    private static long sum(List<SignalRow> rows, String measure) {
        return rows.stream().mapToLong(row -> row.amountOf(measure).count()).sum();
    }
}
