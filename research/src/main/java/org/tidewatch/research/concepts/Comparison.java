package org.tidewatch.research.concepts;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One of the tests of every two groups of words along every axis.
 *
 * @param holm its p-value adjusted for all of those tests, by Holm's method
 */
public record Comparison(String axis, Group first, Group second, Contrast contrast, double holm) {
    public static List<Comparison> ofAll(List<Axis> axes, List<Group> groups, int permutations, long seed) {
        var tests = new ArrayList<Comparison>();
        for (Axis axis : axes) {
            List<double[]> scores = groups.stream().map(group -> group.on(axis)).toList();
            for (int first = 0; first < groups.size(); first++) {
                for (int second = first + 1; second < groups.size(); second++) {
                    var contrast = Contrast.of(scores.get(first), scores.get(second), permutations, seed);
                    tests.add(new Comparison(axis.name(), groups.get(first), groups.get(second), contrast, 1));
                }
            }
        }
        return adjusted(tests);
    }

    private static List<Comparison> adjusted(List<Comparison> tests) {
        List<Integer> smallestFirst = IntStream.range(0, tests.size())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> tests.get(i).contrast().p()))
                .toList();
        var adjusted = new ArrayList<>(tests);
        double holm = 0;
        int left = tests.size();
        for (int i : smallestFirst) {
            Comparison test = tests.get(i);
            holm = Math.min(1, Math.max(holm, left-- * test.contrast().p()));
            adjusted.set(i, new Comparison(test.axis(), test.first(), test.second(), test.contrast(), holm));
        }
        return adjusted;
    }
}
