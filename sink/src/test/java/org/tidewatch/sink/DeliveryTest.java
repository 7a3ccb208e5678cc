package org.tidewatch.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.Json;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.collect.CollectionAlarm;
import org.tidewatch.core.collect.CollectionReport;
import org.tidewatch.core.delivery.Address;
import org.tidewatch.core.delivery.Recipient;
import org.tidewatch.core.delivery.Timing;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.settings.Secret;
import org.tidewatch.sink.delivery.Channel;
import org.tidewatch.sink.delivery.Courier;
import org.tidewatch.sink.intake.Batch;
import org.tidewatch.sink.live.Outbox;

class DeliveryTest extends StoreFixture {
    private static final byte[] KEY = "thirty-two bytes of signing key!".getBytes(UTF_8);
    private static final CollectionAlarm SILENT = new CollectionAlarm(CollectionAlarm.Kind.SOURCE, "bluesky", "silent");

    private record Request(Headers headers, String body) {
        JsonNode json() {
            return Json.read(body.getBytes(UTF_8), JsonNode.class);
        }
    }

    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private volatile int status = 200;
    private volatile Map<String, String> replyHeaders = Map.of();
    private HttpServer server;
    private Secret url;
    private Address webhook;

    @BeforeEach
    void listen() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            requests.add(new Request(
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            replyHeaders.forEach(exchange.getResponseHeaders()::add);
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        });
        server.start();
        url = new Secret("http://127.0.0.1:" + server.getAddress().getPort() + "/hunter2?sig=hunter2");
        webhook = new Address.Webhook(
                url, new Secret("whsec_" + Base64.getEncoder().encodeToString(KEY)));
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void aWebhookIsSignedAndARetryKeepsItsIdAndItsPlace() throws Exception {
        Courier courier = register(webhook);
        raise();
        judge(CAPITOL, "2021-01-06");
        status = 503;
        assertThat(courier.attend()).isTrue();
        assertThat(courier.attend()).isFalse();
        status = 204;
        drain(courier);

        assertThat(requests)
                .extracting(request -> request.json().path("type").asText())
                .containsExactly("episode.opened", "episode.opened", "episode.withdrawn");
        assertThat(requests.stream()
                        .map(request -> request.headers().getFirst("webhook-id"))
                        .distinct())
                .hasSize(2);
        for (Request request : requests) {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(KEY, "HmacSHA256"));
            Headers headers = request.headers();
            String signed =
                    headers.getFirst("webhook-id") + "." + headers.getFirst("webhook-timestamp") + "." + request.body();
            assertThat(headers.getFirst("webhook-signature"))
                    .isEqualTo("v1," + Base64.getEncoder().encodeToString(mac.doFinal(signed.getBytes(UTF_8))));
        }
        JsonNode data = requests.get(0).json().path("data");
        assertThat(data.path("title").asText())
                .isEqualTo("[Drill] Medium severity. Unusual rise in the topic “Capitol”");
        assertThat(data.at("/peaks/0/observed").asLong()).isEqualTo(40);
        assertThat(data.path("url").asText())
                .startsWith("https://watch.example.org/")
                .contains(data.path("episode").asText());
        assertThat(states()).containsExactly("DELIVERED", "DELIVERED");
    }

    @Test
    void aMessageAboutGeneratedPostsSaysSo() throws Exception {
        store.dataSets().delete(ID);
        store.dataSets().create(REPLAY.asSynthetic(), PLAN);
        Courier courier = register(webhook);
        raise();
        drain(courier);

        JsonNode data = requests.get(0).json().path("data");
        assertThat(data.path("synthetic").asBoolean()).isTrue();
        assertThat(data.path("text").asText()).startsWith("Synthetic data");
    }

    @Test
    void everyChannelGivesTheBaseOfAnAlert() throws Exception {
        SignalRow row = row(CAPITOL, "2021-01-06", 1, Stage.CLOSED, 370);
        put(row.tally(), "emotion", new Amount(300, 150, 0, 0));
        put(row.tally(), "emotion.fear", new Amount(45, 40, 0, 0));
        write(row);
        var addresses = Map.of("hook", webhook, "slack", new Address.Slack(url), "teams", new Address.Teams(url));
        var recipients = new ArrayList<Recipient>();
        addresses.forEach((name, to) ->
                recipients.add(new Recipient(name, to, Recipient.KINDS, List.of(), List.of(), List.of())));
        store.outbox().register(ID, recipients);
        judge(CAPITOL, "2021-01-06", alert("emotion.fear", "2021-01-06", 40), alert("posts", "2021-01-06", 185));
        for (String name : List.of("hook", "slack", "teams")) {
            drain(new Courier(store.outbox(), ID, name, Channel.to(addresses.get(name), null)));
        }

        assertThat(requests)
                .hasSize(3)
                .allSatisfy(request -> assertThat(request.body())
                        .contains("Base: 45 of 300 scored posts; 70 posts unscored.")
                        .contains("Base: 370 of all 1,000 posts; 300 of 370 scored."));
        assertThat(requests.get(0).json().at("/data/peaks").findValues("base"))
                .map(JsonNode::toString)
                .contains("{\"count\":45,\"total\":300,\"posts\":370,\"unscored\":70}");
    }

    @Test
    void everyChannelCarriesADrillsOneDigest() throws Exception {
        write(row(CAPITOL, "2021-01-06", 1, Stage.CLOSED, 370));
        var addresses = Map.of("hook", webhook, "slack", new Address.Slack(url), "teams", new Address.Teams(url));
        var timing = new Timing("08:00", List.of("none"), true);
        var recipients = new ArrayList<Recipient>();
        addresses.forEach((name, to) ->
                recipients.add(new Recipient(name, to, Recipient.KINDS, List.of(), List.of(), List.of(), timing)));
        store.outbox().register(ID, recipients);
        raise();
        store.digests().queueForReplay(ID);
        store.digests().queueForReplay(ID);
        for (String name : List.of("hook", "slack", "teams")) {
            drain(new Courier(store.outbox(), ID, name, Channel.to(addresses.get(name), null)));
        }

        assertThat(requests)
                .hasSize(3)
                .allSatisfy(request ->
                        assertThat(request.body()).contains("[Drill] Daily digest, 2021-01-06: 1 alert", "40 authors"));
        assertThat(requests.get(0).json().path("type").asText()).isEqualTo("digest");
        assertThat(requests.get(0).json().at("/data/episodes/0/severity").asText())
                .isEqualTo("medium");
    }

    @Test
    void aWebhookThatDidNotAskGetsOnlyTheTypesOfTheFirstRelease() throws SQLException {
        var timing = new Timing(null, List.of("all"), false);
        store.outbox()
                .register(
                        ID,
                        Stream.of(Recipient.GENERAL, "AT-7")
                                .map(place -> new Recipient(
                                        place, webhook, Recipient.KINDS, List.of(), List.of(), List.of(place), timing))
                                .toList());

        raise();
        raiseFrom("AT-7", 40);
        raiseFrom("AT-7", 400);

        assertThat(column("select recipient || ' ' || type from outbox order by ordinal"))
                .containsExactly("general episode.opened", "AT-7 episode.opened");
    }

    @Test
    void anAlertThatIsAheadOfItsCountsIsToldWithNoBase() throws Exception {
        write(row(CAPITOL, "2021-01-06", 1, Stage.OPEN, 20));
        Courier courier = register(webhook);
        raise();
        drain(courier);

        assertThat(requests.get(0).body()).contains("40 authors").doesNotContainIgnoringCase("base");
    }

    @Test
    void messagesAreRoutedByKindTopicAndSignalAndQueuedOnce() throws SQLException {
        raise("2020-06-01");
        assertThat(states()).as("with no recipients, as in a replay").isEmpty();
        List<String> any = List.of();
        store.outbox()
                .register(
                        ID,
                        List.of(
                                new Recipient("capitol", webhook, Recipient.KINDS, List.of("Capitol"), any, List.of()),
                                new Recipient("other-topic", webhook, Recipient.KINDS, List.of("all"), any, List.of()),
                                new Recipient(
                                        "sadness",
                                        webhook,
                                        Recipient.KINDS,
                                        any,
                                        List.of("emotion.sadness"),
                                        List.of()),
                                new Recipient(
                                        "operator", webhook, List.of(Recipient.COLLECTION), any, any, List.of())));

        raise();
        raise();
        judge(
                CAPITOL,
                "2021-01-06",
                alert("emotion.fear", "2021-01-06", 40),
                alert("emotion.sadness", "2021-01-06", 30));

        assertThat(column("select recipient || ' ' || type from outbox"))
                .containsExactlyInAnyOrder(
                        "capitol episode.opened", "capitol episode.widened", "sadness episode.widened");
    }

    @Test
    void thoseWhoFollowAPlaceHearOfAnEpisodeOnceItShowsThere() throws SQLException {
        List<String> any = List.of();
        store.outbox()
                .register(
                        ID,
                        Stream.of("", "AT", "AT-7", "AT-9", "IT")
                                .map(code -> new Recipient(
                                        "in " + code,
                                        webhook,
                                        Recipient.KINDS,
                                        any,
                                        any,
                                        code.isEmpty() ? any : List.of(code)))
                                .toList());

        raise();
        raiseFrom("AT-7", 40);
        raiseFrom("IT", 21);

        assertThat(column("select recipient || ' ' || type from outbox"))
                .containsExactlyInAnyOrder(
                        "in  episode.opened",
                        "in  episode.located",
                        "in AT episode.located",
                        "in AT-7 episode.located",
                        "in IT episode.spread");
        assertThat(column("select json from outbox where recipient = 'in AT-7'").get(0))
                .contains(
                        "The rise in the topic “Capitol” is in posts from Tyrol (Austria)",
                        "Emotion: fear in posts from Tyrol (Austria) on 2021-01-06: 40 authors");
    }

    @Test
    void thoseWhoFollowNoPlaceHearOfALocalEpisodeOnceItIsGeneral() throws SQLException {
        List<String> any = List.of();
        store.outbox()
                .register(
                        ID,
                        List.of(new Recipient("team", webhook, Recipient.KINDS, any, any, List.of(Recipient.GENERAL))));

        raiseFrom("AT-7", 40);
        assertThat(column("select type from outbox")).isEmpty();

        raise();
        assertThat(column("select type from outbox")).containsExactly("episode.spread");
    }

    private void raiseFrom(String code, long observed) {
        var series = new SeriesKey(CAPITOL.id(), Slice.ALL.with(Dimension.ORIGIN, code));
        store.write(
                ID,
                new Batch(
                        List.of(),
                        verdict(series, day("2021-01-06"), alert("emotion.fear", "2021-01-06", observed)),
                        Map.of()));
    }

    @Test
    void aBatchThatFailsLeavesNeitherEpisodeNorMessage() throws SQLException {
        register(webhook);
        var alerts = verdict(whole(CAPITOL), day("2021-01-06"), alert("emotion.fear", "2021-01-06", 40));

        assertThatThrownBy(() -> store.write(ID, new Batch(List.of(), alerts, Map.of("no\0topic", 1L))))
                .isInstanceOf(TidewatchException.class);

        assertThat(column("select id from episode union all select message from outbox"))
                .isEmpty();
    }

    @Test
    void retryAfterIsObeyedInSecondsAndAsADateAndARedirectIsNotFollowed() throws Exception {
        Courier courier = register(webhook);
        raise();
        status = 429;
        String date = DateTimeFormatter.RFC_1123_DATE_TIME.format(
                ZonedDateTime.now(ZoneOffset.UTC).plusHours(2));
        for (String header : List.of("7200", date)) {
            replyHeaders = Map.of("Retry-After", header);
            attempt(courier);
            assertThat(column("select busy_until > now() + interval '90 minutes' from recipient"))
                    .containsExactly("t");
        }
        status = 307;
        replyHeaders = Map.of("Location", url.value());
        attempt(courier);

        assertThat(requests).hasSize(3);
        assertThat(store.deliveries().trouble(ID))
                .contains(
                        "Messages are not reaching 'team': 127.0.0.1 answered with HTTP 307 (a redirect, which is not followed).");
    }

    @Test
    void goneStopsEverythingUntilARetryOrANewAddress() throws Exception {
        Courier courier = register(webhook);
        raise();
        status = 410;
        drain(courier);
        raise("2021-03-01");
        register(webhook);
        drain(courier);
        assertThat(requests).hasSize(1);
        assertThat(states()).containsExactly("FAILED", "FAILED");

        assertThat(store.outbox().retry(ID, "team")).contains(2);
        drain(courier);
        assertThat(requests).hasSize(2);
        status = 200;
        Courier moved = register(new Address.Slack(url));
        raise("2021-05-01");
        drain(moved);
        assertThat(states()).containsExactly("FAILED", "FAILED", "DELIVERED");
        assertThat(store.deliveries().trouble(ID)).isEmpty();
    }

    @Test
    void aMessageIsGivenUpWhenAlwaysRefusedOrThreeDaysOldAndNoSecretIsStored() throws Exception {
        Courier courier = register(webhook);
        raise();
        status = 400;
        drain(courier);
        assertThat(requests).hasSize(5);

        server.stop(0);
        raise("2021-03-01");
        attempt(courier);
        assertThat(states()).containsExactly("FAILED", "PENDING");
        column("update outbox set queued = queued - interval '73 hours' returning 1");
        attempt(courier);
        assertThat(states()).containsExactly("FAILED", "FAILED");
        assertThat(column("select o::text from outbox o union all select r::text from recipient r"))
                .noneMatch(row -> row.contains("hunter2") || row.contains("whsec_"));

        column("update outbox set queued = queued - interval '30 days' returning 1");
        store.outbox().expire();
        assertThat(states()).isEmpty();
    }

    @Test
    void manyCouriersSendEachMessageOnceAndADeadOnesMessageIsTakenOver() throws Exception {
        Courier courier = register(webhook);
        raise();
        raise("2021-03-01");
        Outbox.Claim abandoned = store.outbox().claim(ID, "team").orElseThrow();
        assertThat(courier.attend()).isFalse();

        var threads = Executors.newFixedThreadPool(4);
        for (int round = 0; round < 3; round++) {
            endRest();
            for (var done : threads.invokeAll(Collections.<Callable<Boolean>>nCopies(4, courier::attend))) {
                done.get();
            }
        }
        threads.shutdown();
        store.outbox().finish(abandoned, Outbox.State.PENDING, "late", Duration.ZERO);

        assertThat(requests).hasSize(2);
        assertThat(states()).containsExactly("DELIVERED", "DELIVERED");
    }

    @Test
    void aTopicsNameStaysTextInSlackAndTeams() throws Exception {
        var plan = new Plan(Map.of("<!channel> [x](https://example.org)\r\n" + "🌊".repeat(99), "a"), PLAN.zone(), "m");
        store.dataSets().adopt(ID, plan);
        Courier slack = register(new Address.Slack(url));
        judge(plan.versions().get(1), "2021-01-06", alert("posts", "2021-01-06", 40));
        drain(slack);
        Courier teams = register(new Address.Teams(url));
        judge(plan.versions().get(1), "2021-01-06");
        drain(teams);

        JsonNode header = requests.get(0).json().at("/blocks/0/text");
        assertThat(requests.get(0).body()).doesNotContain("<!").contains("&lt;!channel&gt;");
        assertThat(header.path("type").asText()).isEqualTo("plain_text");
        assertThat(header.path("text").asText())
                .doesNotContain("\n")
                .hasSizeLessThanOrEqualTo(150)
                .endsWith("🌊…");
        JsonNode card = requests.get(1).json().at("/attachments/0/content");
        assertThat(card.path("body").findValuesAsText("type")).containsOnly("RichTextBlock", "TextRun");
        assertThat(card.at("/body/0/inlines/0/text").asText()).contains("[x](https://example.org)");
        assertThat(card.at("/actions/0/url").asText()).startsWith("https://watch.example.org/");
    }

    @Test
    void aFlappingAlarmIsToldOnceABriefOneNeverAndBothExpire() throws Exception {
        Courier courier = register(webhook);
        var timeline = new ArrayList<>(List.of("+", "", "", "", "", ""));
        timeline.addAll(List.of("+", "+", "+", "+", "", "+", "", "+", "+", "+", "+", "", "", "", ""));
        long clock = day("2021-01-06");
        for (String beat : timeline) {
            clock += 25_000;
            report(clock, beat.isEmpty() ? List.of() : List.of(SILENT));
        }
        drain(courier);

        assertThat(requests)
                .extracting(request -> request.json().at("/data/title").asText())
                .containsExactly(
                        "[Drill] Collection alarm: Not collecting (bluesky)",
                        "[Drill] Collection alarm is over: Not collecting (bluesky)");
        assertThat(requests.get(1).json().at("/data/closed").asText()).isEqualTo("2021-01-06T05:07:30Z");
        assertThat(store.collection().alarmsOf(ID, 9)).hasSize(4);
        report(day("2021-02-06"), List.of());
        assertThat(store.collection().alarmsOf(ID, 9)).isEmpty();
    }

    private void report(long clock, List<CollectionAlarm> alarms) {
        store.collection().save(ID, new CollectionReport(clock, Map.of(), Map.of(), Map.of(), List.of(), alarms));
    }

    private Courier register(Address address) {
        store.outbox()
                .register(
                        ID, List.of(new Recipient("team", address, Recipient.KINDS, List.of(), List.of(), List.of())));
        return new Courier(store.outbox(), ID, "team", Channel.to(address, URI.create("https://watch.example.org")));
    }

    private void raise() {
        raise("2021-01-06");
    }

    private void raise(String date) {
        judge(CAPITOL, date, alert("emotion.fear", date, 40));
    }

    private static void drain(Courier courier) throws Exception {
        while (attempt(courier)) {
            assertThat(column("select attempts from outbox where attempts > 9")).isEmpty();
        }
    }

    private static boolean attempt(Courier courier) throws Exception {
        endRest();
        return courier.attend();
    }

    private static void endRest() throws SQLException {
        column("update recipient set busy_until = '-infinity' returning 1");
    }

    private static List<String> states() throws SQLException {
        return column("select state from outbox order by ordinal");
    }
}
