package org.tidewatch.ingest.bluesky;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.Json;
import org.tidewatch.core.collect.CollectionAlarm.Kind;
import org.tidewatch.core.post.Exposure;
import org.tidewatch.core.settings.SourceSettings;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.connect.Call;
import org.tidewatch.ingest.connect.Harness;
import org.tidewatch.ingest.connect.LocalServer;
import org.tidewatch.ingest.live.Connector;

class WishesTest {
    private static final String PROFILES = "/xrpc/app.bsky.actor.getProfiles";
    private static final List<Map<String, String>> LABEL = List.of(Map.of("val", "!no-unauthenticated"));

    private final Harness feed = new Harness();
    private final LocalServer server = new LocalServer();
    private final Semaphore answers = new Semaphore(0);
    private Connector connector;
    private Call stream;

    @BeforeEach
    void connect() {
        server.route("/subscribe", Call::startWebSocket);
        server.route(PROFILES, this::answer);
        connector = feed.connectorOf(new SourceSettings.Bluesky(
                List.of(server.address("ws", "/subscribe")), server.address("http", ""), false, Duration.ofDays(1)));
        feed.start(connector);
        stream = server.stream(1);
    }

    @AfterEach
    void stop() throws IOException, InterruptedException {
        answers.release(1000);
        try (server) {
            feed.stop();
        }
    }

    @Test
    void postsCountBeforeTheAnswerWhichIsAskedInBatchesAndRemembered() {
        List.of("open", "shy", "gone").forEach(name -> post(name, name + " 1"));
        IntStream.range(0, 60).forEach(i -> post("crowd" + i, "crowd"));
        Harness.until(() -> feed.posts().size() == 63);
        assertThat(feed.posts()).allMatch(post -> post.exposure() == Exposure.AWAITED);

        answers.release(1000);
        Harness.until(() -> exposuresOf("crowd").size() == 120);
        post("open", "open 2");
        post("shy", "shy 2");

        assertThat(awaited("shy 2", 1)).containsExactly(Exposure.CONCEALED);
        assertThat(exposuresOf("open 2")).containsExactly(Exposure.SHOWN);
        assertThat(exposuresOf("open 1")).containsExactly(Exposure.AWAITED, Exposure.CLEARED);
        assertThat(exposuresOf("shy 1")).containsExactly(Exposure.AWAITED, Exposure.DENIED);
        assertThat(exposuresOf("gone 1")).containsExactly(Exposure.AWAITED);
        assertThat(feed.items).containsOnlyOnce(new Item.RawConcealment("did:plc:shy"));
        assertThat(server.calls(PROFILES))
                .hasSizeBetween(3, 4)
                .allMatch(call -> call.parameters("actors").size() <= 25);
        assertThat(feed.pauses).isNotEmpty().allMatch(pause -> pause.toMillis() >= 100);

        feed.pass(7 * 3600);
        post("open", "open 3");
        assertThat(awaited("open 3", 2)).containsExactly(Exposure.AWAITED, Exposure.CLEARED);
    }

    @Test
    void aLabelInTheStreamBeatsAnOlderAnswerAndOnlyALookupLiftsIt() {
        post("open", "before");
        Harness.until(() -> server.calls(PROFILES).size() == 1);
        commit("open", "actor.profile", "self", Map.of("labels", Map.of("values", LABEL)));
        Harness.until(() -> feed.items.contains(new Item.RawConcealment("did:plc:open")));
        answers.release(1000);
        assertThat(awaited("before", 2)).containsExactly(Exposure.AWAITED, Exposure.DENIED);

        commit("open", "actor.profile", "self", Map.of());
        post("open", "after");
        assertThat(awaited("after", 2)).containsExactly(Exposure.AWAITED, Exposure.CLEARED);
    }

    @Test
    void failingLookupsRaiseAnAlarmAndTheTextsFollowOnceTheyWork() {
        server.route(PROFILES, call -> call.reply(429, "{}", "Retry-After: 200"));
        post("open", "patient");
        Harness.until(() -> feed.alarms.containsKey(Kind.PROFILES));
        assertThat(feed.alarms.get(Kind.PROFILES)).contains("429", "no text is kept");
        assertThat(feed.pauses.get(0)).hasSeconds(200);
        assertThat(feed.failures).isEmpty();
        assertThatThrownBy(connector::check).hasMessageContainingAll("429", "profiles");

        answers.release(1000);
        server.route(PROFILES, this::answer);
        assertThat(awaited("patient", 2)).containsExactly(Exposure.AWAITED, Exposure.CLEARED);
        Harness.until(feed.alarms::isEmpty);
    }

    @Test
    void onlySoMuchWaits() throws InterruptedException {
        var wishes = new Wishes(feed.timing());
        var post = new Item.RawPost("1", "1", 0, "did:plc:a", feed.now(), "x".repeat(50_000), null, false);
        IntStream.range(0, 1000).forEach(i -> wishes.await(post));

        assertThat(wishes.overflows()).isTrue();
        assertThat(wishes.settle(wishes.nextToAsk(), Map.of("did:plc:a", false)))
                .hasSizeBetween(100, 500);
        assertThat(wishes.overflows()).isFalse();
    }

    private void answer(Call call) {
        answers.acquireUninterruptibly();
        call.reply(
                200,
                Json.text(Map.of(
                        "profiles",
                        call.parameters("actors").stream()
                                .filter(did -> !did.endsWith("gone"))
                                .map(did -> Map.of("did", did, "labels", did.endsWith("shy") ? LABEL : List.of()))
                                .toList())));
    }

    private void post(String name, String text) {
        commit(
                name,
                "feed.post",
                text,
                Map.of("text", text, "createdAt", feed.now().toString()));
    }

    private void commit(String name, String collection, String key, Map<String, ?> record) {
        var commit = Map.of(
                "rev",
                "3mmoojp7vgo2g",
                "operation",
                "create",
                "collection",
                "app.bsky." + collection,
                "rkey",
                key,
                "record",
                record);
        stream.send(Json.text(Map.of(
                "did",
                "did:plc:" + name,
                "time_us",
                feed.now().toEpochMilli() * 1000,
                "kind",
                "commit",
                "commit",
                commit)));
    }

    private List<Exposure> awaited(String text, int copies) {
        Harness.until(() -> exposuresOf(text).size() >= copies);
        return exposuresOf(text);
    }

    private List<Exposure> exposuresOf(String text) {
        return feed.posts().stream()
                .filter(post -> post.text().equals(text))
                .map(Item.RawPost::exposure)
                .toList();
    }
}
