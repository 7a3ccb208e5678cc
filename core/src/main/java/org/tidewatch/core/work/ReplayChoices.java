package org.tidewatch.core.work;

import java.nio.charset.Charset;
import java.time.ZoneId;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.ScoringSample;
import org.tidewatch.core.time.Period;

/**
 * How to read and count an archive.
 *
 * @param topics queries by name
 * @param zone that in which days are counted
 * @param covered whether days with no post were collected too, and so are zero rather than missing
 * @param cohortFile the absolute path of the cohorts that split the series, if any do
 * @param places null to find none
 * @param sample null to score every post
 */
public record ReplayChoices(
        Map<String, String> topics,
        ZoneId zone,
        Period period,
        boolean covered,
        Reading reading,
        @Nullable String cohortFile,
        Method method,
        double falseAlarmsPerMonth,
        @Nullable PlaceSettings places,
        @Nullable ScoringSample sample) {
    /**
     * What the files do not say themselves.
     *
     * @param columns by field, such as {@code text}, {@code time}, {@code author} or {@code split}
     * @param dateOrder {@code dmy}, {@code mdy} or {@code ymd}
     * @param inputZone that of times written with no offset
     * @param encoding null for UTF-8
     */
    public record Reading(
            Map<String, String> columns,
            @Nullable String dateOrder,
            @Nullable ZoneId inputZone,
            @Nullable Charset encoding) {
        public static final Reading USUAL = new Reading(Map.of(), null, null, null);
    }

    /** With the defaults for all else. */
    public static ReplayChoices of(Map<String, String> topics, ZoneId zone, Reading reading) {
        return new ReplayChoices(
                topics,
                zone,
                Period.ALWAYS,
                false,
                reading,
                null,
                Method.ADAPTIVE,
                SpikeDetector.DEFAULT_FALSE_ALARMS,
                PlaceSettings.NONE,
                null);
    }
}
