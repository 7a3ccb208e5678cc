package org.tidewatch.core.validation;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.tidewatch.core.signal.Measures;

/**
 * The posts that a sample was drawn from, counted by the model's decision on one task.
 *
 * @param concealed how many more posts the series has, which could not be drawn because their text is not kept
 */
public record Frame(List<Group> groups, double concealed) {
    public Frame(List<Group> groups) {
        this(groups, 0);
    }

    /** The stratum of posts with no signal. */
    public static final String NONE = "none";

    /**
     * Posts with the same signals.
     *
     * @param held how many could be drawn
     * @param posts how many they stand for, which is more where the evidence is itself a sample
     * @param squares the sum of the squares of what each stands for
     */
    public record Group(List<String> signals, long held, double posts, double squares) {
        private Group plus(Group other) {
            return new Group(List.of(), held + other.held, posts + other.posts, squares + other.squares);
        }
    }

    public long held() {
        return groups.stream().mapToLong(Group::held).sum();
    }

    public double posts() {
        return sum(group -> true).posts();
    }

    /** How many of the posts that could be drawn the model flagged with a signal. */
    long heldWith(String signal) {
        return sum(group -> group.signals().contains(signal)).held();
    }

    /** The share of posts that the model flags with a signal, where these posts are themselves a sample of many. */
    Interval flaggedShare(String signal) {
        double share = flagged(signal) / posts();
        double spread = sum(group -> group.signals().contains(signal)).squares() * (1 - share) / share
                + sum(group -> !group.signals().contains(signal)).squares() * share / (1 - share);
        return Interval.ofShare(share, posts() * posts() / spread);
    }

    /** A post with several signals falls in the stratum of the rarest, which has the fewest posts to spare. */
    public String stratumOf(List<String> signals) {
        return signals.stream()
                .filter(signal -> !signal.equals(Measures.SUICIDE_RELATED))
                .min(Comparator.comparingDouble(this::flagged).thenComparing(Comparator.naturalOrder()))
                .orElse(NONE);
    }

    /** How many posts each labelled one stands for, however many of those that were drawn are labelled. */
    public ToDoubleFunction<Coded> weightsOf(List<Coded> posts) {
        ToDoubleFunction<String> scales = scalesOf(posts);
        return post -> scales.applyAsDouble(post.stratum()) / post.inclusion();
    }

    /** By stratum, the factor that makes its labelled posts stand for all of its posts. */
    ToDoubleFunction<String> scalesOf(List<Coded> posts) {
        Map<String, Group> strata = strata();
        Map<String, Double> labelled = posts.stream()
                .filter(post -> !post.skipped())
                .collect(Collectors.groupingBy(Coded::stratum, Collectors.summingDouble(post -> 1 / post.inclusion())));
        return name -> requireNonNull(strata.get(name)).posts() / requireNonNull(labelled.get(name));
    }

    /** Each stratum's totals. */
    Map<String, Group> strata() {
        var strata = new TreeMap<String, Group>();
        for (Group group : groups) {
            strata.merge(stratumOf(group.signals()), group, Group::plus);
        }
        return strata;
    }

    /**
     * How many posts to draw from each stratum. Half are shared equally, which measures the false alarms of rare
     * signals, and half by size, which finds the misses. What a small stratum cannot supply goes to the others.
     */
    Map<String, Integer> allocate(int size) {
        Map<String, Group> byName = strata();
        List<Group> strata = List.copyOf(byName.values());
        double posts = posts();
        int[] counts = new int[strata.size()];
        for (long left = Math.min(size, held()); left > 0; left--) {
            int neediest = 0;
            double greatest = 0;
            for (int i = 0; i < counts.length; i++) {
                double need = (1.0 / counts.length + strata.get(i).posts() / posts) / (counts[i] + 0.5);
                if (counts[i] < strata.get(i).held() && need > greatest) {
                    neediest = i;
                    greatest = need;
                }
            }
            counts[neediest]++;
        }
        var drawn = new TreeMap<String, Integer>();
        byName.keySet().forEach(name -> drawn.put(name, counts[drawn.size()]));
        return drawn;
    }

    /** How many of the posts the model flagged with a signal. */
    public double flagged(String signal) {
        return sum(group -> group.signals().contains(signal)).posts();
    }

    private Group sum(Predicate<Group> condition) {
        return groups.stream().filter(condition).reduce(new Group(List.of(), 0, 0, 0), Group::plus);
    }
}
