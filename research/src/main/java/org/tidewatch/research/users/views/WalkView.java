package org.tidewatch.research.users.views;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.tidewatch.research.Cancellation;
import org.tidewatch.research.users.corpus.Population;
import org.tidewatch.research.users.settings.UserSettings;

/** DeepWalk (Perozzi et al. 2014) and node2vec. It uses one thread, since racing updates would not repeat. */
public final class WalkView {
    private static final int WALKS = 10;
    private static final int LENGTH = 40;
    private static final int WINDOW = 5;
    private static final float FIRST_RATE = 0.025f;
    private static final float LAST_RATE = 0.0001f;

    private final Network network;
    private final int dimensions;
    private final SplittableRandom random;
    private final Walker walker;
    private final SkipGram skipGram;

    public WalkView(Network network, double p, double q, UserSettings settings) {
        this.network = network;
        dimensions = settings.dimensions();
        random = new SplittableRandom(settings.seed());
        walker = new Walker(network, p, q, random);
        skipGram = new SkipGram(network, dimensions, random);
    }

    public float[][] vectorsOf(Population population) {
        float[][] vectors = Arrays.copyOf(train(), population.rows().size());
        skipGram.freeze();
        for (int row = population.users().size(); row < vectors.length; row++) {
            vectors[row] = place(network.edgesTo(population.rows().get(row).contacts()));
        }
        return vectors;
    }

    private float[][] train() {
        var vectors = new float[network.size()][dimensions];
        List<Integer> starts = IntStream.range(0, network.size())
                .filter(node -> !network.edgesOf(node).isEmpty())
                .boxed()
                .collect(Collectors.toCollection(ArrayList::new));
        for (int node : starts) {
            for (int i = 0; i < dimensions; i++) {
                vectors[node][i] = (float) (random.nextDouble(-1, 1) / dimensions);
            }
        }
        var walk = new int[LENGTH];
        double done = 0;
        for (int round = 0; round < WALKS; round++) {
            Cancellation.check();
            Collections.shuffle(starts, new Random(random.nextLong()));
            for (int start : starts) {
                walker.walk(start, walk);
                learn(walk, vectors, rateAt(done++ / WALKS / starts.size()));
            }
        }
        return vectors;
    }

    private void learn(int[] walk, float[][] vectors, float rate) {
        for (int at = 0; at < LENGTH; at++) {
            int reach = 1 + random.nextInt(WINDOW);
            skipGram.learn(
                    vectors[walk[at]], walk, Math.max(0, at - reach), Math.min(LENGTH, at + reach + 1), at, rate);
        }
    }

    /** A vector for one who is no node: walks leave by the given edges, and go on through the whole network. */
    private float[] place(Network.Edges edges) {
        var vector = new float[dimensions];
        var walk = new int[WINDOW];
        for (int done = 0; done < WALKS * LENGTH && !edges.isEmpty(); done++) {
            int first = edges.draw(random);
            if (!network.edgesOf(first).isEmpty()) {
                walker.walk(first, walk);
                skipGram.learn(vector, walk, 0, 1 + random.nextInt(WINDOW), -1, rateAt((double) done / WALKS / LENGTH));
            }
        }
        return vector;
    }

    private static float rateAt(double progress) {
        return (float) (FIRST_RATE + (LAST_RATE - FIRST_RATE) * progress);
    }
}
