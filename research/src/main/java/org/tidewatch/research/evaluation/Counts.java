package org.tidewatch.research.evaluation;

/** How many rows are one label's hits and misses, whatever their weights. */
public record Counts(int truePositives, int falsePositives, int falseNegatives, int trueNegatives) {
    int actual() {
        return truePositives + falseNegatives;
    }
}
