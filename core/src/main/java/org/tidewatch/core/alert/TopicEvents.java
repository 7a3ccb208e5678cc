package org.tidewatch.core.alert;

import static java.util.stream.Collectors.groupingBy;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.tidewatch.core.alert.Episode.Member;
import org.tidewatch.core.place.PlaceSettings;

/**
 * Finds the events among one topic's alerts. Alerts of the same or the next day are one event if neither has a place, or
 * if one's place is the other's or lies in it. One with a place and one without must share their day and signal, so that
 * unrelated local events neither join a general one nor hide it.
 */
record TopicEvents(PlaceSettings places) {
    List<List<Member>> among(List<Member> alerts) {
        var events = new Partition(alerts);
        TreeMap<LocalDate, List<Member>> byDay =
                alerts.stream().collect(groupingBy(Member::date, TreeMap::new, Collectors.toList()));
        var ofDays = new TreeMap<LocalDate, List<List<Member>>>();
        byDay.forEach((day, ofDay) -> {
            ofDays.put(day, ofOneDay(ofDay));
            for (List<Member> event : ofDays.getOrDefault(day, List.of())) {
                event.forEach(member -> events.join(event.get(0), member));
                ofDays.getOrDefault(day.minusDays(1), List.of()).stream()
                        .filter(before -> continues(before, event))
                        .forEach(before -> events.join(before.get(0), event.get(0)));
            }
        });
        return events.parts();
    }

    /** Whether both have a place, and one of these is the other or lies in it. */
    boolean nested(Member one, Member other) {
        return one.slice().placed() && other.slice().placed() && nested(one.place(), other.place());
    }

    private List<List<Member>> ofOneDay(List<Member> alerts) {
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

    private boolean relatedOnOneDay(Member one, Member other) {
        if (one.slice().placed() != other.slice().placed()) {
            return one.alert().signal().equals(other.alert().signal());
        }
        return !one.slice().placed() || nested(one, other);
    }

    private boolean continues(List<Member> before, List<Member> event) {
        if (isGeneral(before) && isGeneral(event)) {
            return true;
        }
        // A general rise continues a local one only if that place explains it.
        List<String> codes = isGeneral(event)
                ? SmallestPlaces.of(event, event.get(0).version().calendar(), places).stream()
                        .map(Where::code)
                        .toList()
                : event.stream().map(Member::place).distinct().toList();
        return before.stream()
                .anyMatch(other ->
                        other.slice().placed() && codes.stream().anyMatch(code -> nested(code, other.place())));
    }

    private boolean nested(String one, String other) {
        return one.equals(other) || places.encloses(one, other) || places.encloses(other, one);
    }

    private static boolean isGeneral(List<Member> event) {
        return event.stream().anyMatch(member -> !member.slice().placed());
    }
}
