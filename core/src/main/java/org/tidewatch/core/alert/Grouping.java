package org.tidewatch.core.alert;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.tidewatch.core.Digests;
import org.tidewatch.core.alert.Episode.Member;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;

/**
 * Decides which episode each new alert of a topic belongs to. Alerts of the same or the next day are one event if
 * neither has a place, or if one's place is the other's or lies in it. One with a place and one without must share
 * their day and signal, so that unrelated local events neither join a general one nor hide it.
 */
public final class Grouping {
    /** An alert that has an episode. It stays there when it is withdrawn, so no id is given twice. */
    public record Known(String episode, Member member, boolean withdrawn) {}

    private final SeriesVersion version;
    private final PlaceSettings places;
    private final Calendar calendar;
    private final Map<LocalDate, List<Known>> knownByDay = new HashMap<>();
    private final Map<String, LocalDate> firstDays = new HashMap<>();
    private final Set<String> standing = new HashSet<>();

    /** {@code known} holds every alert of each episode that comes within a day of the new alerts. */
    public Grouping(SeriesVersion version, PlaceSettings places, List<Known> known) {
        this.version = version;
        this.places = places;
        this.calendar = version.calendar();
        known.forEach(this::remember);
    }

    /** The episodes of a topic that has had no other alerts. */
    public static List<Episode> episodesOf(
            String dataSetId, SeriesVersion version, PlaceSettings places, List<Member> alerts, long judgedUntil) {
        return new Grouping(version, places, List.of())
                .assign(alerts).entrySet().stream()
                        .map(entry ->
                                Episode.of(entry.getKey(), dataSetId, version, entry.getValue(), places, judgedUntil))
                        .toList();
    }

    /** The alerts by the id of the episode that they join or open. */
    public Map<String, List<Member>> assign(List<Member> alerts) {
        var byBucket = new LinkedHashMap<Bucket, List<Member>>();
        alerts.stream()
                .sorted(Member.ORDER)
                .forEach(member -> byBucket.computeIfAbsent(member.alert().bucket(), unused -> new ArrayList<>())
                        .add(member));
        var byEpisode = new LinkedHashMap<String, List<Member>>();
        for (List<Member> together : byBucket.values()) {
            for (List<Member> event : eventsAmong(together)) {
                String id = episodeOf(event);
                byEpisode.computeIfAbsent(id, unused -> new ArrayList<>()).addAll(event);
                event.forEach(member -> remember(new Known(id, member, false)));
            }
        }
        return byEpisode;
    }

    /** Splits the alerts of one bucket into the groups that are related, directly or through others. */
    private List<List<Member>> eventsAmong(List<Member> alerts) {
        var left = new ArrayList<>(alerts);
        var events = new ArrayList<List<Member>>();
        while (!left.isEmpty()) {
            var event = new ArrayList<>(List.of(left.remove(0)));
            for (int i = 0; i < event.size(); i++) {
                Member member = event.get(i);
                left.removeIf(other -> relatedOnOneDay(member, other) && event.add(other));
            }
            events.add(event);
        }
        return events;
    }

    private String episodeOf(List<Member> event) {
        LocalDate day = dayOf(event.get(0));
        boolean general = event.stream().anyMatch(member -> !member.slice().placed());
        // A general rise continues a local episode only if that place explains it.
        List<String> codes = general
                ? SmallestPlaces.of(event, calendar, places).stream()
                        .map(Where::code)
                        .toList()
                : event.stream().map(Member::place).distinct().sorted().toList();
        return episodeNear(day, other -> general && !other.slice().placed())
                .or(() -> episodeNear(
                        day,
                        other -> dayOf(other).equals(day)
                                && event.stream().anyMatch(member -> relatedOnOneDay(member, other))))
                .or(() -> episodeNear(
                        day,
                        other ->
                                other.slice().placed() && codes.stream().anyMatch(code -> nested(code, other.place()))))
                .orElseGet(() -> general
                        ? Digests.shortId(version.id(), day.toString())
                        : Digests.shortId(version.id(), day.toString(), codes.get(0)));
    }

    /** Of the episodes with such an alert within a day, the earliest that stands, or else the earliest. */
    private Optional<String> episodeNear(LocalDate day, Predicate<Member> related) {
        return Stream.of(day.minusDays(1), day, day.plusDays(1))
                .flatMap(near -> knownByDay.getOrDefault(near, List.of()).stream())
                .filter(known -> related.test(known.member()))
                .map(Known::episode)
                .min(Comparator.<String, Boolean>comparing(id -> !standing.contains(id))
                        .thenComparing(id -> firstDays.getOrDefault(id, day))
                        .thenComparing(id -> id));
    }

    private boolean relatedOnOneDay(Member one, Member other) {
        if (one.slice().placed() != other.slice().placed()) {
            return one.alert().signal().equals(other.alert().signal());
        }
        return !one.slice().placed() || nested(one.place(), other.place());
    }

    private boolean nested(String one, String other) {
        return one.equals(other) || places.encloses(one, other) || places.encloses(other, one);
    }

    private void remember(Known known) {
        LocalDate day = dayOf(known.member());
        knownByDay.computeIfAbsent(day, unused -> new ArrayList<>()).add(known);
        firstDays.merge(known.episode(), day, (one, other) -> one.isBefore(other) ? one : other);
        if (!known.withdrawn()) {
            standing.add(known.episode());
        }
    }

    private LocalDate dayOf(Member member) {
        return calendar.dateOf(member.alert().bucket().start());
    }
}
