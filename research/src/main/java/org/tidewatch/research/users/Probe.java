package org.tidewatch.research.users;

import static org.tidewatch.research.ResearchSettings.PROBE;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.core.validation.Interval;
import org.tidewatch.research.learning.CrossValidation;
import org.tidewatch.research.learning.Folds;
import org.tidewatch.research.learning.GroupPenalties;
import org.tidewatch.research.learning.LinearModel;
import org.tidewatch.research.learning.Targets;
import org.tidewatch.research.users.corpus.Population;

/**
 * How well a logistic regression reads an attribute from users' vectors, by repeated, nested cross-validation. Every
 * space gets the same users and the same folds. No user's prediction leaves this class.
 */
public final class Probe {
    public static final int FOLDS = 5;

    private static final int MAX_USERS = 5_000;
    private static final int MAX_CLASSES = 20;

    /**
     * The figures of one view or fusion.
     *
     * @param covered how many of the probed users have a vector; the others count too, as an average user
     * @param accuracy the mean over the repeats, with an interval for the sampling of users
     * @param deviation the standard deviation over the repeats
     * @param balanced the mean over the classes of the share that was recognised
     */
    public record Result(String space, long covered, Interval accuracy, double deviation, double balanced) {}

    private final SortedMap<String, Long> classes;
    private final int[] rows;
    private final int[] labels;
    private final int repeats;
    private final long seed;

    /** Ignores letter case. Leaves out users with no value, and those with a value that too few have. */
    public Probe(Population population, Map<Long, String> attributes, int repeats, long seed) {
        this.repeats = repeats;
        this.seed = seed;
        ScoreGuard.checkValues(attributes.values());
        List<String> values = population.users().stream()
                .map(user -> attributes.getOrDefault(user.account(), ""))
                .toList();
        int[] known = IntStream.range(0, values.size())
                .filter(row -> !values.get(row).isEmpty())
                .limit(MAX_USERS)
                .toArray();
        classes = Arrays.stream(known)
                .mapToObj(values::get)
                .collect(Collectors.groupingBy(
                        value -> value, () -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER), Collectors.counting()));
        classes.values().removeIf(users -> users < Disclosure.LEAST);
        if (classes.size() < 2 || classes.size() > MAX_CLASSES) {
            throw new TidewatchException(
                    (PROBE + " needs 2 to %d values that %d users or more have, and there are %d, among"
                                    + " the %d users with a value. Group numbers into classes, and check that the files name"
                                    + " accounts alike.")
                            .formatted(MAX_CLASSES, Disclosure.LEAST, classes.size(), known.length));
        }
        rows = Arrays.stream(known)
                .filter(row -> classes.containsKey(values.get(row)))
                .toArray();
        labels = Arrays.stream(rows)
                .map(row -> classes.headMap(values.get(row)).size())
                .toArray();
    }

    public int users() {
        return rows.length;
    }

    /** How many users have each value. */
    public SortedMap<String, Long> classes() {
        return classes;
    }

    /** The accuracy of always naming the most usual value. */
    public double baseline() {
        return (double) Collections.max(classes.values()) / users();
    }

    public Result of(UserVectors space) {
        return of(space, new GroupPenalties(featuresOf(space), space.parts()));
    }

    /** For unweighted views side by side. Their weights are chosen inside each fold, without its users' values. */
    Result tuning(UserVectors joined) {
        return of(joined, GroupPenalties.stacked(featuresOf(joined), joined.parts()));
    }

    /** The weights that {@link #tuning} would choose if it saw every probed user. */
    double[] weightsOf(UserVectors joined) {
        return GroupPenalties.stacked(featuresOf(joined), joined.parts())
                .weightsFor(
                        IntStream.range(0, rows.length).toArray(),
                        Targets.of(labels, classes.size()),
                        Folds.stratified(labels, FOLDS, seed));
    }

    private float[][] featuresOf(UserVectors space) {
        return Arrays.stream(rows).mapToObj(space::features).toArray(float[][]::new);
    }

    private Result of(UserVectors space, GroupPenalties features) {
        long[] sizes = classes.values().stream().mapToLong(Long::longValue).toArray();
        var accuracies = new SummaryStatistics();
        double balanced = 0;
        var seeds = new SplittableRandom(seed);
        for (int repeat = 0; repeat < repeats; repeat++) {
            double[][] heldOut = CrossValidation.nested(
                    features,
                    Targets.of(labels, sizes.length),
                    Folds.stratified(labels, FOLDS, seeds.nextLong()),
                    seeds.nextLong());
            int right = 0;
            for (int user = 0; user < labels.length; user++) {
                if (LinearModel.mostProbable(heldOut[user]) == labels[user]) {
                    right++;
                    balanced += 1.0 / sizes[labels[user]] / sizes.length / repeats;
                }
            }
            accuracies.addValue((double) right / users());
        }
        return new Result(
                space.name(),
                Arrays.stream(rows).filter(space::has).count(),
                Interval.ofShare(accuracies.getMean(), users()),
                accuracies.getStandardDeviation(),
                balanced);
    }
}
