package org.tidewatch.research.labels;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.validation.Interval;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.research.evaluation.LabelNames;
import org.tidewatch.research.evaluation.Omissions;

/**
 * Labelled texts in memory.
 *
 * @param declared labels that the texts were judged for, even if none has them
 * @param subject what a yes means, where the labels are only yes and no
 * @param flaggedShares for a sample of the Validate page, the share of all posts that its model gave each label, by the
 *     label's name without its task; otherwise empty
 */
public record LabelledTexts(
        List<LabelledText> rows, List<String> declared, String subject, Map<String, Interval> flaggedShares)
        implements LabelSource {
    public LabelledTexts(List<LabelledText> rows) {
        this(rows, List.of(), "yes", Map.of());
    }

    @Override
    public LabelledTexts read(LabelNames names, int mostRows, Omissions omissions, ProgressListener progress) {
        requireAtMost(mostRows, rows.size());
        return this;
    }

    static void requireAtMost(int mostRows, int rows) {
        if (rows > mostRows) {
            throw new TidewatchException(
                    String.format(Locale.ROOT, "At most %,d labelled rows can be used here; take a sample.", mostRows));
        }
    }
}
