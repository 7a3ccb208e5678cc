package org.tidewatch.core.alert;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.tidewatch.core.Digests;
import org.tidewatch.core.alert.Episode.Member;

/**
 * Gives events the ids of their episodes. An episode's id stays with its first alert in a named topic or, if it has none,
 * with its first alert. An event that so has several ids keeps the earliest, and one that has none gets a new one.
 */
public final class EpisodeIds {
    /** An event with its id, and the ids of the episodes that become part of it. */
    public record Named(String id, List<String> merged, List<Member> alerts) {}

    private EpisodeIds() {}

    /**
     * Names each event.
     *
     * @param events as {@link Grouping#eventsAmong} gives them
     * @param earlier the episode of each alert that has one
     * @param inUse whether some episode has an id
     */
    public static List<Named> give(List<List<Member>> events, Map<Member, String> earlier, Predicate<String> inUse) {
        var anchors = new HashMap<String, Member>();
        earlier.forEach((member, id) -> anchors.merge(id, member, EpisodeIds::anchorOf));
        Set<String> given = new HashSet<>(anchors.keySet());
        var named = new ArrayList<Named>();
        for (List<Member> event : events) {
            Set<Member> members = Set.copyOf(event);
            List<String> own = event.stream()
                    .flatMap(member -> Stream.ofNullable(earlier.get(member)))
                    .distinct()
                    .filter(id -> members.contains(anchors.get(id)))
                    .toList();
            String id = own.isEmpty() ? newId(event.get(0), inUse.or(given::contains)) : own.get(0);
            given.add(id);
            named.add(new Named(id, own.stream().skip(1).toList(), event));
        }
        return named;
    }

    private static Member anchorOf(Member one, Member other) {
        if (one.isOfAllPosts() != other.isOfAllPosts()) {
            return one.isOfAllPosts() ? other : one;
        }
        return Member.ORDER.compare(one, other) <= 0 ? one : other;
    }

    private static String newId(Member first, Predicate<String> taken) {
        String version = first.version().id();
        String day = first.date().toString();
        String plain =
                first.slice().placed() ? Digests.shortId(version, day, first.place()) : Digests.shortId(version, day);
        return Stream.iterate(plain, id -> Digests.shortId(id))
                .filter(taken.negate())
                .findFirst()
                .orElseThrow();
    }
}
