package org.tidewatch.research.heads;

import java.util.Set;

/**
 * What one coder said of one text.
 *
 * @param labels empty if the text has none of them
 * @param weight how many posts it stands for
 * @param test whether the file sets it aside for the one run at the end
 * @param picked whether it was chosen for what it teaches, and not at random
 */
public record TrainingExample(long line, String text, Set<String> labels, double weight, boolean test, boolean picked) {
    public TrainingExample(long line, String text, Set<String> labels, double weight, boolean test) {
        this(line, text, labels, weight, test, false);
    }
}
