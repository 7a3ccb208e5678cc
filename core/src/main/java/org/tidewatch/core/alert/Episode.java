package org.tidewatch.core.alert;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Span;

/**
 * One event in one topic: the alerts of any signal, slice and grain that fall on consecutive local days, in
 * places that {@link Grouping} finds related. An episode is never merged, split or deleted, except with its data set.
 *
 * @param id fixed when it opens, and unique within the data set. Two replays of the same posts have the same ids
 * @param alerts in time order, and never empty: those that stand or, when none does, those that were withdrawn
 * @param places the settings that its version was counted with
 */
public record Episode(
        String id, String dataSetId, SeriesVersion version, State state, List<Member> alerts, PlaceSettings places) {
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

        /** The code of its place of either kind, or {@link Slice#ANY}. */
        public String place() {
            return slice.kindOfPlace().map(slice::valueIn).orElse(Slice.ANY);
        }
    }

    public Episode {
        alerts = alerts.stream().sorted(Member.ORDER).toList();
    }

    /** An episode of standing alerts, in the state that it has once days have been judged up to a time. */
    public static Episode of(
            String id,
            String dataSetId,
            SeriesVersion version,
            List<Member> alerts,
            PlaceSettings places,
            long judgedUntil) {
        var open = new Episode(id, dataSetId, version, State.OPEN, alerts, places);
        Calendar calendar = version.calendar();
        LocalDate last = calendar.dateOf(open.span().to() - 1);
        return judgedUntil < calendar.startOf(last.plusDays(2)) ? open : open.in(State.CLOSED);
    }

    public Episode in(State other) {
        return new Episode(id, dataSetId, version, other, alerts, places);
    }

    public String topic() {
        return version.topic();
    }

    /** The start of the bucket that alarmed first. */
    public long opened() {
        return alerts.get(0).alert().bucket().start();
    }

    /** The smallest places that explain it. Empty if it has no alert in a place, or is wider than any. */
    public List<Where> where() {
        return SmallestPlaces.of(alerts, version.calendar(), places);
    }

    /** Whether one of its alerts has no place. */
    public boolean hasGeneralAlert() {
        return alerts.stream().anyMatch(member -> !member.slice.placed());
    }

    /** Every place that has an alert in it. */
    public List<Where> alarmingPlaces() {
        return alerts.stream()
                .map(Member::slice)
                .filter(Slice::placed)
                .map(slice -> Where.of(slice, places))
                .distinct()
                .toList();
    }

    /** Its alerts by falling score, but first those of the places that explain it or, if none does, those of no place. */
    public List<Member> strongestFirst() {
        List<Where> where = where();
        Predicate<Member> central =
                member -> member.slice.placed() ? where.contains(Where.of(member.slice, places)) : where.isEmpty();
        return alerts.stream()
                .sorted(Comparator.<Member, Boolean>comparing(member -> !central.test(member))
                        .thenComparingDouble(member -> -member.alert.score()))
                .toList();
    }

    public Member peak() {
        return strongestFirst().get(0);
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
