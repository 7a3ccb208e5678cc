package org.tidewatch.scorer.steering;

import java.util.List;

/**
 * How each token is steered.
 *
 * @param attributes none leaves the model as it is
 * @param steps of gradient descent. The KL penalty has no gradient until the first has been taken
 * @param stepSize the length of the first step in each layer's cache, at a strength of 1. The nth is an nth of that
 * @param klWeight of the divergence from the unsteered distribution, in the loss
 * @param fusion the power of the steered distribution in its product with the unsteered one
 * @param shortlist how many of the likeliest tokens are weighed, and how many more of each bag
 * @param topK how many of those may be drawn
 */
public record Guidance(
        List<Attribute> attributes,
        int steps,
        double stepSize,
        double klWeight,
        double fusion,
        int shortlist,
        int topK) {
    public static Guidance of(List<Attribute> attributes) {
        return new Guidance(attributes, 2, 0.9, 2, 0.9, 48, 10);
    }

    /** Steps have a set length, so the strongest attribute lengthens them. */
    float lengthOf(int step) {
        double strongest = attributes.stream()
                .mapToDouble(attribute -> Math.abs(attribute.strength()))
                .max()
                .orElse(0);
        return (float) (stepSize * strongest / (step + 1));
    }
}
