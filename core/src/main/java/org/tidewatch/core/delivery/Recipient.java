package org.tidewatch.core.delivery;

import java.util.List;
import java.util.stream.Stream;
import org.tidewatch.core.alert.Episode;
import org.tidewatch.core.alert.Where;
import org.tidewatch.core.place.Gazetteer;
import org.tidewatch.core.place.PlaceSettings;

/**
 * An address, and what is routed to it.
 *
 * @param topics the names of those whose episodes it gets; empty for any
 * @param signals it gets an episode once one of these has alarmed; empty for any
 * @param places the codes of those whose episodes it gets, as {@link #placesConcernedBy} finds them; empty for any
 */
public record Recipient(
        String name,
        Address address,
        List<String> kinds,
        List<String> topics,
        List<String> signals,
        List<String> places,
        Timing timing) {
    public static final String EPISODES = "episodes";
    public static final String COLLECTION = "collection";
    public static final List<String> KINDS = List.of(EPISODES, COLLECTION);

    /** Among its places, stands for the episodes that have an alert with no place. */
    public static final String GENERAL = "general";

    /**
     * All that the store knows of a recipient. It holds no secret.
     *
     * @param address a digest
     */
    public record Routing(
            String name,
            String channel,
            String address,
            List<String> kinds,
            List<String> topics,
            List<String> signals,
            List<String> places,
            Timing timing) {}

    /** One who hears of everything at once. */
    public Recipient(
            String name,
            Address address,
            List<String> kinds,
            List<String> topics,
            List<String> signals,
            List<String> places) {
        this(name, address, kinds, topics, signals, places, Timing.ALL_AT_ONCE);
    }

    public Routing routing() {
        return new Routing(name, address.channel(), address.digest(), kinds, topics, signals, places, timing);
    }

    /**
     * Each place that has an alert in the episode, what it lies in, every region of the places that explain it, and
     * {@link #GENERAL} if that applies.
     */
    public static List<String> placesConcernedBy(Episode episode) {
        PlaceSettings settings = episode.places();
        List<String> alarming =
                episode.alarmingPlaces().stream().map(Where::code).distinct().toList();
        List<Where> where = episode.where();
        Stream<String> codes = alarming.stream()
                .map(Gazetteer::countryOf)
                .distinct()
                .flatMap(country -> Stream.concat(Stream.of(country), settings.regionsOf(country).stream()))
                .filter(code ->
                        alarming.stream().anyMatch(inner -> code.equals(inner) || settings.encloses(code, inner))
                                || where.stream().anyMatch(outer -> settings.encloses(outer.code(), code)));
        return Stream.concat(codes, episode.hasGeneralAlert() ? Stream.of(GENERAL) : Stream.empty())
                .toList();
    }
}
