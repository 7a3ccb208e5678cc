package org.tidewatch.core.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.tidewatch.core.explain.Explanation.Category;
import org.tidewatch.core.report.Base;
import org.tidewatch.core.report.Sampled;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.CustomTally;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.signal.Fingerprints;
import org.tidewatch.core.signal.Measures;

/** The share of each signal in one bucket, beside what the same version found in earlier ones. */
public final class Mix {
    private Mix() {}

    /** Leaves out a signal whose task scored no post, or that the model with this fingerprint lacks. */
    public static List<Category> of(String model, SignalRow row, List<SignalRow> earlier) {
        Tally usual = Tally.zero();
        earlier.forEach(day -> usual.add(day.tally()));
        List<String> builtIn = Measures.SIGNALS.stream()
                .filter(signal -> !signal.equals(Measures.POSTS) && Fingerprints.measures(model, signal))
                .toList();
        var mix = new ArrayList<>(categories(row, builtIn, row.tally()::amountOf, usual::amountOf));
        for (CustomTally part : row.custom()) {
            CustomTask task = part.task();
            if (row.customOf(task.name()).equals(Optional.of(part))) {
                Tally before = Tally.zero(task.measures());
                earlier.stream()
                        .flatMap(day -> day.custom().stream())
                        .filter(other -> other.task().version().equals(task.version()))
                        .forEach(other -> before.add(other.tally()));
                mix.addAll(
                        categories(row, task.signals(), part::amountOf, measure -> before.at(task.placeOf(measure))));
            }
        }
        return mix;
    }

    private static List<Category> categories(
            SignalRow row, List<String> signals, Function<String, Amount> counted, Function<String, Amount> usual) {
        var categories = new ArrayList<Category>();
        for (String signal : signals) {
            long posts = counted.apply(signal).count();
            long total = counted.apply(Measures.denominatorOf(signal)).count();
            long usualTotal = usual.apply(Measures.denominatorOf(signal)).count();
            if (total > 0) {
                categories.add(new Category(
                        signal,
                        posts,
                        (double) posts / total,
                        total,
                        Base.unscoredIn(row, signal),
                        usualTotal == 0 ? null : (double) usual.apply(signal).count() / usualTotal,
                        usualTotal == 0 ? null : usualTotal,
                        Sampled.of(row, signal)));
            }
        }
        return categories;
    }
}
