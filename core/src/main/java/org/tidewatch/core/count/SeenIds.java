package org.tidewatch.core.count;

import java.util.ArrayList;
import java.util.List;

/**
 * Remembers ids in about three bytes each, as Bloom filters that are added when the last one is full. It never misses an id
 * that it has seen. Up to a hundred million, under one new id in a hundred passes for seen, and it takes 290 MB at most.
 */
final class SeenIds {
    /** A filter of a power of two of words, and how many ids it is for. */
    private record Size(int words, long ids) {}

    private static final Size LARGE = new Size(1 << 23, 24_000_000);
    private static final List<Size> SIZES =
            List.of(new Size(1 << 16, 50_000), new Size(1 << 22, 10_000_000), LARGE, LARGE, LARGE, LARGE);

    /** All in one word, so that a look-up misses the cache once for each filter. */
    private static final int BITS_OF_AN_ID = 6;

    private final List<long[]> filters = new ArrayList<>();
    private long room;

    /** Adds an id, and says whether it may have been added before. */
    boolean add(String id) {
        long hash = 0;
        for (int i = 0; i < id.length(); i++) {
            hash = (Long.rotateLeft(hash, 23) + id.charAt(i)) * 0x9E3779B97F4A7C15L;
        }
        hash = (hash ^ (hash >>> 32)) * 0xBF58476D1CE4E5B9L;
        hash ^= hash >>> 32;
        long bits = 0;
        for (int i = 0; i < BITS_OF_AN_ID; i++) {
            bits |= 1L << (hash >>> (Long.SIZE - 6 * (i + 1)));
        }
        for (long[] filter : filters) {
            if ((filter[(int) hash & (filter.length - 1)] & bits) == bits) {
                return true;
            }
        }
        if (room <= 0 && filters.size() < SIZES.size()) {
            room = SIZES.get(filters.size()).ids();
            filters.add(new long[SIZES.get(filters.size()).words()]);
        }
        long[] last = filters.get(filters.size() - 1);
        last[(int) hash & (last.length - 1)] |= bits;
        room--;
        return false;
    }
}
