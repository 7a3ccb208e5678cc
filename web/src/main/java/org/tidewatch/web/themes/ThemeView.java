package org.tidewatch.web.themes;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.theme.FoundTheme;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.sink.themes.StoredTheme;
import org.tidewatch.web.http.Times;

/**
 * A theme in one day or hour.
 *
 * @param total the posts that its own are a share of
 */
record ThemeView(
        String topic,
        LocalDate date,
        @JsonUnwrapped FoundTheme theme,
        long total,
        boolean muted,
        @Nullable String episode) {

    /** A day or hour whose themes were looked for. */
    record Period(LocalDate date, String start, long posts, int read, boolean judged, boolean closed) {

        static Period of(StoredTheme.Period period, Calendar calendar) {
            return new Period(
                    period.date(),
                    Times.local(period.bucket().start(), calendar),
                    period.posts(),
                    period.read(),
                    period.judged(),
                    period.closed());
        }
    }

    static ThemeView of(StoredTheme stored) {
        StoredTheme.Period period = stored.period();
        return new ThemeView(
                period.topic(), period.date(), stored.theme(), period.posts(), stored.muted(), stored.episode());
    }
}
