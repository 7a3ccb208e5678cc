package org.tidewatch.core.detect.classic;

/**
 * Which earlier periods Farrington's method fits, and which of them share a seasonal level.
 *
 * @param cycle periods in a cycle: 52 weeks, or 7 days
 * @param cycles how many to look back
 * @param halfWindow periods either side of the same point in each cycle, which share the present period's level
 * @param levels one for the windows, and the rest for the stretch between two windows; with 1, that is left out
 * @param leftOut periods just before the present one, which an outbreak may already have raised
 */
record Seasons(int cycle, int cycles, int halfWindow, int levels, int leftOut) {
    static final int UNUSED = -1;
    static final int PRESENT = 0;

    /** For each age in periods, from 0 to the oldest, its level or {@link #UNUSED}. */
    int[] levelsByAge() {
        int[] byAge = new int[cycles * cycle + halfWindow + 1];
        for (int age = 0; age < byAge.length; age++) {
            int pastWindow = Math.floorMod(-age - halfWindow - 1, cycle);
            byAge[age] = age <= leftOut ? UNUSED : levelAt(pastWindow);
        }
        return byAge;
    }

    private int levelAt(int pastWindow) {
        int stretch = cycle - 2 * halfWindow - 1;
        if (pastWindow >= stretch) {
            return PRESENT;
        }
        int blocks = levels - 1;
        int end = 0;
        for (int block = 0; block < blocks; block++) {
            // The earlier blocks take the remainder.
            end += stretch / blocks + (block < stretch % blocks ? 1 : 0);
            if (pastWindow < end) {
                return block + 1;
            }
        }
        return UNUSED;
    }
}
