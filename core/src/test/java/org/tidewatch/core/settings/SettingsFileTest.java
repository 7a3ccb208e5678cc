package org.tidewatch.core.settings;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.access.WebSettings;
import org.tidewatch.core.delivery.DeliverySettings;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.place.PlaceSettings;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.settings.SourceSettings.Bluesky;
import org.tidewatch.core.settings.SourceSettings.Kafka;
import org.tidewatch.core.settings.SourceSettings.Mastodon;
import org.tidewatch.core.settings.SourceSettings.Push;
import org.tidewatch.core.settings.SourceSettings.X;
import org.tidewatch.core.signal.ModelChoice;
import org.tidewatch.core.signal.ModelUsage;
import org.tidewatch.core.signal.Task;

class SettingsFileTest extends SettingsFixture {
    private static final String V2 = "/xrpc/network.bsky.jetstream.subscribeEvents";
    private static final Secret SECRET = new Secret(TOKEN);
    private static final Settings DEFAULTS = new Settings(
            Map.of(),
            Map.of(),
            Map.of(),
            ZoneId.of("UTC"),
            List.of(),
            PlaceSettings.NONE,
            true,
            new Settings.Models(Map.of(), "auto", "cpu", Runtime.getRuntime().availableProcessors(), List.of(), null),
            new Settings.Retention(ofDays(3), ofDays(2), ofDays(7)),
            new Settings.Alerts(Method.ADAPTIVE, 2, ofMinutes(5), 0.05),
            DeliverySettings.NONE,
            ClusterSettings.EMBEDDED,
            WebSettings.DEFAULT);

    @ParameterizedTest
    @ValueSource(
            strings = {"", "\uFEFF", "# nothing\n", "---\n", "sources:\ntopics: {}\nzone: ~\nmodels:\n  emotion:\n"})
    void whatIsLeftOutHasItsDefault(String yaml) throws IOException {
        assertThat(load(yaml)).isEqualTo(DEFAULTS);
    }

    @Test
    void blueskyNeedsNoFile() {
        List<URI> hosts = List.of(
                URI.create("wss://jetstream.us-east.bsky.network" + V2),
                URI.create("wss://jetstream.us-west.bsky.network" + V2),
                URI.create("wss://jetstream1.us-east.bsky.network/subscribe"),
                URI.create("wss://jetstream2.us-east.bsky.network/subscribe"),
                URI.create("wss://jetstream1.us-west.bsky.network/subscribe"),
                URI.create("wss://jetstream2.us-west.bsky.network/subscribe"));

        assertThat(SettingsFile.load(null, List.of("bluesky"), Map.of()).sources())
                .isEqualTo(Map.of(
                        "bluesky", new Bluesky(hosts, URI.create("https://public.api.bsky.app"), true, ofSeconds(60))));
    }

    @Test
    void aFirstStartOnBlueskyAsksForLittleOfThePastUnlessToldTo() throws IOException {
        Settings settings = load("""
                sources:
                  bluesky:
                  far: {type: bluesky, catch_up: 36h}
                """);

        assertThat(settings.history().values())
                .extracting(past -> past.catchUp().toMinutes())
                .containsExactly(30L, 36 * 60L);
    }

    @Test
    void sourcesHaveTheirDefaults() throws IOException {
        Settings settings = load("""
                sources:
                  mastodon: {server: m.example, token: &token {env: TOKEN}}
                  x: {token: *token}
                  push: {token: *token}
                  kafka: {servers: 'k:9092', topic: posts}
                topics: {heat: heatwave}
                """);

        assertThat(settings.sources().values())
                .containsExactly(
                        new Mastodon(URI.create("https://m.example"), SECRET, false, List.of(), ofMinutes(5)),
                        new X(URI.create("https://api.x.com"), SECRET, 0, 20_000, 250, ofSeconds(45)),
                        new Push("127.0.0.1", 8481, SECRET, Reach.FILTERED, ofMinutes(5), null),
                        new Kafka("k:9092", "posts", Map.of(), Reach.FILTERED, ofMinutes(5), null));
        assertThat(settings.toString()).doesNotContain(TOKEN);
    }

    @Test
    void hostsOnThisComputerSendNoLookupElsewhere() throws IOException {
        var local = (Bluesky) load("sources: {bluesky: {hosts: 'ws://127.0.0.1:9/subscribe'}}")
                .sources()
                .get("bluesky");

        assertThat(local.profiles()).hasToString("http://127.0.0.1:9");
    }

    @Test
    void everyKeyOfASourceIsRead() throws IOException {
        Files.writeString(folder.resolve("token"), "\uFEFF" + TOKEN + "\r\n");
        Settings settings = load("""
                sources:
                  sky: {type: bluesky, hosts: [a.example, 'ws://b.example/subscribe'], profiles: c.example, compress: false, silence: 1s}
                  mastodon:
                    server: http://localhost:3000
                    token: {file: token}
                    local: True
                    hashtags: [flood, '#Überflutung']
                    silence: 2s
                  x: {api: 'http://[::1]:1', token: {env: TOKEN}, backfill: 3m, monthly_posts: 7, posts_per_second: 9, silence: 3s}
                  push: {address: 0.0.0.0, port: 9000, token: {env: TOKEN}, reach: whole, silence: 4s, split_by: region}
                  kafka:
                    servers: ['a:1, b:2', 'c:3']
                    topic: t
                    client: {retries: 007, blank: '', sasl.jaas.config: {env: TOKEN}}
                    reach: whole
                    silence: 5s
                topics: {heat: heatwave}
                """);

        var hosts = List.of(URI.create("wss://a.example" + V2), URI.create("ws://b.example/subscribe"));
        var client = Map.of("retries", new Secret("007"), "blank", new Secret(""), "sasl.jaas.config", SECRET);
        var hashtags = List.of("flood", "Überflutung");
        assertThat(settings.sources().values())
                .containsExactly(
                        new Bluesky(hosts, URI.create("https://c.example"), false, ofSeconds(1)),
                        new Mastodon(URI.create("http://localhost:3000"), SECRET, true, hashtags, ofSeconds(2)),
                        new X(URI.create("http://[::1]:1"), SECRET, 3, 7, 9, ofSeconds(3)),
                        new Push("0.0.0.0", 9000, SECRET, Reach.WHOLE, ofSeconds(4), "region"),
                        new Kafka("a:1,b:2,c:3", "t", client, Reach.WHOLE, ofSeconds(5), null));
    }

    @Test
    void everyOtherKeyIsRead() throws IOException {
        Path model = Files.createDirectory(folder.resolve("model"));
        Settings settings = load("""
                topics:
                  heat: '"heat wave"' # a phrase
                  2024: "vote OR ballot"
                zone: Europe/Oslo
                languages: [no, EN, en, fil]
                models: {suicide: ./model, precision: FP32, device: cuda, threads: 3}
                retention: {text: 1w, lateness: 1.5 days, labelling: 0d}
                alerts: {method: ears-c2, false_alarms_per_month: 4, lag: 90s, reject_share: .5}
                """);

        assertThat(settings)
                .isEqualTo(new Settings(
                        Map.of(),
                        Map.of(),
                        Map.of("heat", "\"heat wave\"", "2024", "vote OR ballot"),
                        ZoneId.of("Europe/Oslo"),
                        List.of("no", "en", "fil"),
                        PlaceSettings.NONE,
                        true,
                        new Settings.Models(
                                Map.of(Task.SUICIDE, List.of(ModelChoice.of(model.toString()))),
                                "fp32",
                                "cuda",
                                3,
                                List.of(),
                                null),
                        new Settings.Retention(ofDays(7), ofHours(36), ofDays(0)),
                        new Settings.Alerts(Method.EARS_C2, 4, ofSeconds(90), 0.5),
                        DeliverySettings.NONE,
                        ClusterSettings.EMBEDDED,
                        WebSettings.DEFAULT));
    }

    @Test
    void modelsAreChosenByTaskLanguageAndTopic() throws IOException {
        Settings settings = load("""
                topics: {crisis: suicid*}
                models:
                  all: published
                  emotion: bundled
                  sentiment:
                    - {model: lab/tiny@v2, languages: [de, und], labels: {positive: [1, glad]}, thresholds: {positive: .7}}
                  suicide: {model: published, topic: crisis}
                """);

        var published = ModelChoice.of("published");
        var german = ModelChoice.of("lab/tiny@v2")
                .withLanguages(List.of("de", "und"))
                .withUsage(ModelUsage.USUAL
                        .withLabel("positive", List.of("1", "glad"))
                        .withThreshold("positive", 0.7f));
        assertThat(settings.models().choices())
                .isEqualTo(Map.of(
                        Task.TOXICITY, List.of(published),
                        Task.EMOTION, List.of(ModelChoice.of("bundled")),
                        Task.SENTIMENT, List.of(german, published),
                        Task.SUICIDE, List.of(published.withQuery("suicid*"))));
    }

    @Test
    void aSourceThatDoesNotRunNeedsNoSecretAndNoTopic() throws IOException {
        String yaml = "sources: {x: {token: {env: UNSET}}, sky: {type: bluesky}}";

        assertThat(load(yaml, "sky", "bluesky", "sky").sources()).containsOnlyKeys("sky", "bluesky");
        assertThat(refusalOf(yaml)).contains("UNSET is not set", "add one under 'topics'");
    }

    @Test
    void aSourceInTheFileComesBeforeItsType() throws IOException {
        assertThat(load("sources: {bluesky: {silence: 9s}}", "bluesky")
                        .sources()
                        .get("bluesky")
                        .silence())
                .isEqualTo(ofSeconds(9));
    }

    @Test
    void readsFilesAsWindowsSavesThem() throws IOException {
        String yaml = "\uFEFFsources: bluesky\r\nlanguages: de\r\ntopics:\r\n  hitze: Dürre\r\n";
        Settings settings = load(yaml);

        assertThat(settings.sources()).containsOnlyKeys("bluesky");
        assertThat(settings.languages()).containsExactly("de");
        assertThat(settings.topics()).isEqualTo(Map.of("hitze", "Dürre"));
        assertThat(loadBytes(yaml.getBytes(UTF_16LE))).isEqualTo(settings);
        assertThatThrownBy(() -> loadBytes("topics: {a: Dürre}".getBytes(ISO_8859_1)))
                .hasMessageContaining("is not text in UTF-8");
    }

    private Settings loadBytes(byte[] bytes) throws IOException {
        return SettingsFile.load(Files.write(folder.resolve("bytes.yaml"), bytes), List.of(), Map.of());
    }

    @Test
    void withXTextIsKeptForUnderADayUnlessTheFileSaysOtherwise() throws IOException {
        String both = "sources: {x: {token: {env: TOKEN}}, bluesky: {}}\ntopics: {heat: heatwave}\n";

        assertThat(load(both).retention())
                .isEqualTo(new Settings.Retention(Duration.ofHours(23), ofDays(2), Duration.ZERO));
        assertThat(load(both, "bluesky").retention()).isEqualTo(DEFAULTS.retention());
        assertThat(load(both + "retention: {text: 3d, labelling: 7d}").retention())
                .isEqualTo(DEFAULTS.retention());
    }
}
