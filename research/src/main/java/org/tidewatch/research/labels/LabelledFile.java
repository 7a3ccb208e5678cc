package org.tidewatch.research.labels;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.table.TextRows;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.research.evaluation.LabelNames;
import org.tidewatch.research.evaluation.Omissions;

/**
 * A table of labelled texts, and the columns that the user has named. Null leaves a choice to the file.
 *
 * @param labelColumns one column of labels, or a 0/1 column for each; empty to find them
 * @param splitColumn says which rows are the test part
 */
public record LabelledFile(
        TextRows table,
        List<String> labelColumns,
        @Nullable String weightColumn,
        @Nullable String splitColumn) implements LabelSource {
    @Override
    public LabelledTexts read(LabelNames names, int mostRows, Omissions omissions, ProgressListener progress) {
        var reader = new LabelledRowReader(this, names, mostRows, omissions, progress);
        table.read(reader);
        return reader.texts();
    }
}
