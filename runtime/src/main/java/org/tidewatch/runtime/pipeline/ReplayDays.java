package org.tidewatch.runtime.pipeline;

import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.tidewatch.core.Setting;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Period;
import org.tidewatch.core.time.Span;
import org.tidewatch.ingest.archive.ArchiveDays;
import org.tidewatch.runtime.provenance.ReplaySettings;

/**
 * The days of a replay's period that its files cover. The three numbers count days with no post.
 *
 * @param posts how many were read for each day that is not missing
 * @param zero those that were collected
 * @param undeclared those that are missing, but that the user could declare covered
 * @param unrecorded those that are missing from a recording, which nothing overrules
 * @param concealed the posts of any day whose text was not recorded
 */
public record ReplayDays(
        LocalDate first,
        LocalDate last,
        List<Span> covered,
        NavigableMap<LocalDate, Long> posts,
        long zero,
        long undeclared,
        long unrecorded,
        long concealed) {

    /** The files have posts, and the period has none of them. */
    public static final class OutsidePeriod extends TidewatchException {
        private static final long serialVersionUID = 1;

        private final String dates;

        OutsidePeriod(String dates) {
            super("No post is within %s and %s. %s".formatted(new Setting("from"), new Setting("to"), dates));
            this.dates = dates;
        }

        /** A sentence on when the posts are from. */
        public String dates() {
            return dates;
        }
    }

    static ReplayDays of(ArchiveDays archive, ReplaySettings settings) {
        Calendar calendar = settings.calendar();
        Period period = settings.period();
        List<LocalDate> withPosts =
                archive.withPosts().stream().filter(period::contains).toList();
        if (withPosts.isEmpty()) {
            throw archive.withPosts().isEmpty()
                    ? new TidewatchException("The files hold no post that could be read.")
                    : new OutsidePeriod("The files' posts are from %s to %s."
                            .formatted(
                                    archive.withPosts().first(),
                                    archive.withPosts().last()));
        }
        List<Span> covered = period.clip(archive.covered(settings.covered()), calendar);
        NavigableSet<LocalDate> known = daysOf(covered, withPosts, calendar);
        NavigableSet<LocalDate> declarable = daysOf(period.clip(archive.covered(true), calendar), withPosts, calendar);
        var posts = new TreeMap<LocalDate, Long>();
        known.forEach(day -> posts.put(day, archive.postsOn(day)));
        return new ReplayDays(
                declarable.first(),
                declarable.last(),
                covered,
                posts,
                known.size() - withPosts.size(),
                declarable.size() - known.size(),
                ChronoUnit.DAYS.between(declarable.first(), declarable.last()) + 1 - declarable.size(),
                archive.concealed());
    }

    private static NavigableSet<LocalDate> daysOf(List<Span> spans, List<LocalDate> others, Calendar calendar) {
        var days = new TreeSet<>(others);
        for (Span span : spans) {
            calendar.dateOf(span.from())
                    .datesUntil(calendar.dateOf(span.to() - 1).plusDays(1))
                    .forEach(days::add);
        }
        return days;
    }
}
