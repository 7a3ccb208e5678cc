package org.tidewatch.research.users.views;

import java.util.SplittableRandom;

/** The random walks of node2vec (Grover and Leskovec 2016). With p and q of 1 they are DeepWalk's. */
public final class Walker {
    private final Network network;
    private final SplittableRandom random;
    // The chances that a proposed step is taken, which spares a table for every pair of nodes.
    private final double back;
    private final double near;
    private final double away;

    public Walker(Network network, double p, double q, SplittableRandom random) {
        this.network = network;
        this.random = random;
        double highest = Math.max(1, Math.max(1 / p, 1 / q));
        back = 1 / p / highest;
        near = 1 / highest;
        away = 1 / q / highest;
    }

    /** Fills the array with a walk from a node that has neighbours. */
    public void walk(int start, int[] nodes) {
        nodes[0] = start;
        for (int at = 1; at < nodes.length; at++) {
            Network.Edges edges = network.edgesOf(nodes[at - 1]);
            do {
                nodes[at] = edges.draw(random);
            } while (at > 1 && edges.nodes().length > 1 && !takes(nodes[at - 2], nodes[at]));
        }
    }

    private boolean takes(int previous, int next) {
        double lot = random.nextDouble();
        if (next == previous) {
            return lot < back;
        }
        return lot < Math.min(near, away) || lot < (network.edgesOf(previous).reach(next) ? near : away);
    }
}
