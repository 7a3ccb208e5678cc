package org.tidewatch.research.users.views;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.tidewatch.research.users.corpus.Population;
import org.tidewatch.research.users.corpus.Profile;

/**
 * Who addresses whom, with no direction. Accounts that get no vector are nodes too if they join two others, since two
 * users who mention the same party or newspaper are alike.
 */
public final class Network {
    /** A node's neighbours in ascending order, with the running sums of their weights. */
    @SuppressWarnings("ArrayRecordComponent")
    record Edges(int[] nodes, double[] sums) {
        boolean isEmpty() {
            return nodes.length == 0;
        }

        double weight() {
            return isEmpty() ? 0 : sums[sums.length - 1];
        }

        SortedMap<Integer, Double> weights() {
            var weights = new TreeMap<Integer, Double>();
            for (int i = 0; i < nodes.length; i++) {
                weights.put(nodes[i], sums[i] - (i == 0 ? 0 : sums[i - 1]));
            }
            return weights;
        }

        boolean reach(int node) {
            return Arrays.binarySearch(nodes, node) >= 0;
        }

        int draw(SplittableRandom random) {
            int at = Arrays.binarySearch(sums, random.nextDouble(weight()));
            return nodes[at < 0 ? -at - 1 : at];
        }
    }

    private final Map<Long, Integer> nodeOfAccount = new HashMap<>();
    private final Edges[] edges;

    /** The users are the first nodes, in their order. */
    public Network(Population population) {
        var counts = new HashMap<Long, Map<Long, Integer>>();
        for (Profile author : population.authors()) {
            author.contacts().forEach((contact, posts) -> {
                counts.computeIfAbsent(author.account(), unused -> new HashMap<>())
                        .merge(contact, posts, Integer::sum);
                counts.computeIfAbsent(contact, unused -> new HashMap<>()).merge(author.account(), posts, Integer::sum);
            });
        }
        population.users().forEach(user -> nodeOfAccount.put(user.account(), nodeOfAccount.size()));
        counts.entrySet().stream()
                .filter(account -> account.getValue().size() > 1)
                .map(Map.Entry::getKey)
                .sorted()
                .forEach(account -> nodeOfAccount.putIfAbsent(account, nodeOfAccount.size()));
        edges = new Edges[nodeOfAccount.size()];
        nodeOfAccount.forEach((account, node) -> edges[node] = edgesTo(counts.getOrDefault(account, Map.of())));
    }

    int size() {
        return edges.length;
    }

    Edges edgesOf(int node) {
        return edges[node];
    }

    /** A weight is 1 plus the logarithm of the posts, so that one long quarrel does not drown the rest. */
    Edges edgesTo(Map<Long, Integer> postsByAccount) {
        var weights = new TreeMap<Integer, Double>();
        postsByAccount.forEach((account, posts) -> {
            Integer node = nodeOfAccount.get(account);
            if (node != null) {
                weights.put(node, 1 + Math.log(posts));
            }
        });
        double[] sums =
                weights.values().stream().mapToDouble(Double::doubleValue).toArray();
        for (int i = 1; i < sums.length; i++) {
            sums[i] += sums[i - 1];
        }
        return new Edges(weights.keySet().stream().mapToInt(Integer::intValue).toArray(), sums);
    }
}
