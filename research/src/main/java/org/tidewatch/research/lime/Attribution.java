package org.tidewatch.research.lime;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What each word adds to one signal's score.
 *
 * @param counted whether the text would count toward the signal
 * @param intercept what the linear model gives a text with none of the words
 * @param fit the share of the variation between the copies' scores that the weights account for
 * @param read how many of the text's first characters the signal's model read
 * @param weights one for each of the text's words, as far as they lie in the part that was read
 */
public record Attribution(
        String signal, float score, boolean counted, double intercept, double fit, int read, List<Double> weights) {

    /** The places of the words, from that which moves the score most, up or down. */
    public List<Integer> ranking() {
        return IntStream.range(0, weights.size())
                .boxed()
                .sorted(Comparator.comparingDouble(word -> -Math.abs(weights.get(word))))
                .toList();
    }
}
