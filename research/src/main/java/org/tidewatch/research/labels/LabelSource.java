package org.tidewatch.research.labels;

import org.tidewatch.research.ProgressListener;
import org.tidewatch.research.evaluation.LabelNames;
import org.tidewatch.research.evaluation.Omissions;

/** Labelled texts: a {@link LabelledFile}, or {@link LabelledTexts} that are in memory. */
public interface LabelSource {
    /**
     * Gives the texts.
     *
     * @param names what labels are expected, which helps to find their columns
     * @param mostRows past which the reading fails
     * @param omissions is told of the rows that cannot be read
     */
    LabelledTexts read(LabelNames names, int mostRows, Omissions omissions, ProgressListener progress);
}
