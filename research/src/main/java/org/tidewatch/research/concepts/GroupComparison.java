package org.tidewatch.research.concepts;

import java.util.ArrayList;
import java.util.List;
import org.tidewatch.research.Cancellation;
import org.tidewatch.research.statistics.Holm;

/**
 * One of the tests of every two groups of words along every axis.
 *
 * @param holm its p-value adjusted for all of those tests, by Holm's method
 */
public record GroupComparison(String axis, WordGroup first, WordGroup second, Contrast contrast, double holm) {
    public static List<GroupComparison> ofAll(List<Axis> axes, List<WordGroup> groups, int permutations, long seed) {
        var tests = new ArrayList<GroupComparison>();
        for (Axis axis : axes) {
            List<double[]> scores = groups.stream().map(group -> group.on(axis)).toList();
            for (int first = 0; first < groups.size(); first++) {
                for (int second = first + 1; second < groups.size(); second++) {
                    Cancellation.check();
                    var contrast = Contrast.of(scores.get(first), scores.get(second), permutations, seed);
                    tests.add(new GroupComparison(axis.name(), groups.get(first), groups.get(second), contrast, 1));
                }
            }
        }
        return adjusted(tests);
    }

    private static List<GroupComparison> adjusted(List<GroupComparison> tests) {
        double[] holm = Holm.adjust(
                tests.stream().mapToDouble(test -> test.contrast().p()).toArray());
        var adjusted = new ArrayList<GroupComparison>();
        for (int i = 0; i < holm.length; i++) {
            GroupComparison test = tests.get(i);
            adjusted.add(new GroupComparison(test.axis(), test.first(), test.second(), test.contrast(), holm[i]));
        }
        return adjusted;
    }
}
