package org.tidewatch.research.steering;

import java.util.List;
import java.util.Map;

/**
 * A text that was kept.
 *
 * @param text begins with the prompt
 * @param rank among the samples of its prompt, from 1
 * @param tokens how many were added
 * @param perplexity of those, by the unsteered language model
 * @param attributes the probability that each attribute model gives its subject
 * @param signals those that the text counts toward
 */
public record Sample(
        String text,
        String prompt,
        int rank,
        int tokens,
        double perplexity,
        Map<String, Double> attributes,
        List<String> signals) {
    Sample ranked(int place) {
        return new Sample(text, prompt, place, tokens, perplexity, attributes, signals);
    }
}
