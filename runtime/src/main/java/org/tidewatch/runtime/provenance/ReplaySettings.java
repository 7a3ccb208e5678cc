package org.tidewatch.runtime.provenance;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.ScoringSample;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Period;
import org.tidewatch.core.topic.Query;
import org.tidewatch.ingest.archive.Field;
import org.tidewatch.ingest.archive.ReadOptions;

/**
 * Every choice that decides a replay's numbers, other than its files and its model.
 *
 * @param topics queries by name
 * @param covered whether days with no post were collected too, and so are zero rather than missing
 * @param cohorts null unless they split the series
 * @param places null if none are found, as in release 0.1.0
 * @param sample null if every post is scored
 */
public record ReplaySettings(
        Map<String, String> topics,
        Period period,
        boolean covered,
        ReadOptions reading,
        Method method,
        double falseAlarmsPerMonth,
        @Nullable CohortSource cohorts,
        @Nullable PlaceSettings places,
        @Nullable ScoringSample sample) {
    /** Checks what a manifest's file may get wrong. */
    public ReplaySettings {
        requireNonNull(topics, "topics is missing").values().forEach(Query::parse);
        requireNonNull(period, "period is missing");
        requireNonNull(reading, "reading is missing");
        requireNonNull(reading.columns(), "columns is missing");
        requireNonNull(reading.zone(), "zone is missing");
        requireNonNull(method, "method is missing");
        SpikeDetector.requireBudget(falseAlarmsPerMonth);
    }

    public boolean splitsSeries() {
        return cohorts != null || reading.columns().containsKey(Field.SPLIT);
    }

    public SpikeDetector detector() {
        return new SpikeDetector(method, falseAlarmsPerMonth, reading.zone().getId());
    }

    public Calendar calendar() {
        return new Calendar(reading.zone());
    }

    public String sha256() {
        return ManifestJson.sha256Of(this);
    }
}
