package org.tidewatch.core.work;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.time.Period;

/**
 * What was found in files, up to where the reading stopped.
 *
 * @param columnNames those of all tables, to choose from. JSON has none
 * @param inputs by outcome. {@code COUNTED} takes in reposts, edits and repeats
 * @param rejects the first inputs that could not be read, and every file that broke off
 * @param languages posts by language, without reposts
 * @param unscored null if no post is to be scored
 * @param placed null if no places are to be found
 * @param seen the days of the earliest and the latest post that was read
 * @param days null unless every file was read to its end and accepted
 * @param unfinished how many files were not read to their end
 * @param time null if too few posts were read to tell
 * @param refusal why a replay would refuse the files, if it would
 */
public record InspectionResult(
        List<Format> formats,
        List<String> columnNames,
        Map<Outcome, Long> inputs,
        List<String> rejects,
        ReplayResult.Authorless authorless,
        Map<String, Long> languages,
        ReplayResult.@Nullable Unscored unscored,
        ReplayResult.@Nullable Placed placed,
        @Nullable Period seen,
        ReplayResult.@Nullable Days days,
        int unfinished,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable TimeEstimate time,
        @Nullable WorkFailure refusal) {
    /**
     * Files, members of archives or sheets that are laid out alike.
     *
     * @param packing the compressions and containers around them, outermost first
     * @param columns the column that was found for each field
     */
    public record Format(List<String> sources, String name, List<String> packing, Map<String, String> columns) {}
}
