package org.tidewatch.core.theme;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** A growing list of ints. */
final class Ints {
    private int[] values = new int[8];
    private int size;

    static int[] filter(int[] values, IntPredicate wanted) {
        var kept = new int[values.length];
        int size = 0;
        for (int value : values) {
            if (wanted.test(value)) {
                kept[size++] = value;
            }
        }
        return Arrays.copyOf(kept, size);
    }

    void add(int value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, 2 * size);
        }
        values[size++] = value;
    }

    int get(int at) {
        return values[at];
    }

    int size() {
        return size;
    }

    int[] toArray() {
        return Arrays.copyOf(values, size);
    }

    int[] sortedDistinct() {
        int[] sorted = toArray();
        Arrays.sort(sorted);
        int kept = 0;
        for (int value : sorted) {
            if (kept == 0 || value != sorted[kept - 1]) {
                sorted[kept++] = value;
            }
        }
        return Arrays.copyOf(sorted, kept);
    }
}
