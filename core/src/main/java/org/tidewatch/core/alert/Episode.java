package org.tidewatch.core.alert;

import java.time.LocalDate;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.theme.ThemeAlerts;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;

/**
 * One event: the alerts of any topic, signal, slice and grain that {@link Grouping} finds to belong together. When a new
 * alert connects two episodes, the later becomes part of the earlier, and its id leads there.
 *
 * @param id fixed when it opens, and unique within the data set. Two replays of the same posts have the same ids
 * @param alerts in time order, and never empty: those that stand or, when none does, those that were withdrawn
 * @param places the settings that its alerts were counted with
 */
public record Episode(
        String id, String dataSetId, State state, List<Member> alerts, PlaceSettings places, Assessment assessment) {
    /** A rise of all posts that is this many times a topic's is not that topic's event. */
    private static final double WIDER_THAN_A_TOPIC = 3;

    public enum State {
        OPEN,
        /** A whole day has passed with no alert. */
        CLOSED,
        /** Revised counts took back all of its alerts. */
        WITHDRAWN
    }

    /** An alert of the series that is this slice of this version. */
    public record Member(SeriesVersion version, Slice slice, Alert alert) {
        /** As buckets finish, so an hour comes before its day; then the whole before its parts. */
        public static final Comparator<Member> ORDER = Comparator.<Member>comparingLong(
                        member -> member.alert.bucket().end())
                .thenComparing(member -> member.alert.bucket().grain())
                .thenComparing(member -> !member.slice.equals(Slice.ALL))
                .thenComparing(member -> member.slice.toString())
                .thenComparing(member -> member.alert.signal(), Measures.ORDER)
                .thenComparing(Member::isOfAllPosts)
                .thenComparing(member -> member.version.topic())
                .thenComparing(member -> member.version.id());

        /** Whether it is about an emerging theme, and not about a series. */
        public boolean isOfTheme() {
            return ThemeAlerts.themeIn(alert.signal()).isPresent();
        }

        /** Whether its topic is {@code all}. */
        public boolean isOfAllPosts() {
            return version.topic().equals(SeriesVersion.ALL_TOPIC);
        }

        public boolean isOfDay() {
            return alert.bucket().grain() == Grain.DAY;
        }

        public LocalDate date() {
            return version.calendar().dateOf(alert.bucket().start());
        }

        /** The day that its bucket is, or is in. */
        public Bucket day() {
            return version.calendar().bucketOf(Grain.DAY, alert.bucket().start());
        }

        /** Whether its figures are those of a sample of the posts. */
        boolean isOfSample() {
            return alert.sampleRateIn(version) < 1;
        }

        /** What it has above the expected level. A sample's is scaled up, so that it compares with other alerts'. */
        public double excess() {
            return countedExcess() / alert.sampleRateIn(version);
        }

        /** The same, within its sample if it has one. */
        double countedExcess() {
            return Math.max(0, alert.observed() - alert.expected());
        }

        /** The code of its place of either kind, or {@link Slice#ANY}. */
        public String place() {
            return slice.kindOfPlace().map(slice::valueIn).orElse(Slice.ANY);
        }
    }

    public Episode {
        alerts = alerts.stream().sorted(Member.ORDER).toList();
    }

    /** An episode of standing alerts, in the state that it has once days have been judged up to a time. */
    public static Episode of(String id, String dataSetId, List<Member> alerts, PlaceSettings places, long judgedUntil) {
        var open = new Episode(id, dataSetId, State.OPEN, alerts, places, Assessment.PENDING);
        Calendar calendar = alerts.get(0).version.calendar();
        LocalDate last = calendar.dateOf(open.span().to() - 1);
        return judgedUntil < calendar.startOf(last.plusDays(2)) ? open : open.in(State.CLOSED);
    }

    public Episode in(State other) {
        return new Episode(id, dataSetId, other, alerts, places, assessment);
    }

    public Episode with(Assessment other) {
        return new Episode(id, dataSetId, state, alerts, places, other);
    }

    /** That of its peak. */
    public SeriesVersion version() {
        return peak().version();
    }

    /** The named topic with the strongest alert, unless the rise is far wider than any topic's. */
    public String topic() {
        Comparator<Member> byScore = Comparator.comparingDouble(member -> member.alert.score());
        List<Member> named =
                alerts.stream().filter(member -> !member.isOfAllPosts()).toList();
        double largest = named.stream().mapToDouble(Member::excess).max().orElse(0);
        boolean wider = alerts.stream()
                .filter(Member::isOfAllPosts)
                .max(byScore)
                .filter(ofAll -> ofAll.excess() > WIDER_THAN_A_TOPIC * largest)
                .isPresent();
        return named.isEmpty() || wider
                ? SeriesVersion.ALL_TOPIC
                : Collections.max(named, byScore).version.topic();
    }

    /** Every topic that has an alert in it, {@link #topic} first. */
    public List<String> topics() {
        return Stream.concat(Stream.of(topic()), alerts.stream().map(member -> member.version.topic()))
                .distinct()
                .toList();
    }

    /** The start of the bucket that alarmed first. */
    public long opened() {
        return alerts.get(0).alert().bucket().start();
    }

    /** The smallest places that explain it. Empty if it has no alert in a place, or is wider than any. */
    public List<Where> where() {
        String topic = topic();
        List<Member> own = alerts.stream()
                .filter(member -> member.version.topic().equals(topic))
                .toList();
        return SmallestPlaces.of(
                own.stream().filter(member -> !member.isOfTheme()).toList(),
                own.get(0).version.calendar(),
                places);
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

    /** Its alerts by falling score, but first those of its {@link #topic}, and among these those of the places that
     * explain it or, if none does, those of no place. */
    public List<Member> strongestFirst() {
        List<Where> where = where();
        String topic = topic();
        Predicate<Member> central =
                member -> member.slice.placed() ? where.contains(Where.of(member.slice, places)) : where.isEmpty();
        return alerts.stream()
                .sorted(Comparator.<Member, Boolean>comparing(
                                member -> !member.version.topic().equals(topic))
                        .thenComparing(Member::isOfTheme)
                        .thenComparing(member -> !central.test(member))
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

    /** Whether all of its alerts are. */
    public boolean provisional() {
        return alerts().stream().allMatch(member -> member.alert().provisional());
    }
}
