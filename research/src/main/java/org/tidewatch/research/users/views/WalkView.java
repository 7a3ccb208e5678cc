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
    private static final float FIRST_RATE = 0.025f;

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
        // Walks visit a node in proportion to its weight.
        double[] visits = IntStream.range(0, network.size())
                .mapToDouble(node -> network.edgesOf(node).weight())
                .toArray();
        skipGram = new SkipGram(visits, dimensions, random);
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
        starts.forEach(node -> vectors[node] = skipGram.newVector());
        var walk = new int[LENGTH];
        double done = 0;
        for (int round = 0; round < WALKS; round++) {
            Cancellation.check();
            Collections.shuffle(starts, new Random(random.nextLong()));
            for (int start : starts) {
                walker.walk(start, walk);
                skipGram.learnSequence(vectors, walk, LENGTH, rateAt(done++ / WALKS / starts.size()));
            }
        }
        return vectors;
    }

    /** A vector for one who is no node: walks leave by the given edges, and go on through the whole network. */
    private float[] place(Network.Edges edges) {
        var vector = new float[dimensions];
        var walk = new int[SkipGram.WINDOW];
        for (int done = 0; done < WALKS * LENGTH && !edges.isEmpty(); done++) {
            int first = edges.draw(random);
            if (!network.edgesOf(first).isEmpty()) {
                walker.walk(first, walk);
                skipGram.learn(
                        vector, walk, 0, 1 + random.nextInt(walk.length), -1, rateAt((double) done / WALKS / LENGTH));
            }
        }
        return vector;
    }

    private static float rateAt(double progress) {
        return SkipGram.rateAt(FIRST_RATE, progress);
    }
}
