package org.tidewatch.app;

import io.javalin.Javalin;
import io.javalin.http.Context;
import io.javalin.websocket.WsContext;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.tidewatch.core.Json;

/** A Jetstream v1 host with a fixed past of posts, edits, reposts and deletions, which it replays from any cursor. */
final class LocalJetstream implements AutoCloseable {
    private static final List<String> TEXTS =
            List.of("So scared of this rain", "What a happy day", "You stupid idiot", "Rain at noon");

    private record Event(long micros, String json) {}

    private final List<Event> events = new ArrayList<>();
    private final Map<String, String> authorsOfLivingPosts = new HashMap<>();
    private final Javalin server;
    private long micros;
    volatile int pauseMillis;

    LocalJetstream(int size) {
        micros = Instant.now().minusSeconds(3L * size + 60).toEpochMilli() * 1000;
        var random = new Random(1);
        var posts = new ArrayList<String[]>();
        while (events.size() < size) {
            // Accounts come and go, so that none posts after its deletion.
            int oldest = events.size() / 50;
            String author = "did:plc:u" + (oldest + 1 + random.nextInt(30));
            String key = "k" + events.size();
            String[] earlier = posts.isEmpty() ? null : posts.get(random.nextInt(posts.size()));
            int draw = earlier == null || events.size() == size - 1 ? 0 : random.nextInt(100);
            if (draw < 65) {
                String[] post = {author, key, now()};
                posts.add(post);
                authorsOfLivingPosts.put(key, author);
                write(post, "create", TEXTS.get(random.nextInt(TEXTS.size())));
            } else if (draw < 85) {
                String subject = "at://" + earlier[0] + "/app.bsky.feed.post/" + earlier[1];
                commit(
                        author,
                        "repost",
                        key,
                        "create",
                        "{\"createdAt\":\"%s\",\"subject\":{\"uri\":\"%s\"}}".formatted(now(), subject));
            } else if (draw < 92) {
                write(earlier, "update", TEXTS.get(random.nextInt(TEXTS.size())));
            } else if (draw < 99) {
                authorsOfLivingPosts.remove(earlier[1]);
                commit(earlier[0], "post", earlier[1], "delete", "null");
            } else {
                String leaving = "did:plc:u" + oldest;
                authorsOfLivingPosts.values().removeIf(leaving::equals);
                add(leaving, "\"kind\":\"account\",\"account\":{\"active\":false,\"status\":\"deleted\"}");
            }
        }
        server = Javalin.create(config -> config.routes
                        .get("/xrpc/app.bsky.actor.getProfiles", LocalJetstream::profiles)
                        .ws(
                                "/subscribe",
                                socket -> socket.onConnect(client -> {
                                    var sender = new Thread(() -> replay(client));
                                    sender.setDaemon(true);
                                    sender.start();
                                })))
                .start("127.0.0.1", 0);
    }

    /** Those of a source that reads it, and looks its accounts up here too. */
    String settings() {
        return "{hosts: ['ws://127.0.0.1:%1$s/subscribe'], profiles: 'http://127.0.0.1:%1$s', compress: false, catch_up: 36h}"
                .formatted(server.port());
    }

    String lastPost() {
        String key = "k" + (events.size() - 1);
        return "at://" + authorsOfLivingPosts.get(key) + "/app.bsky.feed.post/" + key;
    }

    int livingPosts() {
        return authorsOfLivingPosts.size();
    }

    @Override
    public void close() {
        server.stop();
    }

    /** No account asks to be concealed. */
    private static void profiles(Context context) {
        var profiles = context.queryParams("actors").stream()
                .map(did -> Map.of("did", did))
                .toList();
        context.contentType("application/json").result(Json.text(Map.of("profiles", profiles)));
    }

    private void replay(WsContext client) {
        long cursor = client.queryParam("cursor") == null ? 0 : Long.parseLong(client.queryParam("cursor"));
        try {
            for (Event event : events) {
                if (event.micros() >= cursor) {
                    client.send(event.json());
                    Thread.sleep(pauseMillis);
                }
            }
        } catch (Exception expected) {
            // The client was killed.
        }
    }

    private String now() {
        return Instant.ofEpochMilli(micros / 1000).toString();
    }

    private void write(String[] post, String operation, String text) {
        commit(post[0], "post", post[1], operation, "{\"text\":\"%s\",\"createdAt\":\"%s\"}".formatted(text, post[2]));
    }

    private void commit(String author, String collection, String key, String operation, String record) {
        var revision = new StringBuilder();
        Integer.toString(events.size() + (1 << 20), 16)
                .chars()
                .forEach(digit -> revision.append((char) ('a' + Character.digit(digit, 16))));
        add(
                author,
                "\"kind\":\"commit\",\"commit\":{\"rev\":\"3aaaaaa%s\",\"operation\":\"%s\",\"collection\":\"app.bsky.feed.%s\",\"rkey\":\"%s\",\"record\":%s}"
                        .formatted(revision, operation, collection, key, record));
    }

    private void add(String author, String rest) {
        events.add(new Event(micros, "{\"did\":\"%s\",\"time_us\":%d,%s}".formatted(author, micros, rest)));
        micros += 3_000_000;
    }
}
