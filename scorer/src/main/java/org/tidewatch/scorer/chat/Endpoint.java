package org.tidewatch.scorer.chat;

import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.settings.Secret;

/**
 * Where posts are sent. Only the environment can say, so that a signal file from elsewhere cannot send them anywhere.
 *
 * @param requests how many may be under way at once
 * @param timeout for the whole of one request
 */
public record Endpoint(URI url, @Nullable Secret key, int requests, Duration timeout) {
    static final String URL = "TIDEWATCH_CHAT_URL";
    static final String KEY = "TIDEWATCH_CHAT_KEY";
    static final String TIMEOUT = "TIDEWATCH_CHAT_SECONDS";
    private static final String REQUESTS = "TIDEWATCH_CHAT_REQUESTS";

    private static final String PATH = "/chat/completions";
    private static final String ADDRESS = "https?://(?:[a-zA-Z0-9.-]+|\\[[0-9a-fA-F:]+])(?::\\d{1,5})?(?:/[\\w./~-]*)?";
    private static final String LOOPBACK = "localhost|127(?:\\.\\d{1,3}){3}|\\[::1]";
    private static final int MOST_PORT = 65_535;

    public static Endpoint in(Map<String, String> environment) {
        String address = environment.getOrDefault(URL, "").strip();
        if (address.isEmpty()) {
            throw new TidewatchException("A chat model reads posts elsewhere, and none is sent until " + URL
                    + " says where, such as http://localhost:11434/v1. Put any key in " + KEY + ".");
        }
        URI url = urlOf(address);
        String key = environment.getOrDefault(KEY, "").strip();
        if (!key.matches("\\p{Graph}*")) {
            throw new TidewatchException(KEY + " has a space, a line break or a character beyond ASCII in it.");
        }
        if (!key.isEmpty() && url.getScheme().equals("http") && !url.getHost().matches(LOOPBACK)) {
            throw new TidewatchException(KEY + " would cross the network unencrypted. Use https in " + URL + ".");
        }
        return new Endpoint(
                url,
                key.isEmpty() ? null : new Secret(key),
                number(environment, REQUESTS, 4, 256),
                Duration.ofSeconds(number(environment, TIMEOUT, 60, 3600)));
    }

    /** The message leaves the address out, as someone may have put a password in it. */
    private static URI urlOf(String address) {
        String fault = URL + " must be an address such as https://example.org/v1, with no login and no query.";
        try {
            URI url = URI.create(address.replaceFirst("(?:" + PATH + ")?/*$", "") + PATH);
            if (address.matches(ADDRESS) && url.getHost() != null && url.getPort() <= MOST_PORT) {
                return url;
            }
        } catch (IllegalArgumentException e) {
            throw new TidewatchException(fault);
        }
        throw new TidewatchException(fault);
    }

    private static int number(Map<String, String> environment, String name, int usual, int most) {
        String value = environment.getOrDefault(name, "").strip();
        if (value.isEmpty()) {
            return usual;
        }
        if (!value.matches("[1-9]\\d{0,3}") || Integer.parseInt(value) > most) {
            throw new TidewatchException(name + " must be a whole number from 1 to " + most + ".");
        }
        return Integer.parseInt(value);
    }
}
