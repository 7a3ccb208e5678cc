package org.tidewatch.ingest.mastodon;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.settings.SourceSettings;
import org.tidewatch.ingest.connect.Http;
import org.tidewatch.ingest.connect.Payloads;
import org.tidewatch.ingest.connect.SocketInbox;
import org.tidewatch.ingest.connect.SourceFault;
import org.tidewatch.ingest.connect.Timing;
import org.tidewatch.ingest.connect.Unreadable;

/** One Mastodon server's API, within its rate limit. */
final class Server {
    static final int PAGE_SIZE = 40;

    /** Left for the account's other uses, and for reconnecting. */
    private static final int SPARE_REQUESTS = 10;

    private static final Duration RATE_WINDOW = Duration.ofMinutes(5);

    private final SourceSettings.Mastodon settings;
    private final Http http;
    private final Timing timing;
    private long limitedUntil;

    Server(SourceSettings.Mastodon settings, Http http, Timing timing) {
        this.settings = settings;
        this.http = http;
        this.timing = timing;
    }

    SocketInbox subscribe(List<Timeline> timelines) throws SourceFault, InterruptedException {
        JsonNode configuration = configuration();
        requireEnabled(configuration.path("timelines_access"));
        URI streaming = streamingAddress(
                settings.server(), configuration.at("/urls/streaming").textValue());
        SocketInbox socket = http.openSocket(Http.below(streaming, "/api/v1/streaming"), settings.token());
        try {
            for (Timeline timeline : timelines) {
                socket.send(timeline.subscription());
            }
            return socket;
        } catch (SourceFault | InterruptedException e) {
            socket.close();
            throw e;
        }
    }

    boolean isRateLimited() {
        return timing.now() < limitedUntil;
    }

    /** The statuses that directly follow an id, or with no id the latest. */
    JsonNode page(Timeline timeline, @Nullable String after) throws SourceFault, InterruptedException {
        String range = after == null ? "&limit=1" : "&limit=" + PAGE_SIZE + "&min_id=" + Http.encode(after);
        Http.Reply reply = http.get(Http.below(settings.server(), timeline.path() + range), settings.token());
        HttpHeaders headers = reply.response().headers();
        if (NumberUtils.toInt(headers.firstValue("X-RateLimit-Remaining").orElse(""), Integer.MAX_VALUE)
                <= SPARE_REQUESTS) {
            waitForReset(headers.firstValue("X-RateLimit-Reset").orElse(""));
        }
        JsonNode page = reply.json();
        if (!page.isArray()) {
            throw new SourceFault(SourceFault.Kind.REFUSED, host() + " did not answer with a timeline");
        }
        return page;
    }

    /** Waits a whole window if the time of the reset is unknown. */
    void waitForReset(String reset) {
        limitedUntil = timing.now() + RATE_WINDOW.toMillis();
        try {
            limitedUntil = Math.min(limitedUntil, Payloads.time(reset, "reset").toEpochMilli());
        } catch (Unreadable e) {
            // The whole window it is.
        }
    }

    /** A status's id means something on this server only. */
    String aliasOf(String id) {
        return host() + "/" + id;
    }

    String host() {
        return Http.place(settings.server());
    }

    /** The token follows the server's word only to its own host name or one below it. */
    static URI streamingAddress(URI server, @Nullable String advertised) throws SourceFault {
        URI address;
        try {
            address = URI.create((StringUtils.isBlank(advertised) ? server.toString() : String.valueOf(advertised))
                    .replaceFirst("^http", "ws"));
        } catch (IllegalArgumentException e) {
            throw new SourceFault(SourceFault.Kind.REFUSED, server.getHost() + " names no valid streaming address");
        }
        String host = "." + String.valueOf(address.getHost()).toLowerCase(Locale.ROOT);
        boolean related = host.endsWith("." + server.getHost().toLowerCase(Locale.ROOT));
        boolean asSafe = "wss".equals(address.getScheme())
                || ("ws".equals(address.getScheme()) && "http".equals(server.getScheme()));
        if (!related || !asSafe || address.getQuery() != null || address.getFragment() != null) {
            throw new SourceFault(
                    SourceFault.Kind.REFUSED,
                    "%s streams from %s://%s, which is unencrypted or outside its domain, so the token is not sent there"
                            .formatted(server.getHost(), address.getScheme(), address.getHost()));
        }
        return address;
    }

    private JsonNode configuration() throws SourceFault, InterruptedException {
        try {
            return http.get(Http.below(settings.server(), "/api/v2/instance"), settings.token())
                    .json()
                    .path("configuration");
        } catch (SourceFault fault) {
            // Servers before 4.0 lack this call.
            if (fault.status() != 404) {
                throw fault;
            }
            return MissingNode.getInstance();
        }
    }

    /** A disabled feed answers as if nobody were posting. */
    private void requireEnabled(JsonNode access) throws SourceFault {
        boolean tags = !settings.hashtags().isEmpty();
        for (String origin : settings.local() ? List.of("local") : List.of("local", "remote")) {
            if (access.path(tags ? "hashtag_feeds" : "live_feeds")
                    .path(origin)
                    .asText()
                    .equals("disabled")) {
                throw new SourceFault(
                        SourceFault.Kind.REFUSED,
                        "%s has disabled its %s feed of %s posts; read another feed or another server"
                                .formatted(host(), tags ? "hashtag" : "live", origin));
            }
        }
    }
}
