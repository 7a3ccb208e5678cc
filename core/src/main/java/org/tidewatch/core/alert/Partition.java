package org.tidewatch.core.alert;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.tidewatch.core.alert.Episode.Member;

/** Alerts in parts that can be joined. Each starts as a part of its own. */
final class Partition {
    private final List<Member> alerts;
    private final IdentityHashMap<Member, Integer> places = new IdentityHashMap<>();
    private final int[] parents;

    Partition(List<Member> alerts) {
        this.alerts = alerts;
        alerts.forEach(member -> places.put(member, places.size()));
        parents = IntStream.range(0, alerts.size()).toArray();
    }

    void join(Member one, Member other) {
        parents[rootOf(one)] = rootOf(other);
    }

    boolean together(Member one, Member other) {
        return rootOf(one) == rootOf(other);
    }

    /** The parts, and the alerts of each, are in the order in which the alerts were given. */
    List<List<Member>> parts() {
        var parts = new LinkedHashMap<Integer, List<Member>>();
        alerts.forEach(member -> parts.computeIfAbsent(rootOf(member), unused -> new ArrayList<>())
                .add(member));
        return List.copyOf(parts.values());
    }

    private int rootOf(Member member) {
        int at = requireNonNull(places.get(member));
        while (parents[at] != at) {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        return at;
    }
}
