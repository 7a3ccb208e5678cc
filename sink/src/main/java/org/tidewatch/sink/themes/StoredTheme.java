package org.tidewatch.sink.themes;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.theme.FoundTheme;
import org.tidewatch.core.time.Bucket;

/**
 * A theme in one day or hour of one topic.
 *
 * @param episode that of its alert on that day; null if it has none
 */
public record StoredTheme(
        Period period,
        FoundTheme theme,
        boolean muted,
        @Nullable String episode) {

    /** A day or hour whose themes were looked for. The fields are as in {@link org.tidewatch.core.theme.FoundPeriod}. */
    public record Period(
            String topic, Bucket bucket, LocalDate date, boolean closed, boolean judged, int read, double shareRead) {

        /** The posts that its themes are a share of. */
        public long posts() {
            return Math.round(read / shareRead);
        }
    }
}
