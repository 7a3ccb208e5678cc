package org.tidewatch.ingest.bluesky;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdDictTrainer;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.settings.SourceSettings;
import org.tidewatch.ingest.connect.Call;
import org.tidewatch.ingest.connect.Harness;
import org.tidewatch.ingest.connect.LocalServer;
import org.tidewatch.ingest.connect.Message;
import org.tidewatch.ingest.connect.StreamContract;
import org.tidewatch.ingest.live.Connector;

class BlueskyConnectorTest extends StreamContract {
    private static final String V2 = "/xrpc/network.bsky.jetstream.subscribeEvents";
    private static final String V1 = "/subscribe";
    private static final String DICTIONARY = "/xrpc/network.bsky.jetstream.getZstdDictionary";

    @Override
    protected void imitate(LocalServer platform) {
        platform.route(V2, call -> {
            if (call.parameter("wantedCollections") == null) {
                call.startWebSocket();
            } else {
                call.reply(400, "{\"error\":\"InvalidRequest\"}");
            }
        });
        platform.route(V1, Call::startWebSocket);
    }

    @Override
    protected String streamPath() {
        return V2;
    }

    @Override
    protected SourceSettings settings(boolean tls, Duration silence) {
        return bluesky(List.of(server.address(tls ? "wss" : "ws", V2)), true, silence);
    }

    @Override
    protected String post(int number, String text, Instant time) {
        return """
                {"$type":"message","payload":{"$type":"network.bsky.jetstream.subscribeEvents#commit","seq":%d,\
                "did":"did:plc:ada","time":"%s","rev":"3mmoojp7vgo2g","operation":"create",\
                "collection":"app.bsky.feed.post","rkey":"k%1$d","record":{"text":"%s","createdAt":"%2$s"}}}""".formatted(number, time, text);
    }

    @Override
    protected String textField() {
        return "text";
    }

    private SourceSettings bluesky(List<URI> hosts, boolean compress, Duration silence) {
        return new SourceSettings.Bluesky(hosts, server.address("http", ""), compress, silence);
    }

    private static String micros(long secondsAfterStart) {
        return Long.toString((Harness.START + secondsAfterStart * 1000) * 1000);
    }

    private byte[] dictionary(int id) {
        var trainer = new ZstdDictTrainer(1 << 20, 2048);
        IntStream.range(0, 300)
                .forEach(i ->
                        trainer.addSample(post(i, "sample " + i, feed.now()).getBytes(UTF_8)));
        byte[] dictionary = trainer.trainSamples();
        ByteBuffer.wrap(dictionary).order(ByteOrder.LITTLE_ENDIAN).putInt(4, id);
        return dictionary;
    }

    @Test
    void aFirstStartAsksForWhatTheHostKeepsAndCoversWhatItSends() {
        Connector connector = feed.connectorOf(settings(false, PATIENT));
        connector.reachBack(Duration.ofDays(5));

        feed.start(connector);
        Call stream = server.stream(1);
        for (int second : new int[] {-600, -590}) {
            stream.send(post(1000 + second, "earlier", feed.now().plusSeconds(second)));
        }

        assertThat(stream.parameter("cursor")).isEqualTo(micros(-36 * 3600 - 60));
        Harness.until(() -> !feed.coverage().isEmpty());
        assertThat(feed.coverage()).containsExactly(Harness.seconds(-600, -590));
    }

    @Test
    void aRestartReplaysWhatWasMissed() throws InterruptedException {
        feed.start(settings(false, PATIENT));
        coverSeconds(connected(1), 10);
        Harness.until(() -> feed.cursor.contains(Long.toString(Harness.START + 10_000)));
        feed.stop();
        feed.pass(290);

        feed.start(settings(false, PATIENT));
        Call stream = server.stream(2);
        assertThat(Long.parseLong(stream.parameter("cursor")))
                .as("the number of a post")
                .isBetween(2L, 100_000L);
        assertThat(stream.parameters("collections"))
                .containsExactly("app.bsky.feed.post", "app.bsky.feed.repost", "app.bsky.actor.profile");
        for (int second : new int[] {10, 100, 90, 200, 300}) {
            stream.send(
                    post(second, "replayed", Instant.ofEpochMilli(Harness.START).plusSeconds(second)));
        }
        feed.untilCovered(() -> {});
        assertThat(feed.coverage()).containsExactly(Harness.seconds(0, 300));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCursorMovedForwardLeavesAGap(boolean announced) {
        feed.start(settings(false, PATIENT));
        Call first = connected(1);
        coverSeconds(first, 10);
        feed.pass(20);
        first.drop();
        if (announced) {
            server.stream(2).send("""
                    {"$type":"message","payload":{"$type":"network.bsky.jetstream.subscribeEvents#info","name":"OutdatedCursor"}}""");
        }
        publish(server.stream(2), "not the post with that number");
        assertThat(server.stream(3).parameter("cursor")).isEqualTo(micros(10 - 60));
        coverSeconds(connected(3), 10);

        assertThat(feed.coverage()).containsExactly(Harness.seconds(0, 10), Harness.seconds(30, 40));
        assertThat(feed.rejects).isEmpty();
    }

    @Test
    void failsOverByTimeToAHostOfTheOtherProtocol() {
        feed.start(bluesky(List.of(server.address("ws", V2), server.address("ws", V1)), true, PATIENT));
        Call first = connected(1);
        coverSeconds(first, 10);
        first.send("{\"$type\":\"error\",\"error\":\"ConsumerTooSlow\"}");

        Call second = server.stream(2);
        assertThat(second.path()).isEqualTo(V1);
        assertThat(second.parameter("cursor")).isEqualTo(micros(10 - 60));
        assertThat(second.parameters("wantedCollections")).hasSize(3);
        assertThat(second.parameter("compress")).isNull();

        second.send("{\"$type\":\"error\",\"error\":\"ConsumerTooSlow\"}");
        feed.untilFailure("ConsumerTooSlow");
    }

    @Test
    void aNumberThatIsTooOldGivesWayToATimeAndNothingBeforeThatIsRepeated() {
        feed.start(settings(false, PATIENT));
        Call first = connected(1);
        server.route(V2, call -> {
            if (call.parameter("cursor").equals("1")) {
                call.reply(400, "{\"error\":\"CursorTooOld\"}");
            } else {
                call.startWebSocket();
            }
        });
        first.drop();

        Call second = server.stream(2);
        second.send(post(7, "from the start of the segment", feed.now().minusSeconds(3000)));
        second.send(post(8, "within the overlap", feed.now().minusSeconds(30)));
        untilRead(second);

        assertThat(second.parameter("cursor")).isEqualTo(micros(-60));
        assertThat(feed.texts()).contains("within the overlap").doesNotContain("from the start of the segment");
        assertThat(feed.failures).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1,10", "8,600"})
    void aHostsLagIsNotCoveredAndIsReadAgainFromTheNextHost(int everyNth, int reached) {
        feed.start(bluesky(List.of(server.address("ws", V2), server.address("ws", V1)), false, Duration.ofHours(1)));
        Call first = connected(1);
        // All posts are 590 seconds old when the host lags. One in eight is an import.
        for (int number = 10; number < 210; number++) {
            Instant seen = number < 150 ? feed.now() : Instant.ofEpochMilli(Harness.START + 600_000);
            Instant written = number % everyNth == 0 ? seen.minusSeconds(590) : seen;
            if (number == 150) {
                Harness.until(() -> feed.posts().size() == 141);
                feed.pass(600);
            }
            first.send(post(number, "slow", seen).replace("createdAt\":\"" + seen, "createdAt\":\"" + written));
        }
        first.send("{\"$type\":\"error\",\"error\":\"ConsumerTooSlow\"}");

        assertThat(server.stream(2).parameter("cursor")).isEqualTo(micros(reached - 60));
        assertThat(feed.coverage()).containsExactly(Harness.seconds(0, reached));
    }

    @Test
    void aRoutineDropKeepsToThePreferredHost() {
        feed.start(bluesky(List.of(server.address("ws", V2), server.address("ws", V1)), false, PATIENT));
        Call first = connected(1);
        feed.pass(3600);
        first.drop();
        assertThat(server.stream(2).path()).isEqualTo(V2);
    }

    @Test
    void otherRecordsDoNotHideThatPostsHaveStopped() {
        feed.start(settings(false, HASTY));
        Call stream = connected(1);
        feed.pass(3);
        LocalServer.inBackground(() -> Harness.until(() -> {
            stream.keepAlive();
            stream.send(post(1, "", feed.now()).replace("feed.post", "feed.like"));
            return feed.failing;
        }));
        feed.untilFailure("no post");
        assertThat(server.stream(2).parameter("cursor")).isEqualTo("1");
        assertThat(feed.coverage()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({V2 + ",77,zstdDictionary,77", V1 + ",1612007021,compress,true"})
    void decompressesWithTheHostsDictionary(String path, int id, String parameter, String value) {
        byte[] dictionary = dictionary(id);
        server.route(DICTIONARY, call -> call.reply(200, dictionary));
        feed.start(bluesky(List.of(server.address("ws", path)), true, PATIENT));
        Call stream = server.stream(1);
        assertThat(stream.parameter(parameter)).isEqualTo(value);
        stream.sendBinary("not zstd".getBytes(UTF_8));
        stream.sendBinary(Zstd.compressUsingDict(new byte[Message.MAX_BYTES + 1], dictionary, 3));
        stream.sendBinary(Zstd.compressUsingDict(post(1, "packed", feed.now()).getBytes(UTF_8), dictionary, 3));
        Harness.until(() -> feed.texts().contains("packed"));
        assertThat(feed.rejects).hasSize(2);
    }

    @Test
    void aRetiredDictionaryMeansReadingUncompressed() {
        byte[] dictionary = dictionary(77);
        server.route(DICTIONARY, call -> call.reply(200, dictionary));
        server.route(V2, call -> {
            if (call.parameter("zstdDictionary") == null) {
                call.startWebSocket();
            } else {
                call.reply(400, "{\"error\":\"UnknownZstdDictionary\"}");
            }
        });
        feed.start(settings(false, PATIENT));
        connected(1);
        assertThat(server.calls(V2)).hasSize(2);
        assertThat(feed.failures).isEmpty();
    }

    @Test
    void waitsLongerAfterEachRefusalAndAsLongAsAsked() {
        server.route(
                V2,
                call -> call.reply(503, "", "Retry-After: " + (server.calls(V2).size() == 4 ? 200 : 0)));
        feed.start(settings(false, PATIENT));
        Harness.until(() -> feed.pauses.size() >= 8);
        assertThat(List.copyOf(feed.pauses).subList(0, 3)).isSorted().doesNotHaveDuplicates();
        assertThat(feed.pauses.get(3)).hasSeconds(200);
        assertThat(feed.pauses.get(7)).isBetween(Duration.ofSeconds(45), Duration.ofSeconds(60));
    }
}
