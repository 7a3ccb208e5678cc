package org.tidewatch.research.association;

import java.time.LocalDate;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.core.table.DatedSeries.Ratio;
import org.tidewatch.core.time.Period;
import org.tidewatch.research.association.AssociationRequest.Arma;
import org.tidewatch.research.association.AssociationRequest.Dated;
import org.tidewatch.research.association.AssociationRequest.Event;

/** Series and questions for tests. */
final class Invented {
    static final LocalDate MONDAY = LocalDate.of(2018, 1, 1);

    private Invented() {}

    /** A value every {@code step} days from {@link #MONDAY}, and none for NaN. */
    static DatedSeries series(int step, double... values) {
        var dated = new TreeMap<LocalDate, Ratio>();
        for (int i = 0; i < values.length; i++) {
            if (!Double.isNaN(values[i])) {
                dated.put(MONDAY.plusDays((long) i * step), new Ratio(values[i], 1));
            }
        }
        return new DatedSeries("calls", "calls", false, false, dated);
    }

    static AssociationRequest question(List<Integer> lags, @Nullable Event event, boolean log, @Nullable Arma arma) {
        return new AssociationRequest(
                lags, null, event, Period.ALWAYS, Dated.START, false, log, false, true, true, null, null, arma);
    }

    static AssociationRequest ofCounts(List<Integer> lags, @Nullable Event event, @Nullable Arma arma) {
        return new AssociationRequest(
                lags, null, event, Period.ALWAYS, Dated.START, false, false, true, true, true, null, null, arma);
    }

    static Association associate(AssociationRequest question, @Nullable DatedSeries signal, DatedSeries outcome) {
        return Association.run(question, Stream.ofNullable(signal).toList(), List.of(), outcome);
    }

    static Alignment align(@Nullable DatedSeries signal, DatedSeries outcome, AssociationRequest question) {
        return Alignment.of(Stream.ofNullable(signal).toList(), List.of(), outcome, question);
    }
}
