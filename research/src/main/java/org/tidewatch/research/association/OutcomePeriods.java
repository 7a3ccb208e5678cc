package org.tidewatch.research.association;

import java.util.ArrayList;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.core.table.OutcomeSeries;

/** Gives each value of an outcome the days that an association would take it for. */
public final class OutcomePeriods {
    private OutcomePeriods() {}

    /** {@code dated}: may be null where the dates show it; otherwise that is refused. */
    public static OutcomeSeries of(String name, DatedSeries series, AssociationRequest.@Nullable Dated dated) {
        Timeline timeline = Timeline.of(series, series.datedByStart() ? AssociationRequest.Dated.START : dated, false);
        var values = new ArrayList<OutcomeSeries.Value>();
        series.values().forEach((date, ratio) -> {
            Timeline.Span span = timeline.span(date, 0);
            values.add(new OutcomeSeries.Value(span.first(), span.last(), ratio));
        });
        return new OutcomeSeries(name, series.amountName(), series.percent(), timeline.periodName(), values);
    }
}
