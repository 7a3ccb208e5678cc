package org.tidewatch.ingest.mastodon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.Json;
import org.tidewatch.core.settings.SourceSettings;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.connect.Call;
import org.tidewatch.ingest.connect.Harness;
import org.tidewatch.ingest.connect.LocalServer;
import org.tidewatch.ingest.connect.SourceFault;
import org.tidewatch.ingest.connect.StreamContract;
import org.tidewatch.ingest.live.Connector;

class MastodonConnectorTest extends StreamContract {
    private static final String STREAM = "/api/v1/streaming";
    private static final String INSTANCE = "/api/v2/instance";
    private static final String PUBLIC = "/api/v1/timelines/public";

    private final NavigableMap<Integer, String> timeline = new ConcurrentSkipListMap<>();
    private volatile String[] limitHeaders = {};

    @Override
    protected void imitate(LocalServer platform) {
        platform.route(INSTANCE, call -> call.reply(200, "{}"));
        platform.route(STREAM, Call::startWebSocket);
        platform.route(PUBLIC, this::page);
    }

    private void page(Call call) {
        String after = call.parameter("min_id");
        var statuses = after == null ? timeline.descendingMap() : timeline.tailMap(Integer.valueOf(after), false);
        var page = new ArrayList<>(statuses.values().stream()
                .limit(Math.min(40, Integer.parseInt(call.parameter("limit"))))
                .toList());
        Collections.reverse(page);
        call.reply(200, page.toString(), limitHeaders);
    }

    @Override
    protected String streamPath() {
        return STREAM;
    }

    @Override
    protected SourceSettings settings(boolean tls, Duration silence) {
        return new SourceSettings.Mastodon(
                server.address(tls ? "https" : "http", ""), Harness.TOKEN, false, List.of(), silence);
    }

    @Override
    protected String post(int number, String text, Instant time) {
        return frame("update", status(number, text, time));
    }

    @Override
    protected String textField() {
        return "content";
    }

    private static String status(long id, String text, Instant time) {
        return """
                {"id":"%d","uri":"https://social.example/%1$d","created_at":"%s","visibility":"public",\
                "account":{"uri":"https://social.example/users/ada"},"content":"<p>%s</p>"}""".formatted(id, time, text);
    }

    private static String frame(String event, String payload) {
        return Json.text(Map.of("stream", List.of("public"), "event", event, "payload", payload));
    }

    private void missPosts(int count) {
        IntStream.range(950, 950 + count).forEach(id -> timeline.put(id, status(id, "missed", feed.now())));
    }

    private void keepPinging(Call stream) {
        LocalServer.inBackground(() -> Harness.until(() -> {
            stream.keepAlive();
            return false;
        }));
    }

    @Test
    void aFirstStartFillsWhatTheTimelineHoldsIfItsIdsTellTheTime() {
        Instant written = feed.now().minusSeconds(3600);
        long id = written.toEpochMilli() << 16;
        server.route(PUBLIC, call -> {
            String after = call.parameter("min_id");
            call.reply(
                    200,
                    after == null || Long.parseLong(after) < id ? "[" + status(id, "earlier", written) + "]" : "[]");
        });
        Connector connector = feed.connectorOf(settings(false, PATIENT));
        connector.reachBack(Duration.ofHours(2));

        feed.start(connector);

        Harness.until(() -> !feed.coverage().isEmpty());
        assertThat(feed.texts()).containsExactly("earlier");
        assertThat(feed.coverage()).containsExactly(Harness.seconds(-7200, 0));
    }

    @Test
    void aFirstStartClaimsNoPastWhereIdsDoNotTellTheTime() {
        timeline.put(900, status(900, "before the first run", feed.now()));
        Connector connector = feed.connectorOf(settings(false, PATIENT));
        connector.reachBack(Duration.ofHours(2));

        feed.start(connector);
        coverSeconds(connected(1), 10);

        assertThat(feed.texts()).doesNotContain("before the first run");
        assertThat(feed.coverage()).containsExactly(Harness.seconds(0, 10));
    }

    @Test
    void aRestartWalksForwardThroughAllThatWasMissed() throws InterruptedException {
        timeline.put(900, status(900, "before the first run", feed.now()));
        feed.start(settings(false, PATIENT));
        coverSeconds(connected(1), 10);
        feed.stop();
        missPosts(100);
        feed.pass(600);

        feed.start(settings(false, PATIENT));
        feed.untilCovered(() -> {});
        assertThat(feed.texts()).filteredOn("missed"::equals).hasSize(100);
        assertThat(feed.texts()).doesNotContain("before the first run");
        assertThat(feed.coverage()).containsExactly(Harness.seconds(0, 610));
    }

    @Test
    void aFillWaitsForTheRateLimitWhileTheStreamIsRead() {
        feed.start(settings(false, PATIENT));
        Call first = connected(1);
        missPosts(100);
        limitHeaders = new String[] {
            "X-RateLimit-Remaining: 0", "X-RateLimit-Reset: " + feed.pass(100).plusSeconds(60)
        };
        first.drop();
        Harness.until(() -> feed.texts().contains("missed"));
        coverSeconds(connected(2), 10);
        assertThat(feed.texts()).filteredOn("missed"::equals).hasSize(40);
        assertThat(feed.coverage()).containsExactly(Harness.seconds(100, 110));

        limitHeaders = new String[0];
        feed.pass(51);
        Harness.until(() -> feed.coverage().equals(List.of(Harness.seconds(0, 110))));
        assertThat(feed.texts()).filteredOn("missed"::equals).hasSize(100);
    }

    @Test
    void aGapOfDaysStaysAGap() {
        feed.start(settings(false, PATIENT));
        Call first = connected(1);
        missPosts(3);
        feed.pass(200_000);
        first.drop();
        coverSeconds(connected(2), 10);
        assertThat(feed.coverage()).containsExactly(Harness.seconds(200_000, 200_010));
    }

    @Test
    void quietHashtagsAreCoveredAsZero() throws IOException {
        server.route("/api/v1/timelines/tag/flood", this::page);
        server.route("/api/v1/timelines/tag/cru%C3%A9", this::page);
        feed.start(new SourceSettings.Mastodon(
                server.address("http", "/"), Harness.TOKEN, true, List.of("#flood", "crué"), HASTY));
        Call stream = server.stream(1);
        assertThat(stream.header("Authorization")).isEqualTo("Bearer hush-token");
        assertThat(stream.receive()).contains("\"hashtag:local\"", "\"flood\"");
        assertThat(stream.receive()).contains("\"crué\"");
        keepPinging(stream);
        Harness.until(() -> feed.cursor != null);
        feed.pass(600);
        feed.untilCovered(() -> {});
        assertThat(feed.coverage()).containsExactly(Harness.seconds(0, 600));
        assertThat(feed.failures).isEmpty();
    }

    @Test
    void aStreamThatPingsButMissesPostsIsReplaced() {
        feed.start(settings(false, HASTY));
        keepPinging(connected(1));
        missPosts(2);
        feed.untilFailure("timeline has new ones");
        assertThat(feed.texts()).filteredOn("missed"::equals).hasSize(2);
        server.stream(2);
    }

    @Test
    void editsAndDeletionsReachTheirPost() {
        feed.start(settings(false, PATIENT));
        Call stream = connected(1);
        stream.send(frame(
                "status.update",
                status(1, "edited", feed.now()).replace("{\"id\"", "{\"edited_at\":\"2026-09-21T12:05:00Z\",\"id\"")));
        stream.send(frame("delete", "1"));
        Harness.until(() -> feed.items.size() == 3);
        Item.RawPost post = feed.posts().get(0);
        assertThat(feed.posts().get(1).identity()).isEqualTo(post.identity());
        assertThat(feed.posts().get(1).version()).isGreaterThan(post.version());
        assertThat(feed.items).last().isEqualTo(new Item.RawOwnerDeletion(post.alias()));
    }

    @Test
    void aLoginThatMayNotReadIsNamed() {
        server.route(PUBLIC, call -> call.reply(403, "{}"));
        assertThatThrownBy(feed.connectorOf(settings(false, PATIENT))::check)
                .hasMessageContainingAll(PUBLIC, "read:statuses");
        feed.start(settings(false, PATIENT));
        feed.untilFailure(PUBLIC, "403", "read:statuses");
    }

    @Test
    void aRefusedSubscriptionIsNamed() {
        feed.start(settings(false, PATIENT));
        server.stream(1).send("{\"error\":\"Access token does not have the required scopes\",\"status\":401}");
        feed.untilFailure("refused the stream", "read:statuses");
    }

    @Test
    void aDisabledFeedIsNamedRatherThanCountedAsZero() {
        server.route(INSTANCE, call -> call.reply(200, """
                {"configuration":{"timelines_access":{"live_feeds":{"local":"public","remote":"disabled"}}}}"""));
        feed.start(settings(false, PATIENT));
        feed.untilFailure("disabled its live feed of remote posts");
    }

    @Test
    void streamsFromTheAddressThatTheServerNames() throws IOException {
        try (var streaming = new LocalServer()) {
            streaming.route(STREAM, Call::startWebSocket);
            server.route(
                    INSTANCE,
                    call -> call.reply(
                            200,
                            "{\"configuration\":{\"urls\":{\"streaming\":\"" + streaming.address("ws", "") + "\"}}}"));
            feed.start(settings(false, PATIENT));
            assertThat(streaming.stream(1).receive()).contains("\"public\"");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "wss://other.example",
                "wss://notsocial.example",
                "wss://social.example@other.example",
                "ws://social.example",
                "ftp://social.example",
                "::"
            })
    void theTokenFollowsNoAddressOutsideTheServersDomain(String advertised) throws SourceFault {
        URI home = URI.create("https://social.example");
        assertThat(Server.streamingAddress(home, "wss://streaming.social.example"))
                .hasHost("streaming.social.example");
        assertThatThrownBy(() -> Server.streamingAddress(home, advertised)).isInstanceOf(SourceFault.class);
    }
}
