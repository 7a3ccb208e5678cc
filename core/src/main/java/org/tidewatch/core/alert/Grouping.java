package org.tidewatch.core.alert;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.tidewatch.core.alert.Episode.Member;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Task;

/**
 * Divides a data set's alerts into events. The result depends on the alerts and the counts, and not on their order.
 *
 * <p>{@link TopicEvents} finds each topic's events. Those of two topics are one if the same posts made them, or if
 * {@link RiseSubject#joins} says so. Unrelated events lift {@code all} together, so its alerts connect nothing: each goes to the one event that holds most of it.
 */
public final class Grouping {
    /** Of the smaller of two topics' rises, the part that must be in both topics. */
    private static final double LEAST_IN_BOTH = 0.2;

    /** Of an alert of {@code all}, the part that a topic must hold. A query misses many of an event's posts. */
    private static final double LEAST_HELD = 0.15;

    /** The alerts that one topic's event has on one day. */
    private record EventDay(List<Member> alerts) {
        Member peak() {
            return Collections.max(
                    alerts, comparingDouble(member -> member.alert().score()));
        }
    }

    private final TopicEvents topicEvents;
    private final Rises rises;
    private final Partition events;
    private final Map<LocalDate, List<EventDay>> byDay = new TreeMap<>();
    private final Map<Member, Optional<RiseSubject>> subjects = new HashMap<>();

    private Grouping(List<Member> alerts, PlaceSettings places, Rises rises) {
        this.topicEvents = new TopicEvents(places);
        this.rises = rises;
        this.events = new Partition(alerts);
    }

    /** The earliest first, each in {@link Member#ORDER}. */
    public static List<List<Member>> eventsAmong(Collection<Member> alerts, PlaceSettings places, Rises rises) {
        List<Member> sorted = alerts.stream().sorted(Member.ORDER).toList();
        var grouping = new Grouping(sorted, places, rises);
        sorted.stream()
                .filter(member -> !member.isOfAllPosts() && !member.isOfTheme())
                .collect(groupingBy(member -> member.version().topic(), TreeMap::new, toList()))
                .values()
                .forEach(grouping::addTopic);
        grouping.byDay.values().forEach(grouping::joinOverlapping);
        grouping.addAllPosts(sorted.stream()
                .filter(member -> member.isOfAllPosts() && !member.isOfTheme())
                .toList());
        ThemeEvents.join(sorted, grouping.events);
        return grouping.events.parts();
    }

    /** The episodes of a data set that has had no other alerts, the earliest first. They are not yet assessed. */
    public static List<Episode> episodesOf(
            String dataSetId, PlaceSettings places, Collection<Member> alerts, Rises rises, long judgedUntil) {
        return EpisodeIds.give(eventsAmong(alerts, places, rises), Map.of(), id -> false).stream()
                .map(event -> Episode.of(event.id(), dataSetId, event.alerts(), places, judgedUntil))
                .toList();
    }

    private void addTopic(List<Member> alerts) {
        for (List<Member> event : topicEvents.among(alerts)) {
            event.forEach(member -> events.join(event.get(0), member));
            event.stream()
                    .collect(groupingBy(Member::date))
                    .forEach((day, ofDay) -> byDay.computeIfAbsent(day, unused -> new ArrayList<>())
                            .add(new EventDay(ofDay)));
        }
    }

    private void joinOverlapping(List<EventDay> ofDay) {
        // The largest come first, so a broad topic goes with the larger of two events that it holds.
        List<EventDay> largestFirst = ofDay.stream()
                .sorted(comparingDouble(event -> -event.peak().excess()))
                .toList();
        for (int at = 0; at < largestFirst.size(); at++) {
            EventDay one = largestFirst.get(at);
            for (EventDay other : largestFirst.subList(0, at)) {
                if (!events.together(one.peak(), other.peak())
                        && mayBeOne(one, other)
                        && (overlap(one, other) || joinBySubject(one, other))
                        && !wouldBridge(one, other, ofDay)) {
                    events.join(one.peak(), other.peak());
                }
            }
        }
    }

    private boolean mayBeOne(EventDay one, EventDay other) {
        return !one.peak().version().topic().equals(other.peak().version().topic())
                && one.alerts.stream().anyMatch(member -> mayBeIn(member, other));
    }

    /** Topics in two languages have no post in common. */
    private boolean joinBySubject(EventDay one, EventDay other) {
        return subjectOf(one)
                .flatMap(first -> subjectOf(other).filter(first::joins))
                .isPresent();
    }

    /** Whether joining them would put together two rises that differ in both their posts and their subjects. */
    private boolean wouldBridge(EventDay one, EventDay other, List<EventDay> ofDay) {
        return joinedTo(one, ofDay)
                .anyMatch(first -> joinedTo(other, ofDay)
                        .anyMatch(second -> differInSubject(first, second) && !overlap(first, second)));
    }

    private Stream<EventDay> joinedTo(EventDay event, List<EventDay> ofDay) {
        return ofDay.stream().filter(other -> events.together(event.peak(), other.peak()));
    }

    private boolean differInSubject(EventDay one, EventDay other) {
        return subjectOf(one)
                .flatMap(subject -> subjectOf(other).filter(second -> !subject.goesWith(second)))
                .isPresent();
    }

    private Optional<RiseSubject> subjectOf(EventDay event) {
        return subjects.computeIfAbsent(
                event.peak(),
                peak -> rises.of(peak.version(), peak.slice(), peak.day())
                        .flatMap(rise -> RiseSubject.of(rise, peak.excess())));
    }

    private boolean overlap(EventDay one, EventDay other) {
        Member first = one.peak();
        Member second = other.peak();
        boolean sameSignal = one.alerts.stream().anyMatch(member -> hasSignalOf(member, other));
        return rises.inBoth(first.version(), second.version(), first.day())
                .filter(both ->
                        both.clearExtra() >= Math.max(1, LEAST_IN_BOTH * Math.min(first.excess(), second.excess()))
                                // A signal may rise with no more posts, if the topics' usual posts change.
                                || (sameSignal && 2 * both.observed() > Math.min(postsOf(first), postsOf(second))))
                .isPresent();
    }

    private double postsOf(Member member) {
        return rises.of(member.version(), Slice.ALL, member.day())
                .map(rise -> (double) rise.row().amountOf(Measures.POSTS).count())
                .orElse(Double.POSITIVE_INFINITY);
    }

    private void addAllPosts(List<Member> alerts) {
        var held = new HashMap<LocalDate, List<Member>>();
        var left = new ArrayList<Member>();
        for (Member member : alerts) {
            Optional<EventDay> holder = near(member.date(), byDay)
                    .filter(event -> mayBeIn(member, event) && holds(event, member))
                    .max(comparingDouble(event -> extraIn(event, member)));
            holder.ifPresent(event -> events.join(event.peak(), member));
            (holder.isPresent() ? held.computeIfAbsent(member.date(), unused -> new ArrayList<>()) : left).add(member);
        }
        for (List<Member> rest : topicEvents.among(left)) {
            rest.forEach(member -> events.join(rest.get(0), member));
            String peakSignal = new EventDay(rest).peak().alert().signal();
            rest.stream()
                    .flatMap(member -> near(member.date(), held).filter(other -> goesOn(other, member, peakSignal)))
                    .max(comparingDouble(other -> other.alert().score()))
                    .ifPresent(other -> events.join(other, rest.get(0)));
        }
    }

    private boolean holds(EventDay event, Member ofAll) {
        boolean alarmedAlike = !ofAll.alert().signal().equals(Measures.POSTS)
                && event.peak().date().equals(ofAll.date())
                && (hasSignalOf(ofAll, event)
                        || RiseSubject.ofSignal(ofAll.alert().signal())
                                .flatMap(subject -> subjectOf(event).filter(subject::joins))
                                .isPresent());
        return alarmedAlike || extraIn(event, ofAll) >= Math.max(1, LEAST_HELD * ofAll.excess());
    }

    /** What the event's topic has above the usual, in the signal, slice and bucket of an alert of {@code all}. */
    private double extraIn(EventDay event, Member ofAll) {
        Alert alert = ofAll.alert();
        boolean local = event.alerts.stream().allMatch(member -> member.slice().placed());
        Slice slice = local && !ofAll.slice().placed() && ofAll.isOfDay()
                ? event.peak().slice()
                : ofAll.slice();
        double counted = rises.of(event.peak().version(), slice, alert.bucket())
                .filter(rise -> Measures.isBuiltIn(alert.signal()))
                .map(rise -> rise.of(alert.signal()).clearExtra())
                .orElse(0.0);
        return event.alerts.stream()
                .filter(member -> member.slice().equals(slice)
                        && member.alert().bucket().equals(alert.bucket())
                        && member.alert().signal().equals(alert.signal()))
                .mapToDouble(Member::excess)
                .reduce(counted, Math::max);
    }

    /** Whether an alert of {@code all} that no topic holds is more of one that a topic does hold. */
    private boolean goesOn(Member held, Member member, String peakSignal) {
        String signal = member.alert().signal();
        boolean alike = (signal.equals(peakSignal) && signal.equals(held.alert().signal()))
                || (Task.concernsSuicide(signal)
                        && Task.concernsSuicide(held.alert().signal()));
        return alike
                && (held.slice().placed() == member.slice().placed()
                        ? !held.slice().placed() || topicEvents.nested(held, member)
                        : held.date().equals(member.date()));
    }

    private boolean mayBeIn(Member member, EventDay event) {
        return !member.slice().placed()
                || event.alerts.stream()
                        .anyMatch(other -> !other.slice().placed() || topicEvents.nested(member, other));
    }

    private static boolean hasSignalOf(Member member, EventDay event) {
        return event.alerts.stream()
                .anyMatch(other -> other.alert().signal().equals(member.alert().signal()));
    }

    private static <T> Stream<T> near(LocalDate day, Map<LocalDate, List<T>> byDay) {
        return Stream.of(day, day.minusDays(1), day.plusDays(1))
                .flatMap(near -> byDay.getOrDefault(near, List.of()).stream());
    }
}
