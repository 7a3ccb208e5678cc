package org.tidewatch.core.work;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Slice;

/**
 * Scores a table of labelled texts with a series' own model, and keeps what it shows of that model's errors.
 *
 * @param scoring a further way to open the model, where the data set's own record of it does not work; or null
 */
public record LabelTableRequest(
        String dataSetId,
        String topic,
        Slice slice,
        PostFile file,
        Reading reading,
        @Nullable ScoringChoices scoring,
        String author)
        implements WorkRequest<LabelTableRequest.Result> {
    /**
     * As for an evaluation. Null leaves a choice to the file.
     *
     * @param mapping from a label as it is spelled to a signal or {@code none}
     */
    public record Reading(
            @Nullable String task,
            Map<String, String> mapping,
            @Nullable String textColumn,
            @Nullable String labelColumn,
            @Nullable String weightColumn,
            @Nullable Charset encoding) {}

    /** {@code notes}: what was left out, and why. */
    public record Result(long id, int rows, List<String> notes) {}

    @Override
    public Class<Result> resultType() {
        return Result.class;
    }

    @Override
    public String title() {
        return "Correct " + topic + " with " + PostFile.titleOf(List.of(file));
    }

    @Override
    public List<PostFile> usesUp() {
        return List.of(file);
    }
}
