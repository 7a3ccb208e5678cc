package org.tidewatch.ingest.x;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.Json;
import org.tidewatch.core.collect.CollectionAlarm.Kind;
import org.tidewatch.core.settings.SourceSettings;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.connect.Call;
import org.tidewatch.ingest.connect.Harness;
import org.tidewatch.ingest.connect.LocalServer;
import org.tidewatch.ingest.connect.StreamContract;
import org.tidewatch.ingest.live.Connector;

class XConnectorTest extends StreamContract {
    private static final String RULES = XConnector.STREAM + "/rules";

    /** Values and tags by id. */
    private final Map<String, Map<String, String>> rules = new ConcurrentHashMap<>();

    private final AtomicInteger ids = new AtomicInteger(100);

    @Override
    protected void imitate(LocalServer platform) {
        platform.route(XConnector.STREAM, Call::startLines);
        platform.route(RULES, call -> {
            if (call.parameter("dry_run") == null) {
                call.json().at("/delete/ids").forEach(id -> rules.remove(id.asText()));
                call.json()
                        .path("add")
                        .forEach(rule -> addRule(
                                rule.path("value").asText(), rule.path("tag").asText()));
            }
            call.reply(200, Json.text(Map.of("data", rules.values())));
        });
    }

    private String addRule(String value, String tag) {
        String id = Integer.toString(ids.incrementAndGet());
        rules.put(id, Map.of("id", id, "value", value, "tag", tag));
        return id;
    }

    private Set<String> ruleValues() {
        return rules.values().stream().map(rule -> rule.get("value")).collect(Collectors.toSet());
    }

    @Override
    protected String streamPath() {
        return XConnector.STREAM;
    }

    @Override
    protected SourceSettings settings(boolean tls, Duration silence) {
        return new SourceSettings.X(server.address(tls ? "https" : "http", ""), Harness.TOKEN, 0, 20_000, 250, silence);
    }

    @Override
    protected String post(int number, String text, Instant time) {
        return """
                {"data":{"id":"%d","author_id":"7","created_at":"%s","text":"%s"},\
                "matching_rules":[{"id":"1","tag":"tidewatch:feed"}]}""".formatted(number, time, text);
    }

    @Override
    protected String textField() {
        return "text";
    }

    @Test
    void keepAlivesCoverQuietTimeAndAReconnectionLeavesAGap() {
        feed.start(settings(false, PATIENT));
        Call first = connected(1);
        feed.pass(20);
        feed.untilCovered(first::keepAlive);
        untilRead(first);
        feed.pass(30);
        first.send("{\"errors\":[{\"title\":\"operational-disconnect\"}]}");
        Call second = connected(2);
        coverSeconds(second, 10);
        assertThat(second.parameter("backfill_minutes")).isNull();
        assertThat(feed.coverage()).containsExactly(Harness.seconds(0, 20), Harness.seconds(50, 60));
    }

    @Test
    void backfillCoversAsFarBackAsThePlanAllows() throws InterruptedException {
        var settings = new SourceSettings.X(server.address("http", ""), Harness.TOKEN, 5, 20_000, 250, PATIENT);
        feed.start(settings);
        coverSeconds(connected(1), 10);
        feed.stop();
        feed.pass(150);
        feed.start(settings);
        Call second = server.stream(2);
        feed.untilCovered(second::keepAlive);
        assertThat(second.parameter("backfill_minutes")).isEqualTo("3");
        feed.stop();
        feed.pass(840);
        feed.start(settings);
        feed.untilCovered(server.stream(3)::keepAlive);
        assertThat(feed.coverage()).containsExactly(Harness.seconds(0, 160), Harness.seconds(700, 1000));
    }

    @Test
    void rulesFollowTheTopicsAndThoseOfOthersAreLeftAlone() {
        addRule("cats", "someone else");
        addRule("stale", "tidewatch:feed");
        String shared = addRule("storm", "someone else");
        Connector connector = feed.connectorOf(settings(false, PATIENT));
        feed.start(connector);
        Call stream = connected(1);
        assertThat(ruleValues()).containsExactlyInAnyOrder("cats", "storm", "flood");

        coverSeconds(stream, 10);
        connector.follow(Map.of("fires", "fire", "storms", "storm"));
        Harness.until(() -> ruleValues().equals(Set.of("cats", "storm", "fire")));
        stream.send(post(50, "cats", feed.now()).replace("tidewatch:feed", "someone else"));
        stream.send(post(51, "storm", feed.now())
                .replace("\"1\",\"tag\":\"tidewatch:feed", "\"" + shared + "\",\"tag\":\"someone else"));
        Harness.until(() -> feed.texts().contains("storm"));
        assertThat(feed.items).containsOnlyOnce(new Item.Filtered());
        assertThat(rules).hasSize(3);
        assertThat(server.calls(XConnector.STREAM)).hasSize(1);
    }

    @Test
    void theMonthlyLimitOutlastsARestartAndEndsWithTheMonth() throws InterruptedException {
        var settings = new SourceSettings.X(server.address("http", ""), Harness.TOKEN, 0, 3, 250, PATIENT);
        feed.start(settings);
        connected(1);
        feed.stop();

        feed.start(settings);
        Call second = connected(2);
        // In one write, since the connector hangs up at the third.
        second.send(IntStream.range(0, 5)
                .mapToObj(i -> post(1000 + i, "dear", feed.now()))
                .collect(Collectors.joining("\r\n")));
        feed.untilFailure("3 posts for 2026-09", "monthly_posts");
        feed.stop();
        feed.failures.clear();
        feed.start(settings);
        feed.untilFailure("3 posts for 2026-09");
        assertThat(feed.posts()).hasSize(3);
        assertThat(server.calls(XConnector.STREAM)).hasSize(2);

        feed.pass(Duration.ofDays(10).toSeconds());
        connected(3);
    }

    @Test
    void timeAtThePlansRateIsAGapWithAnAlarm() {
        feed.start(settings(false, Duration.ofHours(1)));
        Call stream = connected(1);
        feed.pass(10);
        feed.untilCovered(stream::keepAlive);
        IntStream.range(0, 250).forEach(i -> publish(stream, "spike"));
        untilRead(stream);
        assertThat(feed.alarms.get(Kind.CAPPED)).contains("250 posts a second");
        feed.pass(30);
        untilRead(stream);

        Harness.until(() -> {
            feed.pass(10);
            stream.keepAlive();
            return feed.alarms.isEmpty() && feed.coverage().size() > 1;
        });

        assertThat(feed.coverage().get(0)).isEqualTo(Harness.seconds(0, 10));
        assertThat(feed.coverage().get(1).from()).isGreaterThanOrEqualTo(Harness.START + 70_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"flood", "another topic"})
    void aSecondInstallationLeavesTheRulesOfTheFirstAlone(String ofTheFirst) throws InterruptedException {
        addRule(ofTheFirst, "tidewatch:feed");
        server.route(XConnector.STREAM, call -> call.reply(429, ""));
        Connector second = feed.connectorOf(settings(false, PATIENT));
        feed.start(second);
        feed.untilFailure("one connection");
        feed.stop();

        second.leave();

        assertThat(ruleValues()).containsExactly(ofTheFirst);
    }

    @Test
    void leavingRemovesOnlyItsOwnRules() throws InterruptedException {
        addRule("cats", "someone else");
        Connector connector = feed.connectorOf(settings(false, PATIENT));
        feed.start(connector);
        connected(1);
        feed.stop();
        assertThat(ruleValues()).containsExactlyInAnyOrder("cats", "flood");

        connector.leave();

        assertThat(ruleValues()).containsExactly("cats");
    }

    @Test
    void aRuleThatSomeoneRemovedComesBack() {
        feed.start(settings(false, PATIENT));
        connected(1);
        rules.clear();
        feed.pass(301);
        Harness.until(() -> ruleValues().contains("flood"));
    }

    @Test
    void aTopicThatXCannotFollowStopsCoverageUntilItIsMended() {
        Connector connector = feed.connectorOf(settings(false, PATIENT));
        feed.start(connector);
        connected(1);
        connector.follow(Map.of("floods", "flood*"));
        feed.untilFailure("topic 'floods'", "prefix*");
        feed.pass(100);
        connector.follow(Map.of("floods", "flooding"));
        coverSeconds(connected(2), 10);
        assertThat(feed.coverage()).containsExactly(Harness.seconds(100, 110));
    }

    @Test
    void refusedRulesOpenNoStream() {
        server.route(
                RULES,
                call -> call.reply(
                        200, call.json().has("add") ? "{\"errors\":[{\"title\":\"RuleCapExceeded\"}]}" : "{}"));
        feed.start(settings(false, PATIENT));
        feed.untilFailure("RuleCapExceeded");
        assertThat(server.calls(XConnector.STREAM)).isEmpty();
    }

    @Test
    void aCheckChangesNothingAndPaysForNothing() throws InterruptedException {
        feed.connectorOf(settings(false, PATIENT)).check();
        assertThat(server.calls(RULES)).anyMatch(call -> call.json().has("add"));
        assertThat(rules).isEmpty();
        assertThat(server.calls(XConnector.STREAM)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"503,5000,10000,20000", "429,60000,120000,240000", "200,0,250,500"})
    void backsOffAsXAsks(int status, long first, long second, long third) {
        server.route(XConnector.STREAM, call -> call.reply(status, ""));
        feed.start(settings(false, PATIENT));
        Harness.until(() -> feed.pauses.size() >= 3);
        assertThat(feed.pauses).map(Duration::toMillis).startsWith(first, second, third);
    }

    @Test
    void aSecondConnectionIsNamed() {
        feed.start(settings(false, PATIENT));
        server.stream(1).send("{\"title\":\"ConnectionException\",\"connection_issue\":\"TooManyConnections\"}");
        feed.untilFailure("TooManyConnections", "one connection");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tweet", "post"})
    void readsEditsAndRetweetsUnderEitherSpelling(String word) {
        feed.start(settings(false, PATIENT));
        Call stream = server.stream(1);
        Stream.of("""
                {"data":{"id":"4","author_id":"7","created_at":"2026-09-21T12:00:00.000Z","text":"cut…",\
                "note_tweet":{"text":"whole"},"edit_history_tweet_ids":["3","4"]}}""", """
                {"data":{"id":"5","author_id":"8","created_at":"2026-09-21T12:00:00.000Z","text":"RT @a: cut…",\
                "referenced_tweets":[{"type":"retweeted","id":"1"}]},\
                "includes":{"tweets":[{"id":"2","text":"other"},{"id":"1","text":"original"}]},"errors":[{}]}""").forEach(line -> stream.send(line.replaceAll("(?<!re)tweet", word)));
        Harness.until(() -> feed.items.size() == 2);
        assertThat(feed.posts())
                .map(post -> post.identity() + " " + post.version() + " " + post.author() + " " + post.repost() + " "
                        + post.text())
                .containsExactly("3 1 7 false whole", "5 0 8 true original");
    }
}
