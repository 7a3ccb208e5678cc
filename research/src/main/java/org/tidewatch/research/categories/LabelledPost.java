package org.tidewatch.research.categories;

import java.util.List;
import java.util.Set;
import org.tidewatch.core.validation.Purpose;

/**
 * A post of a category's sample.
 *
 * @param codings the signals that its coders agreed on, or those of each coder
 * @param weight 1 on average in each sample
 */
public record LabelledPost(String text, List<Set<String>> codings, double weight, Purpose purpose) {
    /** The share of its coders who gave it a signal. */
    double votesFor(String signal) {
        return (double) codings.stream()
                        .filter(coding -> coding.contains(signal))
                        .count()
                / codings.size();
    }
}
