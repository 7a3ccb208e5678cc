package org.tidewatch.core.alert;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.tidewatch.core.alert.Episode.Member;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;

/**
 * Finds the smallest places that explain an event. Inner places explain the rise around them if they hold half of its
 * excess, and each would still alarm had it risen as much as the rest. Named places and origins never explain each other.
 */
final class SmallestPlaces {
    private static final double LEAST_SHARE_OF_EXCESS = 0.5;

    /** A rise in more is one of the place around them. */
    private static final int MOST_PLACES = 3;

    /** A rest that is smaller than this part of the whole is too noisy to say how much it rose. */
    private static final double NEGLIGIBLE_REST = 0.05;

    private final PlaceSettings places;

    /** One for each place, all of one signal and day. */
    private final Collection<Member> placed;

    private SmallestPlaces(PlaceSettings places, Collection<Member> placed) {
        this.places = places;
        this.placed = placed;
    }

    /** Empty if the event has no alert in a place, or is wider than any. */
    static List<Where> of(List<Member> alerts, Calendar calendar, PlaceSettings places) {
        var found = new ArrayList<Where>();
        for (Dimension kind : Dimension.OF_PLACES) {
            List<Member> relevant = alerts.stream()
                    .filter(member -> member.slice().kindOfPlace().orElse(kind) == kind)
                    .toList();
            if (relevant.stream().anyMatch(member -> member.slice().placed())) {
                explain(strongestRise(relevant, calendar), places)
                        .forEach(member -> found.add(Where.of(member.slice(), places)));
            }
        }
        return found;
    }

    /** The alerts of the signal and the day that scored highest. Places have no hours, so an hour does not choose. */
    private static List<Member> strongestRise(List<Member> alerts, Calendar calendar) {
        Alert peak = alerts.stream()
                .map(Member::alert)
                .filter(alert -> alert.bucket().grain() == Grain.DAY)
                .max(Comparator.comparingDouble(Alert::score))
                .orElseThrow();
        LocalDate day = calendar.dateOf(peak.bucket().start());
        return alerts.stream()
                .filter(member -> member.alert().signal().equals(peak.signal())
                        && calendar.dateOf(member.alert().bucket().start()).equals(day))
                .toList();
    }

    private static List<Member> explain(List<Member> rise, PlaceSettings places) {
        var byPlace = new TreeMap<String, Member>();
        // A place may alarm in several sources, and in their sum.
        rise.forEach(member ->
                byPlace.merge(member.place(), member, (one, other) -> excess(other) > excess(one) ? other : one));
        Member whole = byPlace.remove(Slice.ANY);
        var finder = new SmallestPlaces(places, byPlace.values());
        List<Member> outermost = finder.outermostOf(finder.placed);
        return whole == null ? finder.smallestIn(outermost) : finder.explaining(whole, outermost);
    }

    private List<Member> smallestIn(List<Member> outers) {
        return outers.stream()
                .flatMap(outer -> {
                    List<Member> inner = explaining(
                            outer,
                            outermostOf(placed.stream()
                                    .filter(member -> encloses(outer, member))
                                    .toList()));
                    return inner.isEmpty() ? Stream.of(outer) : inner.stream();
                })
                .distinct()
                .toList();
    }

    /** Empty if neither the parts nor any smaller places do. */
    private List<Member> explaining(Member outer, List<Member> parts) {
        for (List<Member> candidates : List.of(smallestIn(parts), parts)) {
            List<Member> standing = outermostOf(candidates).stream()
                    .filter(inner -> standsOut(inner.alert(), outer.alert()))
                    .toList();
            if (standing.size() <= MOST_PLACES
                    && standing.stream().mapToDouble(SmallestPlaces::excess).sum()
                            >= LEAST_SHARE_OF_EXCESS * excess(outer)) {
                return standing;
            }
        }
        return List.of();
    }

    private static boolean standsOut(Alert inner, Alert outer) {
        double damping = NEGLIGIBLE_REST * outer.expected() + 1;
        double restObserved = Math.max(0, outer.observed() - inner.observed()) + damping;
        double restExpected = Math.max(0, outer.expected() - inner.expected()) + damping;
        return inner.observed() > inner.upper() * restObserved / restExpected;
    }

    private List<Member> outermostOf(Collection<Member> some) {
        return some.stream()
                .filter(inner -> some.stream().noneMatch(outer -> encloses(outer, inner)))
                .toList();
    }

    private boolean encloses(Member outer, Member inner) {
        return places.encloses(outer.place(), inner.place());
    }

    private static double excess(Member member) {
        return member.alert().observed() - member.alert().expected();
    }
}
