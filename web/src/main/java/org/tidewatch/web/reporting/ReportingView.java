package org.tidewatch.web.reporting;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.report.ReportingFigures;
import org.tidewatch.core.report.ReportingTally;
import org.tidewatch.core.validation.Interval;

/**
 * The answer of {@code GET /reporting}.
 *
 * @param scoreSample the part of all posts that was scored beside those of the topics; null if all were
 * @param text as counted, by the posts' own text; null if no model gave the reporting signals on these days
 * @param held null if no post of these days is held
 * @param heldSince the local time from which posts are held, whatever days were asked for
 */
record ReportingView(
        String dataset,
        boolean synthetic,
        String zone,
        String topic,
        String source,
        String language,
        String grain,
        @Nullable LocalDate from,
        @Nullable LocalDate to,
        @Nullable Double scoreSample,
        @Nullable ReportingFigures text,
        @Nullable String heldSince,
        @Nullable Held held,
        List<Period> periods,
        Map<String, Validation> validation) {
    /**
     * What the held posts of these days show, by their text and their headlines.
     *
     * @param from a local time
     * @param headlines how many of the posts link to a headline about suicide
     */
    record Held(
            String from,
            boolean estimated,
            long headlines,
            ReportingFigures figures,
            List<ReportingTally.Site> domains) {}

    /**
     * A day or week that was collected.
     *
     * @param held the part of its time whose posts are still held
     */
    record Period(
            LocalDate date,
            double coverage,
            @Nullable ReportingFigures text,
            double held,
            @Nullable ReportingFigures withHeadlines) {}

    /** What the team's labels say of a signal. */
    record Validation(
            @Nullable Interval precision,
            @Nullable Interval recall,
            @Nullable Long sample,
            String reason) {}
}
