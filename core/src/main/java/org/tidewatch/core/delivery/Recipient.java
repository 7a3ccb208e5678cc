package org.tidewatch.core.delivery;

import java.util.List;

/**
 * An address, and what is routed to it.
 *
 * @param topics the names of those whose episodes it gets; empty for any
 * @param signals it gets an episode once one of these has alarmed; empty for any
 */
public record Recipient(String name, Address address, List<String> kinds, List<String> topics, List<String> signals) {
    public static final String EPISODES = "episodes";
    public static final String COLLECTION = "collection";
    public static final List<String> KINDS = List.of(EPISODES, COLLECTION);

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
            List<String> signals) {}

    public Routing routing() {
        return new Routing(name, address.channel(), address.digest(), kinds, topics, signals);
    }
}
