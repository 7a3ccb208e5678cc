package org.tidewatch.core.theme;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the directions in which many posts lie, in linear time. Each post either joins a seed that it resembles or becomes one,
 * in place of a seed that has long drawn nobody. The seeds that drew voices are then refined as in k-means.
 */
final class DenseSpots {
    private static final int SEEDS = 1536;
    private static final double NEAR_SEED = 0.5;
    private static final int LEAST_OF_SEED = 3;
    private static final int MOST_OF_SEED = 32;
    private static final int MOST_SPOTS = 400;
    private static final int ROUNDS = 2;
    private static final int LEAST_IN_ROUND = 5;
    /** Two directions that are this close are one spot. */
    private static final double SAME = 0.75;

    private static final class Seed {
        final Ints posts = new Ints();
        int voices;
        int lastVoice;
        /** How many more times it is passed over when a place is needed. */
        int credit;
    }

    private DenseSpots() {}

    /** @param among sorted posts that have embeddings */
    static List<Embeddings.Direction> find(PeriodPosts posts, Embeddings embeddings, int[] among) {
        List<int[]> groups = seeds(posts, embeddings, among).stream()
                .filter(seed -> seed.voices >= LEAST_OF_SEED)
                .sorted(Comparator.comparingInt(seed -> -seed.voices))
                .limit(MOST_SPOTS)
                .map(seed -> seed.posts.toArray())
                .toList();
        for (int round = 0; round < ROUNDS; round++) {
            groups = regroup(posts, embeddings, distinct(embeddings, groups), among);
        }
        return distinct(embeddings, groups.stream().filter(posts::areMany).toList());
    }

    private static List<Seed> seeds(PeriodPosts posts, Embeddings embeddings, int[] among) {
        var seeds = new ArrayList<Seed>();
        var sketches = new long[Embeddings.SKETCH_WORDS * Math.min(SEEDS, among.length)];
        int mostBits = embeddings.bitsApartAt(NEAR_SEED);
        var nearest = new int[1];
        int hand = 0;
        for (int post : among) {
            Seed seed;
            if (Directions.scan(embeddings.sketches(), post, sketches, seeds.size(), mostBits, nearest) > 0) {
                seed = seeds.get(Directions.placeOf(nearest[0]));
            } else {
                seed = new Seed();
                if (seeds.size() < SEEDS) {
                    hand = seeds.size();
                    seeds.add(seed);
                } else {
                    do {
                        hand = (hand + 1) % SEEDS;
                    } while (--seeds.get(hand).credit > 0);
                    seeds.set(hand, seed);
                }
                System.arraycopy(
                        embeddings.sketches(),
                        Embeddings.SKETCH_WORDS * post,
                        sketches,
                        Embeddings.SKETCH_WORDS * hand,
                        Embeddings.SKETCH_WORDS);
            }
            if (seed.lastVoice != posts.voiceOf(post)) {
                seed.lastVoice = posts.voiceOf(post);
                seed.credit += ++seed.voices == 1 ? 1 : 3;
                if (seed.voices <= MOST_OF_SEED) {
                    seed.posts.add(post);
                }
            }
        }
        return seeds;
    }

    /** The largest group first. */
    private static List<int[]> regroup(
            PeriodPosts posts, Embeddings embeddings, List<Embeddings.Direction> spots, int[] among) {
        var directions = new Directions(embeddings, spots, MeaningGroups.NEAR);
        List<Ints> groups = Stream.generate(Ints::new).limit(spots.size()).toList();
        for (int post : among) {
            int spot = directions.nearest(post);
            if (spot != Directions.NONE) {
                groups.get(spot).add(post);
            }
        }
        return groups.stream()
                .map(group -> posts.onePerVoice(group.toArray()))
                .filter(group -> group.length >= LEAST_IN_ROUND)
                .sorted(Comparator.comparingInt(group -> -group.length))
                .toList();
    }

    private static List<Embeddings.Direction> distinct(Embeddings embeddings, List<int[]> groups) {
        var kept = new ArrayList<Embeddings.Direction>();
        for (int[] group : groups) {
            Embeddings.Direction direction = embeddings.directionOf(group);
            if (direction != null && kept.stream().noneMatch(other -> other.cosine(direction) >= SAME)) {
                kept.add(direction);
            }
        }
        return kept;
    }
}
