package org.tidewatch.core.work;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.alert.EpisodeCount;
import org.tidewatch.core.series.Outcome;

/**
 * The closing account of a replay. Its series, alerts and manifest are in the store.
 *
 * @param accounts how many inputs had each outcome
 * @param rejects the first inputs that could not be read, and every file that broke off
 * @param unscored null if no post was to be scored
 * @param sample null if every post was to be scored
 * @param languages those with series of their own
 * @param placed null if places have no series
 * @param themes null if none were looked for
 * @param cohorts null unless they split the series
 * @param changedFiles those that changed while they were read, and so cannot be verified
 */
public record ReplayResult(
        DataSet dataSet,
        Map<Outcome, Long> accounts,
        List<String> rejects,
        Authorless authorless,
        Days days,
        @Nullable Unscored unscored,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Drawn sample,
        List<String> languages,
        @Nullable Placed placed,
        AlertCounts alerts,
        @Nullable ThemeCounts themes,
        @Nullable Cohorts cohorts,
        List<String> changedFiles) {
    /**
     * The posts that have no author, out of {@code total}.
     *
     * @param files those in which no post has one
     */
    public record Authorless(long posts, long total, List<String> files) {}

    /**
     * The days that the files cover. The three numbers count days with no post.
     *
     * @param zero those that were collected
     * @param undeclared those that are missing, but that the user could declare covered
     * @param unrecorded those that are missing from a recording
     * @param concealed the posts of any day whose text was not recorded
     */
    public record Days(
            LocalDate first,
            LocalDate last,
            ZoneId zone,
            long zero,
            long undeclared,
            long unrecorded,
            long concealed) {}

    /**
     * The posts that no model reads, out of {@code posts}.
     *
     * @param byLanguage has the posts with no text under {@code und}
     */
    public record Unscored(Map<String, Long> byLanguage, long posts) {}

    /**
     * A data set's alerts.
     *
     * @param inLanguages daily ones in single languages, which are not among {@code daily}
     * @param inPlaces the same for named places and origins
     * @param byKind the episodes by kind and severity
     * @param warmingUp says which topics cannot alert yet
     */
    public record AlertCounts(
            long daily,
            long inLanguages,
            long inPlaces,
            long hourly,
            long episodes,
            List<EpisodeCount> byKind,
            List<String> warmingUp) {}

    /**
     * The themes of {@code all}, each counted once for each day that has it.
     *
     * @param judged whether any day had enough days before it for a theme to be emerging
     */
    public record ThemeCounts(long found, long emerging, boolean judged) {}

    /** The sample for scoring drew so many of all posts. */
    public record Drawn(long drawn, long posts) {}

    /** Of so many posts, those that name a place and those that have an origin. */
    public record Placed(long posts, long naming, long withOrigin) {}

    /** Of the users in the file of cohorts, {@code absent} wrote none of the posts. */
    public record Cohorts(int listed, int absent) {}
}
