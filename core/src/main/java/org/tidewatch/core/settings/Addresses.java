package org.tidewatch.core.settings;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.regex.Pattern;
import org.tidewatch.core.TidewatchException;

/** Checks addresses by their spelling alone, with no look-up. No message repeats one, as it may hold a password. */
public final class Addresses {
    static final int LAST_PORT = 65_535;
    static final String JETSTREAM_V2 = "/xrpc/network.bsky.jetstream.subscribeEvents";

    private static final Pattern LOOPBACK =
            Pattern.compile("localhost|127(\\.(25[0-5]|2[0-4]\\d|1?\\d?\\d)){3}|\\[?::1]?", Pattern.CASE_INSENSITIVE);
    private static final Pattern BROKER = Pattern.compile("(?:\\w+://)?(?:[\\w.-]+|\\[[\\p{XDigit}:.]+]):(\\d{1,5})");

    private Addresses() {}

    public static boolean isLoopback(String host) {
        return LOOPBACK.matcher(host).matches();
    }

    /** A server that is sent a token. */
    static URI api(String text) {
        URI address = encrypted(text, "the token");
        if (address.getQuery() != null) {
            throw new TidewatchException("give the server's address alone, without the part from '?'");
        }
        return address;
    }

    /** Where messages are posted. */
    static URI hook(String text) {
        return encrypted(text, "the messages");
    }

    /** A page that messages link to. */
    static URI page(String text) {
        URI address = parse(text, "https", "http");
        if (address.getQuery() != null) {
            throw new TidewatchException("leave out the part from '?': a token must not be sent in messages");
        }
        return address;
    }

    /** A host with no path speaks v2. */
    static URI jetstream(String text) {
        URI address = parse(text, "wss", "ws");
        String query = address.getRawQuery() == null ? "" : "?" + address.getRawQuery();
        return address.getPath().length() > 1 ? address : address.resolve(JETSTREAM_V2 + query);
    }

    /** Flink's REST API, which speaks plain HTTP unless it is told otherwise. */
    static URI flink(String text) {
        URI address = parse(text.contains("://") ? text : "http://" + text, "https", "http");
        if (address.getPort() < 0 || address.getPath().length() > 1 || address.getQuery() != null) {
            throw new TidewatchException("needs a host and a port alone, such as http://jobmanager:8081");
        }
        return address;
    }

    /** As JDBC wants it. */
    static String postgres(String text) {
        String url = text.replaceFirst("^(jdbc:)?postgres(ql)?://", "jdbc:postgresql://");
        if (url.matches("(?i)[^?]*@.*|.*[?&]\\w*password=.*")) {
            throw new TidewatchException("must not hold a user name or a password; use the keys 'user' and 'password'");
        }
        if (!url.matches("jdbc:postgresql://[^/?\\s]+/[^/?\\s]+(\\?\\S*)?")) {
            throw new TidewatchException("needs a host and a database, such as postgresql://db.example.org/tidewatch");
        }
        return url;
    }

    static String listener(String text) {
        String host = text.contains(":") && !text.startsWith("[") ? "[" + text + "]" : text;
        try {
            if (host.equals(new URI("http://" + host).getHost())) {
                return text;
            }
        } catch (URISyntaxException e) {
            // Refused below.
        }
        throw new TidewatchException("needs an address of this computer without a port, such as 127.0.0.1 or 0.0.0.0");
    }

    /** One or more, as Kafka's clients want them. */
    static String brokers(Value servers) {
        if (servers.items().isEmpty()) {
            servers.missing("servers: kafka.example.org:9092");
        }
        return String.join(",", servers.each(Addresses::brokersIn));
    }

    static String brokersIn(String text) {
        String[] brokers = text.split("\\s*,\\s*", -1);
        for (String broker : brokers) {
            var parts = BROKER.matcher(broker);
            if (!parts.matches() || Integer.parseInt(parts.group(1)) > LAST_PORT) {
                throw new TidewatchException("needs host:port, such as kafka.example.org:9092");
            }
        }
        return String.join(",", brokers);
    }

    private static URI encrypted(String text, String sent) {
        URI address = parse(text, "https", "http");
        if (address.getScheme().equals("http") && !isLoopback(address.getHost())) {
            throw new TidewatchException("plain http would expose " + sent + "; use https, or a loopback address");
        }
        return address;
    }

    private static URI parse(String text, String secure, String plain) {
        var wrong = new TidewatchException("is not an address such as " + secure + "://example.org");
        String[] parts = text.contains("://") ? text.split("://", 2) : new String[] {secure, text};
        String scheme = parts[0].toLowerCase(Locale.ROOT);
        URI address;
        try {
            address = new URI(scheme + "://" + parts[1]);
        } catch (URISyntaxException e) {
            throw wrong;
        }
        if (address.getUserInfo() != null) {
            throw new TidewatchException("must not hold a user name or a password");
        }
        if (!(scheme.equals(secure) || scheme.equals(plain))
                || address.getHost() == null
                || address.getPort() > LAST_PORT
                || address.getFragment() != null) {
            throw wrong;
        }
        return address;
    }
}
