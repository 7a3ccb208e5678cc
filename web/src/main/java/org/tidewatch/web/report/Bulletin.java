package org.tidewatch.web.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.alert.Where;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.sink.notes.BulletinTexts;
import org.tidewatch.sink.notes.Triage;
import org.tidewatch.web.report.Rates.Comparison;
import org.tidewatch.web.report.Rates.Rate;

/**
 * One week's report, holding only what may be published.
 *
 * @param available the Mondays of the weeks that are over, newest first
 * @param issue null while no week is over
 */
record Bulletin(
        String topic,
        String source,
        List<LocalDate> available,
        BulletinTexts.Text text,
        int least,
        int rounding,
        @Nullable Issue issue) {

    /**
     * A week's content.
     *
     * @param name the ISO week, such as 2021-W01
     * @param sealed whether late posts and deletions can no longer change it
     * @param judgedDays how many of its days detection had the history and coverage to judge
     * @param weeks up to the bulletin's own, which is the last
     */
    record Issue(
            String name,
            boolean sealed,
            String query,
            String model,
            Method method,
            int judgedDays,
            List<Day> days,
            List<Week> weeks,
            Map<String, Comparison> comparisons,
            List<Period> episodes) {}

    record Day(LocalDate date, double coverage) {}

    /** {@code sampled} is true if its signals were counted in a sample of its posts, and {@code seeded} if it is from an archive. */
    record Week(
            LocalDate start,
            double coverage,
            boolean newVersion,
            boolean seeded,
            Map<String, Figure> signals,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean sampled) {}

    /** The rate is worked out from the rounded count and total, but that of {@code suicide.related} is exact. */
    record Figure(
            Disclosure.State state,
            @Nullable Long count,
            @Nullable Long total,
            @Nullable Rate rate,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Range interval) {}

    /** The 95% interval of a share that rests on a sample. It follows from the same numbers as the rate. */
    record Range(double low, double high) {}

    /**
     * An episode, without its figures.
     *
     * @param local whether it was limited to some places
     * @param where those places, unless a signal is about suicide: guidance for the media is to name none
     */
    record Period(
            LocalDate from,
            LocalDate to,
            List<String> signals,
            boolean local,
            List<Where> where,
            Triage.@Nullable Verdict verdict) {}
}
