package org.tidewatch.core.work;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a series from a table, and stores it under a name.
 *
 * @param replace whether it may take the place of an outcome of that name
 */
public record OutcomeRequest(String name, boolean replace, PostFile file, Reading reading, String author)
        implements WorkRequest<OutcomeRequest.Result> {
    /** As for an association. Null leaves a choice to the file. */
    public record Reading(
            @Nullable String column,
            @Nullable String total,
            @Nullable String sheet,
            Map<String, String> where,
            @Nullable String dateColumn,
            @Nullable String dateOrder,
            @Nullable String decimalMark,
            @Nullable String dated,
            @Nullable Charset encoding) {}

    /** {@code notes}: what could not be read, and other remarks on the file. */
    public record Result(long id, List<String> notes) {}

    @Override
    public Class<Result> resultType() {
        return Result.class;
    }

    @Override
    public String title() {
        return "Read the outcome " + name + " from " + file.name();
    }

    @Override
    public List<PostFile> usesUp() {
        return List.of(file);
    }
}
