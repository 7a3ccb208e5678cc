package org.tidewatch.core.alert;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.theme.FoundTheme;
import org.tidewatch.core.theme.ThemeAlerts;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;

/**
 * Says what rose in a series, whether or not it alarmed. It needs only the counts, which are exact and outlive the
 * evidence. It remembers what it has read, so each piece of work takes a new one.
 */
public final class Rises {
    private static final int BASELINE_DAYS = 28;
    private static final int LEAST_EARLIER = 2;

    /** With fewer days of its own, a version is compared with its topic's earlier versions too. */
    private static final int LEAST_OF_OWN_VERSION = 7;

    private static final double LEAST_COVERAGE = 0.9;

    /** A data set's stored counts. */
    public interface Counts {
        /** The rows of every version of a topic that start within the span, zeros included. */
        List<SignalRow> rows(String topic, Slice slice, Grain grain, Span span);

        /** By the start of each day in the span, the posts that are in both topics. A day with none may be absent. */
        Map<Long, Long> postsInBoth(SeriesVersion one, SeriesVersion other, Span span);

        /** A topic's themes on one day. Empty where none were looked for. */
        List<FoundTheme> themes(String topic, Bucket day);
    }

    private record Read(String topic, Slice slice, Grain grain, Span span) {}

    private final Counts counts;
    private final Map<Read, List<SignalRow>> rows = new HashMap<>();

    public Rises(Counts counts) {
        this.counts = counts;
    }

    /** Empty if the bucket's row is missing, or there is too little to compare it with. */
    Optional<Rise> of(SeriesVersion version, Slice slice, Bucket bucket) {
        Calendar calendar = version.calendar();
        List<SignalRow> all = rows.computeIfAbsent(
                new Read(version.topic(), slice, bucket.grain(), spanUpTo(bucket, calendar)),
                read -> counts.rows(read.topic(), read.slice(), read.grain(), read.span()));
        List<SignalRow> before = all.stream()
                .filter(row -> row.bucket().end() <= bucket.start() && row.coverage() >= LEAST_COVERAGE)
                .filter(row -> bucket.grain() == Grain.DAY
                        || timeOf(row.bucket(), calendar).equals(timeOf(bucket, calendar)))
                .toList();
        String id = version.id();
        List<SignalRow> own =
                before.stream().filter(row -> row.series().version().equals(id)).toList();
        List<SignalRow> earlier = own.size() >= LEAST_OF_OWN_VERSION ? own : before;
        return all.stream()
                .filter(row ->
                        row.bucket().equals(bucket) && row.series().version().equals(id))
                .filter(row -> earlier.size() >= LEAST_EARLIER)
                .findFirst()
                .map(row -> new Rise(row, earlier));
    }

    /** The posts that two topics had in common on a day. Empty unless both topics' counts are stored. */
    Optional<Level> inBoth(SeriesVersion one, SeriesVersion other, Bucket day) {
        return of(one, Slice.ALL, day).map(rise -> {
            Map<Long, Long> shared = counts.postsInBoth(one, other, spanUpTo(day, one.calendar()));
            return Level.of(
                    shared.getOrDefault(day.start(), 0L).doubleValue(),
                    rise.earlier().stream()
                            .mapToDouble(row -> shared.getOrDefault(row.bucket().start(), 0L)
                                    * rise.row().coverage())
                            .toArray());
        });
    }

    /** Empty unless the alert is a theme's. */
    Optional<FoundTheme> themeOf(Episode.Member member) {
        return ThemeAlerts.themeIn(member.alert().signal())
                .flatMap(id -> counts.themes(member.version().topic(), member.day()).stream()
                        .filter(theme -> theme.id().equals(id))
                        .findFirst());
    }

    private static Span spanUpTo(Bucket bucket, Calendar calendar) {
        LocalDate date = calendar.dateOf(bucket.start());
        return new Span(calendar.startOf(date.minusDays(BASELINE_DAYS)), calendar.startOf(date.plusDays(1)));
    }

    private static LocalTime timeOf(Bucket bucket, Calendar calendar) {
        return LocalTime.ofInstant(Instant.ofEpochMilli(bucket.start()), calendar.zone());
    }
}
