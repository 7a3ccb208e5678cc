package org.tidewatch.research.association;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.research.plot.Panel;
import org.tidewatch.research.plot.Panel.Point;
import org.tidewatch.research.plot.Plot;

/** The effects, the series as they were aligned, and the residuals. */
public final class AssociationPlot {
    private static final double BAND = 2;

    private final Association association;
    private final List<Observation> observations;
    private final int[] steps;

    private AssociationPlot(Association association) {
        this.association = association;
        this.observations = association.observations();
        this.steps = association.aligned.steps();
    }

    public static Plot of(Association association) {
        return new Plot(association.title(), association.notes(), new AssociationPlot(association).panels());
    }

    private List<Panel> panels() {
        var panels = new ArrayList<Panel>();
        association.effects().stream()
                .collect(Collectors.groupingBy(Effect::unit, LinkedHashMap::new, Collectors.toList()))
                .forEach((unit, effects) -> panels.add(intervals(unit, effects)));
        AssociationRequest.Event event = association.question.event();
        List<Point> outcome = line(event == null ? "" : "seen", Observation::outcome);
        for (int row = 0; row < observations.size(); row++) {
            if (association.estimator.isTouched(row)) {
                outcome.add(withoutEvent(row));
            }
        }
        panels.add(lines("Outcome", axisOf(association.aligned.outcome()), outcome));
        List<DatedSeries> signals = association.aligned.signals();
        for (int i = 0; i < signals.size(); i++) {
            int at = i;
            String title = "Signal at " + Terms.lag(association.question.lags().get(0));
            panels.add(lines(
                    title,
                    axisOf(signals.get(i)),
                    line("", seen -> seen.signals().get(at))));
        }
        panels.add(lines(
                "Residuals, which should look like noise", "standard deviations", line("", Observation::residual)));
        return panels;
    }

    private static Panel intervals(String unit, List<Effect> effects) {
        List<Panel.Row> rows = effects.stream()
                .map(effect -> new Panel.Row("", effect.term(), effect.effect(), effect.low(), effect.high()))
                .toList();
        String subject = effects.size() == 1 ? effects.get(0).term() : "effect of each lag";
        return new Panel.Intervals("The " + subject + ", with its 95% interval", unit, rows, 0);
    }

    private Point withoutEvent(int row) {
        Effects estimator = association.estimator;
        return Point.of(
                "without the event, ± 2 standard errors",
                observations.get(row).date(),
                estimator.withoutEvent(row, 0),
                estimator.withoutEvent(row, -BAND),
                estimator.withoutEvent(row, BAND));
    }

    private Panel lines(String title, String axis, List<Point> points) {
        AssociationRequest.Event event = association.question.event();
        return new Panel.Lines(
                title, "", axis, points, event == null ? null : event.first().toString());
    }

    /** Broken where periods are missing. */
    private List<Point> line(String group, ToDoubleFunction<Observation> value) {
        var points = new ArrayList<Point>();
        for (int row = 0; row < steps.length; row++) {
            Observation seen = observations.get(row);
            if (steps[row] > 1) {
                points.add(Point.of(group, seen.date().minusDays(1), Double.NaN));
            }
            points.add(Point.of(group, seen.date(), value.applyAsDouble(seen)));
        }
        return points;
    }

    private static String axisOf(DatedSeries series) {
        return series.name() + (series.percent() ? ", %" : "");
    }
}
