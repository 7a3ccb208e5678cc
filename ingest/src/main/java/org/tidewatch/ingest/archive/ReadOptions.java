package org.tidewatch.ingest.archive;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user says about files that do not speak for themselves.
 *
 * @param columns names that replace the usual ones
 * @param zone that in which days are counted, and so that of a date with no time
 * @param inputZone that of times written with no offset
 * @param timed whether posts need a time; scoring alone does not
 * @param ties whether to read whom posts are addressed to, which only the study of users needs
 */
public record ReadOptions(
        Map<Field, String> columns,
        @Nullable DateOrder dateOrder,
        ZoneId zone,
        @Nullable ZoneId inputZone,
        boolean timed,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean ties) {
    /** Refuses a split by author, id or text. */
    public ReadOptions {
        Splits.requirePopulation(columns);
    }

    public ReadOptions(
            Map<Field, String> columns,
            @Nullable DateOrder dateOrder,
            ZoneId zone,
            @Nullable ZoneId inputZone,
            boolean timed) {
        this(columns, dateOrder, zone, inputZone, timed, false);
    }

    public enum DateOrder {
        DMY,
        MDY,
        /** For years of two digits. */
        YMD
    }

    public static ReadOptions untimed(Map<Field, String> columns) {
        return new ReadOptions(columns, null, ZoneOffset.UTC, null, false);
    }

    public static ReadOptions countingIn(ZoneId zone) {
        return new ReadOptions(Map.of(), null, zone, null, true);
    }
}
