package org.tidewatch.research.concepts;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.tidewatch.research.plot.Panel;
import org.tidewatch.research.plot.Plot;

/** Words on their axes. */
public final class WordPlots {
    private static final int BARS_AT_EACH_END = 25;
    private static final String SCALE = "On each axis the low poles average -1 and the high poles +1.";

    private WordPlots() {}

    public static Plot of(List<Axis> axes, List<WordGroup> groups) {
        return new Plot("Words on semantic axes", List.of(SCALE), panels(axes, groups));
    }

    public static Plot of(List<Axis> axes, List<WordGroup> groups, List<GroupComparison> tests) {
        List<Panel.Row> effects = tests.stream()
                .map(test -> new Panel.Row(
                        "",
                        String.format(
                                Locale.ROOT,
                                "%s: %s - %s (p = %.2g)",
                                test.axis(),
                                test.first().name(),
                                test.second().name(),
                                test.holm()),
                        test.contrast().effectSize()))
                .toList();
        var panels = new ArrayList<>(panels(axes, groups));
        panels.add(0, new Panel.Bars("Differences between the groups", "Effect size", effects));
        return new Plot("Groups of words", List.of(SCALE, "The p-values are adjusted by Holm's method."), panels);
    }

    private static List<Panel> panels(List<Axis> axes, List<WordGroup> groups) {
        return axes.size() == 1
                ? List.of(bars(axes.get(0), groups))
                : axes.stream()
                        .skip(1)
                        .map(axis -> scatter(axes.get(0), axis, groups))
                        .toList();
    }

    private static Panel bars(Axis axis, List<WordGroup> groups) {
        List<Panel.Row> rows = groups.stream()
                .flatMap(group ->
                        group.words().stream().map(word -> new Panel.Row(group.name(), word.text(), word.on(axis))))
                .sorted(Comparator.comparingDouble(row -> -row.value()))
                .toList();
        if (rows.size() <= 2 * BARS_AT_EACH_END) {
            return new Panel.Bars(axis.name(), "Score", rows);
        }
        Stream<Panel.Row> ends = Stream.concat(
                rows.stream().limit(BARS_AT_EACH_END), rows.stream().skip(rows.size() - BARS_AT_EACH_END));
        return new Panel.Bars(axis.name() + ": the highest and lowest words", "Score", ends.toList());
    }

    private static Panel scatter(Axis x, Axis y, List<WordGroup> groups) {
        List<Panel.Dot> dots = groups.stream()
                .flatMap(group -> group.words().stream()
                        .map(word -> new Panel.Dot(group.name(), word.text(), word.on(x), word.on(y))))
                .toList();
        return new Panel.Scatter(x.name() + " and " + y.name(), x.name(), y.name(), dots);
    }
}
