package org.tidewatch.core.alert;

import java.time.LocalDate;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Span;

/**
 * One event in one topic: the alerts of any signal, slice and grain that fall on consecutive local days. An episode is
 * never merged, split or deleted, except with its data set.
 *
 * @param id fixed when it opens, and unique within the data set. Two replays of the same posts have the same ids
 * @param alerts in time order, and never empty: those that stand or, when none does, those that were withdrawn
 */
public record Episode(String id, String dataSetId, SeriesVersion version, State state, List<Member> alerts) {
    public enum State {
        OPEN,
        /** A whole day has passed with no alert. */
        CLOSED,
        /** Revised counts took back all of its alerts. */
        WITHDRAWN
    }

    /** An alert of the series that is this slice of the episode's version. */
    public record Member(Slice slice, Alert alert) {
        /** As buckets finish, so an hour comes before its day; then the whole before its parts. */
        public static final Comparator<Member> ORDER = Comparator.<Member>comparingLong(
                        member -> member.alert.bucket().end())
                .thenComparing(member -> member.alert.bucket().grain())
                .thenComparing(member -> !member.slice.equals(Slice.ALL))
                .thenComparing(member -> member.slice.toString())
                .thenComparing(member -> member.alert.signal(), Measures.ORDER);
    }

    public Episode {
        alerts = alerts.stream().sorted(Member.ORDER).toList();
    }

    /** An episode of standing alerts, in the state that it has once days have been judged up to a time. */
    public static Episode of(
            String id, String dataSetId, SeriesVersion version, List<Member> alerts, long judgedUntil) {
        var open = new Episode(id, dataSetId, version, State.OPEN, alerts);
        Calendar calendar = version.calendar();
        LocalDate last = calendar.dateOf(open.span().to() - 1);
        return judgedUntil < calendar.startOf(last.plusDays(2)) ? open : open.in(State.CLOSED);
    }

    public Episode in(State other) {
        return new Episode(id, dataSetId, version, other, alerts);
    }

    public String topic() {
        return version.topic();
    }

    /** The start of the bucket that alarmed first. */
    public long opened() {
        return alerts.get(0).alert().bucket().start();
    }

    /** The alert with the highest score. */
    public Member peak() {
        return Collections.max(
                alerts, Comparator.comparingDouble(member -> member.alert().score()));
    }

    /** The end of the last alarming bucket; null while the episode is open. */
    public @Nullable Long closed() {
        return state == State.OPEN ? null : span().to();
    }

    /** Holds every alarming bucket. It starts before {@link #opened} when an hour alarmed first, and then its day. */
    public Span span() {
        return new Span(
                alerts.stream()
                        .mapToLong(member -> member.alert().bucket().start())
                        .min()
                        .orElseThrow(),
                alerts.get(alerts.size() - 1).alert().bucket().end());
    }

    /** In the order in which they first alarmed. */
    public List<String> signals() {
        return alerts.stream().map(member -> member.alert().signal()).distinct().toList();
    }
}
