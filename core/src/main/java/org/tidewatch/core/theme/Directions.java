package org.tidewatch.core.theme;

import java.util.List;

/** Finds the nearest of some directions. Sketches pick a few candidates, and only those are compared in full. */
final class Directions {
    static final int NONE = -1;

    private static final int CANDIDATES = 3;
    /** About twice the error of a sketch. */
    private static final double MARGIN = 0.13;

    private final Embeddings embeddings;
    private final List<Embeddings.Direction> directions;
    private final long[] sketches;
    private final double leastCosine;
    private final int mostBits;
    private final int[] candidates = new int[CANDIDATES];
    private float cosine;

    Directions(Embeddings embeddings, List<Embeddings.Direction> directions, double leastCosine) {
        this.embeddings = embeddings;
        this.directions = directions;
        this.leastCosine = leastCosine;
        mostBits = embeddings.bitsApartAt(leastCosine - MARGIN);
        sketches = new long[Embeddings.SKETCH_WORDS * directions.size()];
        for (int i = 0; i < directions.size(); i++) {
            directions.get(i).sketchInto(sketches, i);
        }
    }

    /** {@link #NONE} if none is near enough, or the post has no embedding. */
    int nearest(int post) {
        int best = NONE;
        cosine = (float) leastCosine;
        int found = embeddings.has(post)
                ? scan(embeddings.sketches(), post, sketches, directions.size(), mostBits, candidates)
                : 0;
        for (int i = 0; i < found; i++) {
            float exact = embeddings.cosine(post, directions.get(placeOf(candidates[i])));
            if (exact > cosine) {
                cosine = exact;
                best = placeOf(candidates[i]);
            }
        }
        return best;
    }

    /** That of the last result of {@link #nearest}. */
    float cosine() {
        return cosine;
    }

    /** Fills {@code best} with the nearest of the first {@code count} sketches, for {@link #placeOf}. Returns how many there are. */
    static int scan(long[] ofPosts, int post, long[] among, int count, int mostBits, int[] best) {
        int from = Embeddings.SKETCH_WORDS * post;
        long w0 = ofPosts[from];
        long w1 = ofPosts[from + 1];
        long w2 = ofPosts[from + 2];
        long w3 = ofPosts[from + 3];
        long w4 = ofPosts[from + 4];
        long w5 = ofPosts[from + 5];
        int limit = mostBits;
        int found = 0;
        for (int at = 0; at < Embeddings.SKETCH_WORDS * count; at += Embeddings.SKETCH_WORDS) {
            int bits = Long.bitCount(w0 ^ among[at])
                    + Long.bitCount(w1 ^ among[at + 1])
                    + Long.bitCount(w2 ^ among[at + 2])
                    + Long.bitCount(w3 ^ among[at + 3])
                    + Long.bitCount(w4 ^ among[at + 4])
                    + Long.bitCount(w5 ^ among[at + 5]);
            if (bits <= limit) {
                found = insert(bits << Character.SIZE | at / Embeddings.SKETCH_WORDS, best, found);
                limit = found < best.length ? limit : (best[found - 1] >> Character.SIZE) - 1;
            }
        }
        return found;
    }

    static int placeOf(int candidate) {
        return (char) candidate;
    }

    private static int insert(int candidate, int[] best, int found) {
        int at = Math.min(found, best.length - 1);
        for (; at > 0 && best[at - 1] > candidate; at--) {
            best[at] = best[at - 1];
        }
        best[at] = candidate;
        return Math.min(found + 1, best.length);
    }
}
