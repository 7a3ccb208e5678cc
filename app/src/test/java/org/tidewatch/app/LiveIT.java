package org.tidewatch.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.tidewatch.app.LiveRig.DAY;
import static org.tidewatch.app.LiveRig.HOUR;
import static org.tidewatch.app.LiveRig.ID;

import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.Json;
import org.tidewatch.core.collect.CollectionAlarm;
import org.tidewatch.core.count.Schedule;
import org.tidewatch.core.delivery.Address;
import org.tidewatch.core.delivery.DeliverySettings;
import org.tidewatch.core.delivery.Recipient;
import org.tidewatch.core.detect.SpikeDetector;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.post.Exposure;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.Outcome;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.settings.Secret;
import org.tidewatch.core.settings.SourceSettings;
import org.tidewatch.core.signal.Category;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.core.topic.WordRules;
import org.tidewatch.core.validation.SignalReport;
import org.tidewatch.ingest.HeldPosts;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Pseudonyms;
import org.tidewatch.ingest.Ties;
import org.tidewatch.ingest.archive.Archive;
import org.tidewatch.ingest.archive.ReadOptions;
import org.tidewatch.ingest.connect.Connectors;
import org.tidewatch.runtime.embedded.StateFolder;
import org.tidewatch.runtime.embedded.StoreOnly;
import org.tidewatch.runtime.live.Live;
import org.tidewatch.runtime.pipeline.Recipe;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;
import org.tidewatch.scorer.custom.SignalFile;
import org.tidewatch.sink.categories.AddedSignals;
import org.tidewatch.web.WebServer;

/** Collection through the real broker, job, model and store. Each test has a simulated day of its own. */
class LiveIT {
    private static final Map<String, String> TOPICS = Map.of("rain", "rain");

    private static final List<String> MESSAGES = new CopyOnWriteArrayList<>();

    private static HttpServer slack;
    private static LiveRig rig;
    private static Recipe recipe;

    private long today;

    @BeforeAll
    static void start(@TempDir Path state) throws Exception {
        rig = new LiveRig(state);
        var plan = new Plan(
                        TOPICS,
                        "UTC",
                        Scorers.fingerprint(ScorerSettings.defaults()),
                        Map.of("feed", Reach.WHOLE, "own", Reach.FILTERED),
                        List.of())
                .withWordRules(WordRules.PRESENT)
                .findingPlaces(PlaceSettings.NONE)
                .dividingByPlaces();
        recipe = new Recipe(plan, Schedule.DEFAULT, ScorerSettings.defaults(), SpikeDetector.defaults(plan.zone()));
        try (var admin = Admin.create(rig.services.kafka().with(Map.of()))) {
            admin.createTopics(List.of(new NewTopic("theirs", 2, (short) 1)))
                    .all()
                    .get();
        }
        var client = new HashMap<>(Map.of("auto.offset.reset", new Secret("earliest")));
        rig.services.kafka().settings().forEach((key, value) -> client.put(key, new Secret(value)));
        String servers = client.remove("bootstrap.servers").value();
        rig.connectors.put(
                "own",
                Connectors.of(
                        "own",
                        new SourceSettings.Kafka(
                                servers, "theirs", client, Reach.FILTERED, Duration.ofHours(1), null)));
        slack = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        rig.delivery = new DeliverySettings(List.of(recipient("team", 200), recipient("former", 410)), null);
        slack.start();
        rig.start(recipe, true);
    }

    private static Recipient recipient(String name, int status) {
        slack.createContext("/" + name, exchange -> {
            MESSAGES.add(name + ": " + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(status, -1);
            exchange.close();
        });
        var url = new Secret("http://127.0.0.1:" + slack.getAddress().getPort() + "/" + name);
        return new Recipient(name, new Address.Slack(url), Recipient.KINDS, List.of(), List.of(), List.of());
    }

    @AfterAll
    static void stop() throws Exception {
        rig.close();
        slack.stop(0);
    }

    @BeforeEach
    void startADay() {
        today = (rig.clock.get() / DAY + 1) * DAY;
        rig.clock.set(today + HOUR);
        rig.feed.covered(new Span(today, today + HOUR));
    }

    private Amount posts(String topic) {
        return rig.row(topic, Grain.DAY, today).tally().amountOf("posts");
    }

    private static List<String> storedTexts() {
        return rig.store()
                .evidence()
                .latestTexts(ID, recipe.plan().versions().get(0).id(), 100_000);
    }

    private static String inKafka() {
        var held = new StringBuilder();
        HeldPosts.read(
                rig.services.kafka(),
                Live.DATA_SET.postsTopic(),
                input -> held.append(new String(Json.write(input), UTF_8)));
        return held.toString();
    }

    private static List<String> recordedTexts() throws Exception {
        var texts = new ArrayList<String>();
        try (var files = Files.list(rig.folder.resolve("recording").resolve("feed"))) {
            files.filter(file -> file.toString().endsWith(".jsonl.gz"))
                    .forEach(file -> Archive.read(file, ReadOptions.countingIn(ZoneId.of("UTC")), item -> {
                        if (item instanceof Item.RawPost post) {
                            texts.add(post.text());
                        }
                    }));
        }
        return texts;
    }

    private static List<CollectionAlarm> openAlarms() {
        return rig.store().collection().alarmsOf(ID, 100).stream()
                .filter(stored -> stored.closed() == null)
                .map(stored -> stored.alarm())
                .toList();
    }

    private static boolean wasSent(String pattern) {
        return MESSAGES.stream().anyMatch(message -> message.matches(pattern));
    }

    private static long accounted(Outcome outcome) {
        return rig.store().dataSets().find(ID).orElseThrow().accounts().getOrDefault(outcome, 0L);
    }

    @Test
    void zeroPartialAndMissingAreThreeThings() {
        rig.clock.set(today + 4 * HOUR);
        rig.feed.covered(new Span(today + HOUR, today + HOUR + HOUR / 4));
        rig.feed.failing("The socket is open and nothing arrives.");
        rig.settle();
        SignalRow quiet = rig.row("rain", Grain.HOUR, today);
        assertThat(quiet.tally().amountOf("posts").count()).isZero();
        assertThat(quiet.coverage()).isEqualTo(1);
        assertThat(quiet.stage()).isEqualTo(Stage.CLOSED);
        assertThat(rig.row("rain", Grain.HOUR, today + HOUR).coverage()).isEqualTo(0.25);
        assertThat(rig.row("rain", Grain.HOUR, today + 2 * HOUR)).isNull();
        assertThat(openAlarms())
                .contains(new CollectionAlarm(
                        CollectionAlarm.Kind.SOURCE, "feed", "The socket is open and nothing arrives."));
        rig.feed.working();
        await().until(() -> openAlarms().stream().noneMatch(alarm -> alarm.kind() == CollectionAlarm.Kind.SOURCE));
    }

    @Test
    void anAlarmIsDeliveredAndSoIsTheNewsThatARecipientIsGone() {
        rig.feed.failing("Reads are refused.");
        await().atMost(Launched.PATIENCE).until(() -> {
            // An alarm is told once it has lasted a minute.
            rig.clock.addAndGet(1_000);
            return wasSent("team: .*Collection alarm: Not collecting.*") && wasSent("team: .*not reaching 'former'.*");
        });
        rig.feed.working();
        assertThat(MESSAGES).filteredOn(message -> message.startsWith("former")).hasSize(1);
        assertThat(openAlarms()).extracting(CollectionAlarm::kind).contains(CollectionAlarm.Kind.DELIVERY);
    }

    @Test
    void oneTimestampRepeatsAndOddClocksAreAllCountedRightly() {
        long late = accounted(Outcome.LATE);
        for (int i = 0; i < 10_000; i++) {
            rig.post("same-" + i, "author-" + i % 700, today, i % 10 == 0 ? "rain" : "");
        }
        rig.post("old", "author-1", Instant.parse("2015-01-01T00:00:00Z").toEpochMilli(), "rain");
        rig.post("future", "author-0", Instant.parse("2099-01-01T00:00:00Z").toEpochMilli(), "rain");
        rig.pass(HOUR);
        for (int i = 9_999; i >= 0; i -= 3) {
            rig.post("same-" + i, "author-" + i % 700, today, i % 10 == 0 ? "rain" : "");
        }
        rig.post("future", "author-0", Instant.parse("2099-01-01T00:00:00Z").toEpochMilli(), "rain");
        rig.pass(HOUR);
        assertThat(posts("all")).isEqualTo(new Amount(10_001, 700, 0, 0));
        assertThat(posts("rain")).isEqualTo(new Amount(1_001, 70, 0, 0));
        assertThat(rig.row("all", Grain.DAY, today).totalOf("emotion.fear").count())
                .isEqualTo(1_001);
        assertThat(rig.row("all", Grain.HOUR, today + HOUR)
                        .tally()
                        .amountOf("posts")
                        .count())
                .isEqualTo(1);
        assertThat(accounted(Outcome.LATE)).isEqualTo(late + 1);
    }

    @Test
    void anAccountsWishKeepsItsTextOutAndItsPostsCounted() throws Exception {
        var awaited = new Item.RawPost(
                "wish1", "wish1", 1, "open", Instant.ofEpochMilli(today), "rain, cleared later", "en", false);
        var unknown = new Item.RawPost(
                "wish2", "wish2", 1, "unknown", Instant.ofEpochMilli(today), "rain, hush one", "en", false);
        var repeated = new Item.RawPost(
                "wish5", "wish5", 7, "moves", Instant.ofEpochMilli(today), "rain, repeated", "en", false);
        rig.feed.accept(awaited.with(Exposure.AWAITED));
        rig.feed.accept(unknown.with(Exposure.AWAITED));
        rig.post("wish3", "shy", today, "rain, hush two");
        rig.post("wish4", "moves", today, "rain, hush three");
        rig.post("wish5", "moves", today, "rain, repeated");
        rig.pass(HOUR);
        assertThat(posts("rain").count()).isEqualTo(5);
        await().atMost(Launched.PATIENCE).until(() -> storedTexts().contains("rain, hush two"));
        assertThat(storedTexts()).doesNotContain("rain, cleared later", "rain, hush one");

        rig.feed.accept(awaited.with(Exposure.CLEARED));
        rig.feed.accept(new Item.RawConcealment("shy"));
        rig.feed.accept(new Item.RawResync("moves", Instant.ofEpochMilli(rig.clock.get()), 7));
        rig.feed.accept(repeated);
        rig.pass(HOUR);
        // An erasure waits for the store and has the recording swept.
        var requests = rig.store().erasures();
        long request = requests.submit(ID, List.of("nothing"), List.of());
        await().atMost(Launched.PATIENCE).until(() -> requests.takeAnswer(request), OptionalInt::isPresent);

        assertThat(posts("rain").count()).isEqualTo(4);
        assertThat(rig.query("select text from evidence"))
                .contains("rain, cleared later", "rain, repeated")
                .noneMatch(text -> text.contains("hush"));
        assertThat(recordedTexts())
                .contains("rain, cleared later", "rain, repeated")
                .noneMatch(text -> text.contains("hush"));
    }

    @Test
    void editsAndDeletionsCorrectCountsAndRemoveText() throws Exception {
        rig.post("e1", "did:plc:keeps", today, "rain before the edit, says @handle.example.org");
        rig.post("e2", "did:plc:keeps", today, "rain to be deleted");
        rig.post("e3", "did:plc:leaves", today, "rain from an account that leaves");
        rig.post("e4", "did:plc:asks", today, "rain from an account that asks");
        rig.post("e5", "did:plc:keeps", today, "rain that stays");
        for (String original : List.of("e5", "e2", "never seen")) {
            rig.feed.accept(new Item.RawPost(
                    "r",
                    "repost of " + original,
                    0,
                    "fan",
                    Instant.ofEpochMilli(today),
                    "",
                    null,
                    true,
                    original,
                    null,
                    null,
                    List.of(),
                    Ties.NONE));
        }
        rig.pass(HOUR);
        assertThat(posts("rain")).isEqualTo(new Amount(5, 3, 0, 2));
        assertThat(storedTexts()).contains("rain to be deleted", "rain before the edit, says @user");
        assertThat(inKafka()).contains("rain that stays").doesNotContain("did:plc", "handle.example");

        rig.feed.accept(new Item.RawPost(
                "e1", "e1", 1, "did:plc:keeps", Instant.ofEpochMilli(today), "sun after the edit", "en", false));
        rig.feed.accept(new Item.RawDeletion("e2"));
        rig.feed.accept(new Item.RawOwnerDeletion("did:plc:leaves"));
        var requests = rig.store().erasures();
        var pseudonyms =
                new Pseudonyms(rig.folder.secret(StateFolder.PSEUDONYMS).getBytes(UTF_8));
        long request = requests.submit(ID, List.of(), List.of(pseudonyms.ofAuthor("did:plc:asks")));
        assertThat(await().atMost(Launched.PATIENCE).until(() -> requests.takeAnswer(request), OptionalInt::isPresent))
                .hasValue(1);
        String[] gone = {"rain to be deleted", "rain from an account that leaves", "rain from an account that asks"};
        assertThat(storedTexts())
                .contains("sun after the edit", "rain that stays")
                .doesNotContain(gone)
                .noneMatch(text -> text.contains("before the edit"));
        assertThat(recordedTexts()).contains("rain that stays").doesNotContain(gone);
        rig.pass(HOUR);
        assertThat(posts("rain")).isEqualTo(new Amount(1, 1, 0, 1));
        assertThat(posts("all")).isEqualTo(new Amount(2, 1, 0, 3));
    }

    @Test
    void anAccountsOldDeletionSparesWhatItPostedAfterComingBack() {
        var left = new Item.RawOwnerDeletion("returns", Instant.ofEpochMilli(today + 10));
        rig.post("r1", "returns", today, "rain before leaving");
        rig.feed.accept(left);
        rig.post("r2", "returns", today + 20, "rain after returning");
        rig.pass(HOUR);
        rig.feed.accept(left);
        rig.pass(HOUR);
        assertThat(posts("rain")).isEqualTo(new Amount(1, 1, 0, 0));
        assertThat(storedTexts()).contains("rain after returning").doesNotContain("rain before leaving");
    }

    @Test
    void anEditStaysInItsPostsHourAndAPlaceholderDeletes() {
        rig.post("m1", "ada", today, "sun");
        rig.post("m2", "bo", today, "rain to be removed");
        rig.pass(HOUR);
        var now = Instant.ofEpochMilli(rig.clock.get());
        rig.feed.accept(new Item.RawPost("m1", "m1", 1, "ada", now, "rain", "en", false));
        rig.feed.accept(new Item.RawPost("m2", "m2", 1, "bo", now, "[removed]", "en", false));
        rig.pass(HOUR);
        assertThat(rig.row("rain", Grain.HOUR, today).tally().amountOf("posts").count())
                .isEqualTo(1);
        assertThat(posts("all")).isEqualTo(new Amount(1, 1, 0, 0));
    }

    @Test
    void everyOperatorOfTheJobHasMetrics() throws Exception {
        rig.post("measured", "ada", today, "rain");
        try (var web = WebServer.start(rig.store(), 0, "token")) {
            MetricsPage.awaitOperators(URI.create(web.link(ID)).resolve("/metrics"), "token");
        }
    }

    @Test
    void aClockThatGoesBackRaisesAnAlarm() {
        rig.settle();
        rig.clock.addAndGet(-HOUR);
        await().until(() -> openAlarms().stream().anyMatch(alarm -> alarm.kind() == CollectionAlarm.Kind.CLOCK));
        rig.clock.addAndGet(HOUR);
        await().until(() -> openAlarms().stream().noneMatch(alarm -> alarm.kind() == CollectionAlarm.Kind.CLOCK));
    }

    @Test
    void aDamagedRecordingRaisesAnAlarmWhileCountingGoesOn() throws Exception {
        Path damaged = rig.folder.resolve("recording").resolve("other").resolve("2020-01-01T00.jsonl.gz");
        Files.createDirectories(damaged.getParent());
        Files.writeString(damaged, "not gzip");
        var requests = rig.store().erasures();
        long request = requests.submit(ID, List.of("unknown"), List.of());
        await().atMost(Launched.PATIENCE)
                .until(() ->
                        openAlarms().stream().anyMatch(alarm -> alarm.cause().contains(damaged + ": is damaged")));
        Files.delete(damaged);
        rig.post("d1", "ada", today, "rain");
        rig.pass(HOUR);
        assertThat(posts("rain")).isEqualTo(new Amount(1, 1, 0, 0));
        await().atMost(Launched.PATIENCE).until(() -> requests.takeAnswer(request), OptionalInt::isPresent);
    }

    @Test
    void aTopicAddedWhileRunningIsCountedAndBackfilled() {
        rig.post("t1", "ada", today, "snow in the night in Innsbruck");
        rig.post("t2", "bo", today, "no weather at all");
        rig.pass(HOUR);
        rig.topics.set(Map.of("rain", "rain", "snow", "snow", "tyrol", "place:AT-7"));
        await().atMost(Launched.PATIENCE).until(() -> rig.row("snow", Grain.HOUR, today) != null);
        rig.post("t3", "ada", rig.clock.get(), "more snow");
        rig.pass(HOUR);
        await().atMost(Launched.PATIENCE)
                .until(() -> rig.row("snow", Grain.HOUR, today).coverage() == 1);
        assertThat(posts("snow")).isEqualTo(new Amount(2, 1, 0, 0));
        assertThat(posts("all")).isEqualTo(new Amount(3, 2, 0, 0));
        assertThat(posts("tyrol")).isEqualTo(new Amount(1, 1, 0, 0));
        assertThat(rig.store()
                        .signals()
                        .of(
                                ID,
                                "snow",
                                Slice.ALL.with(Dimension.PLACE, "AT-7"),
                                Grain.DAY,
                                new Span(today - 24 * HOUR, today + HOUR)))
                .last()
                .extracting(stored -> stored.row().amountOf("posts"))
                .isEqualTo(new Amount(1, 1, 0, 0));
        assertThat(rig.row("snow", Grain.DAY, today).coverage())
                .isEqualTo(rig.row("all", Grain.DAY, today).coverage());
    }

    @Test
    void aRemovedTopicKeepsItsTrueShareOrHasNone() {
        rig.changeTopics(Map.of("rain", "rain", "hail", "hail"));
        rig.pass(2 * HOUR);
        long hour = today + 2 * HOUR;
        IntStream.range(0, 118).forEach(i -> rig.post("h" + i, "a" + i, hour, i < 56 ? "hail" : "sun"));
        rig.pass(HOUR / 2);
        // One comes as the other goes, so that no earlier plan has both.
        rig.changeTopics(Map.of("rain", "rain", "fog", "fog"));

        IntStream.range(0, 400).forEach(i -> rig.post("after" + i, "b" + i, rig.clock.get(), "hail"));
        IntStream.range(0, 10).forEach(i -> rig.post("late" + i, "c" + i, hour, "hail and fog"));
        rig.pass(HOUR / 4);

        SignalRow covered = rig.row("hail", Grain.HOUR, hour);
        assertThat(covered.amountOf("posts").count()).isEqualTo(66);
        assertThat(covered.population().count()).isEqualTo(128);
        assertThat(posts("fog").count()).isEqualTo(10);
        assertThat(posts("hail").count()).isEqualTo(66);
        assertThat(rig.row("hail", Grain.DAY, today).population()).isNull();
        rig.changeTopics(TOPICS);
    }

    @Test
    void aRenamedFieldRaisesAnAlarmAndItsRejectsNameNobody() {
        long rejected = accounted(Outcome.REJECTED);
        // What was read earlier fades from the share first.
        rig.pass(HOUR);
        for (int i = 0; i < 50; i++) {
            rig.feed.reject(
                    "the post has no text", "{\"did\":\"did:plc:someone\",\"record\":{\"body\":\"private words\"}}");
        }
        await().until(() -> openAlarms().stream().anyMatch(alarm -> alarm.kind() == CollectionAlarm.Kind.REJECTS));
        await().until(() -> accounted(Outcome.REJECTED) == rejected + 50);
        assertThat(rig.store().collection().rejectsOf(ID, 1).get(0).shape())
                .isEqualTo("{did: string, record: {body: string}}");
    }

    @Test
    void aSealedBucketIsFinalAndItsTextIsGone() {
        rig.post("sealed", "ada", today, "rain that expires");
        rig.pass(HOUR);
        assertThat(storedTexts()).contains("rain that expires");
        rig.pass(4 * DAY);
        rig.feed.accept(new Item.RawDeletion("sealed"));
        rig.post("too late", "bo", today, "rain, too late");
        rig.pass(HOUR);
        assertThat(rig.row("rain", Grain.DAY, today).stage()).isEqualTo(Stage.SEALED);
        assertThat(posts("rain")).isEqualTo(new Amount(1, 1, 0, 0));
        rig.post("kept", "bo", rig.clock.get(), "rain that is never deleted");
        rig.pass(4 * DAY);
        // Kafka keeps what the recorder has not written yet, and a request to erase makes it write at once.
        rig.store().erasures().submit(ID, List.of(), List.of());
        await().atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> storedTexts().isEmpty() && !inKafka().contains("rain"));
    }

    @Test
    void aRestartGoesOnFromTheCursorWithItsStateAndTheTopicsEditedInTheBrowser() throws Exception {
        rig.post("c1", "ada", today, "rain and hail");
        rig.post("w1", "bo", today, "sleet at dawn");
        rig.feed.cursor("after c1");
        rig.pass(HOUR);
        // This server shares only the database with the run, as a process of its own would.
        try (var elsewhere = new StoreOnly(rig.folder.root(), rig.folder.cluster());
                var web = WebServer.start(elsewhere.store(), 0, "token")) {
            saveTopic(web, "POST", "hail");
            awaitPostsOnIce(1);
            saveTopic(web, "PUT", "hail OR sleet");
            awaitPostsOnIce(2);
        }
        for (String name : List.of("kept", "own")) {
            storeSignal(name, "rain again, and sleet");
            rig.changeSignals(() -> rig.store().addedSignals().add(ID, name, report -> {}));
        }
        rig.stop();
        ScorerSettings wider =
                recipe.scoring().withSignals(List.of(InventedSignal.sameAs("own", "rain again, and sleet")));
        rig.start(
                new Recipe(recipe.plan(), recipe.schedule(), wider, recipe.detector())
                        .withPresentModel()
                        .withDeclaredLanguages(),
                true);
        assertThat(rig.cursorAtStart).isEqualTo("after c1");
        rig.post("c1", "ada", today, "rain and hail");
        rig.post("c2", "ada", today, "rain again, and sleet");
        rig.pass(HOUR);
        assertThat(posts("rain")).isEqualTo(new Amount(2, 1, 0, 0));
        assertThat(posts("ice")).isEqualTo(new Amount(3, 2, 0, 0));
        assertThat(rig.store().dataSets().find(ID).orElseThrow().versionsOf("ice"))
                .map(SeriesVersion::query)
                .containsExactly("hail", "hail OR sleet");
        // The signal that was added has only the posts and the hour since.
        SignalRow day = rig.row("rain", Grain.DAY, today);
        assertThat(day.amountOf("own.same")).isEqualTo(new Amount(1, 1, 0, 0));
        assertThat(day.totalOf("own.same")).isEqualTo(new Amount(1, 1, 0, 0));
        assertThat(day.customOf("own").orElseThrow().coverage()).isLessThan(day.coverage());
        // Of the dashboard's signals, one goes on, and one gives way to the file of its name.
        assertThat(day.amountOf("kept.same")).isEqualTo(new Amount(1, 1, 0, 0));
        assertThat(rig.store().addedSignals().of(ID))
                .map(AddedSignals.Added::refusal)
                .containsExactly(null, "The run was started with a signal file of the same name.");
    }

    @Test
    void aSignalIsAddedAndRemovedWithNoRestart() {
        String text = "a text that only the added signal knows";
        storeSignal("added", text);
        List<SeriesVersion> versions =
                rig.store().dataSets().find(ID).orElseThrow().versionsOf("all");
        rig.post("s0", "ada", today, text);
        rig.settle();

        rig.changeSignals(() -> rig.store().addedSignals().add(ID, "added", report -> {}));
        rig.post("s1", "ada", today + HOUR, text);
        rig.post("s2", "bo", today + HOUR, "The bus to the market leaves at nine");
        rig.pass(HOUR);
        rig.changeSignals(() -> rig.store().addedSignals().remove(ID, "added"));
        rig.post("s3", "ada", today + 3 * HOUR, text);
        rig.pass(2 * HOUR);

        SignalRow day = rig.row("all", Grain.DAY, today);
        assertThat(day.amountOf("added.same")).isEqualTo(new Amount(1, 1, 0, 0));
        assertThat(day.totalOf("added.same")).isEqualTo(new Amount(2, 2, 0, 0));
        assertThat(day.totalOf("emotion.fear").count()).isEqualTo(4);
        assertThat(Stream.of(0, 1, 3)
                        .map(hour -> rig.row("all", Grain.HOUR, today + hour * HOUR)
                                .customOf("added")
                                .isPresent()))
                .as("the hours before and after are missing")
                .containsExactly(false, true, false);
        assertThat(rig.store().dataSets().find(ID).orElseThrow().versionsOf("all"))
                .isEqualTo(versions);
    }

    /** As the Signals page would have made it. */
    private static void storeSignal(String name, String text) {
        var category = new Category(
                name, Category.Kind.DICTIONARY, "", "", false, List.of("same"), List.of(""), List.of(text), "");
        var report = new SignalReport("", "", 0, List.of(), null, List.of());
        rig.store().categories().save(category, present -> {});
        rig.store()
                .categories()
                .storeSignal(category, SignalFile.text(InventedSignal.sameAs(name, text)), report, null);
    }

    private static void saveTopic(WebServer web, String method, String query) throws Exception {
        var request = HttpRequest.newBuilder(URI.create(web.link(ID)).resolve("/api/v1/topics?dataset=" + ID))
                .header("Authorization", "Bearer token")
                .method(method, BodyPublishers.ofByteArray(Json.write(Map.of("name", "ice", "query", query))));
        var response = HttpClient.newHttpClient().send(request.build(), BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(204);
    }

    private void awaitPostsOnIce(long count) {
        await().atMost(Launched.PATIENCE)
                .until(() ->
                        rig.row("ice", Grain.DAY, today) != null && posts("ice").count() == count);
    }

    @Test
    void aUsersOwnTopicIsReadAndBeingFilteredIsInNoDenominator() {
        try (var producer = new KafkaProducer<>(
                rig.services.kafka().with(Map.of()), new StringSerializer(), new StringSerializer())) {
            for (int i = 0; i < 5; i++) {
                String post = "{\"id\":\"%d\",\"created_at\":%d,\"text\":\"rain\"}".formatted(i, today);
                assertThat(producer.send(new ProducerRecord<>("theirs", i % 2, null, post)))
                        .succeedsWithin(Launched.PATIENCE);
            }
        }
        var own = new Slice("own", Slice.ANY, Slice.ANY);
        await().atMost(Launched.PATIENCE)
                .ignoreExceptions()
                .until(() -> rig.row("rain", own, Grain.DAY, today)
                                .tally()
                                .amountOf("posts")
                                .count()
                        == 5);
        assertThat(rig.row("rain", own, Grain.DAY, today).totalOf("posts")).isNull();
        rig.settle();
        assertThat(posts("all").count()).isZero();
    }

    @Test
    void theBrokerRefusesAWrongPassword() {
        var settings = new HashMap<>(rig.services.kafka().with(Map.of()));
        settings.compute(
                "sasl.jaas.config", (key, login) -> login.toString().replace(rig.folder.secret("kafka"), "wrong"));
        try (var admin = Admin.create(settings)) {
            CompletableFuture<?> names =
                    admin.listTopics().names().toCompletionStage().toCompletableFuture();
            assertThatThrownBy(names::join).hasCauseInstanceOf(SaslAuthenticationException.class);
        }
    }
}
