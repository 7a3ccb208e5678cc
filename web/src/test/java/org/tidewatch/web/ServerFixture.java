package org.tidewatch.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.access.WebSettings;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.alert.AlertUpdate;
import org.tidewatch.core.detect.Method;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.Progress;
import org.tidewatch.core.series.Reach;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.work.WorkQueue;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.database.Database;
import org.tidewatch.sink.embedded.EmbeddedPostgres;
import org.tidewatch.sink.intake.Batch;
import org.tidewatch.web.data.ReplayDefaults;

/** Gives each test an empty store behind a running server. All tests share one real PostgreSQL. */
abstract class ServerFixture {
    static final String ID = "demo";
    static final String TOKEN = "0123-the-token";
    static final String HOSTILE_TOPIC = "<script>alert(1)</script>";
    static final Plan PLAN = new Plan(Map.of(HOSTILE_TOPIC, "<b>storm</b>"), "America/New_York", "model-1");
    static final SeriesVersion ALL = PLAN.versions().get(0);
    static final SeriesVersion TOPIC = PLAN.versions().get(1);
    static final Calendar CALENDAR = new Calendar(ZoneId.of(PLAN.zone()));

    static final Plan LIVE = planOf(
            Map.of("Flood", "flood"),
            Map.of("bluesky", Reach.WHOLE, "mastodon", Reach.WHOLE, "pushed", Reach.FILTERED, "x", Reach.TOPICS));
    static final SeriesVersion LIVE_ALL = LIVE.versions().get(0);
    static final SeriesVersion FLOOD = LIVE.versions().get(1);

    static final Database DATABASE = Postgres.start();
    static final Store STORE = Store.open(DATABASE);
    static final WorkRig WORK = new WorkRig(STORE);
    static final WorkQueue QUEUE = WORK.queue;
    static final WebServer SERVER = WebServer.start(
            STORE, QUEUE, ReplayDefaults.USUAL, WebSettings.DEFAULT.withPort(0), TOKEN, () -> Scorer.OFF, null);
    static final HttpClient CLIENT = HttpClient.newHttpClient();
    static final ObjectMapper JSON = new ObjectMapper();

    private long revision;

    @BeforeEach
    void startWithOneEmptyDemo() {
        WORK.forgetAll(DATABASE);
        STORE.dataSets()
                .list()
                .forEach(stored -> STORE.dataSets().delete(stored.dataSet().id()));
        STORE.categories()
                .list()
                .forEach(stored -> STORE.categories().delete(stored.category().name(), present -> {}));
        STORE.dataSets().create(new DataSet(ID, "A stream", DataSet.Kind.DEMO), PLAN);
    }

    /** Stores the day's first bucket of the grain. One post in ten shows fear, and each author has two posts. */
    void store(SeriesVersion version, Grain grain, String date, Stage stage, double coverage, long posts) {
        store(version, Slice.ALL, CALENDAR.bucketOf(grain, startOf(date)), stage, coverage, posts);
    }

    /** The sources named {@code pushed} and {@code x} are filtered, and so have no population. */
    void store(SeriesVersion version, Slice slice, Bucket bucket, Stage stage, double coverage, long posts) {
        Tally tally = Tally.zero();
        Map.of("posts", posts, "emotion", posts, "emotion.fear", posts / 10).forEach((measure, count) -> {
            tally.counts()[Measures.indexOf(measure)] = count;
            tally.authors()[Measures.indexOf(measure)] = count / 2;
        });
        var row = new SignalRow(
                new SeriesKey(version.id(), slice),
                bucket,
                ++revision,
                stage,
                coverage,
                tally,
                List.of("pushed", "x").contains(slice.source()) ? null : new Amount(1000, 500, 0, 0));
        STORE.write(ID, new Batch(List.of(row), List.of(), Map.of()));
    }

    void storeDay(SeriesVersion version, String date, long posts) {
        store(version, Grain.DAY, date, Stage.CLOSED, 1, posts);
    }

    static void storeFearAlert(SeriesVersion version, String date, long observed) {
        storeFearAlert(version, Slice.ALL, date, observed);
    }

    static void storeFearAlert(SeriesVersion version, Slice slice, String date, long observed) {
        var day = version.calendar().bucketOf(Grain.DAY, startOf(date));
        var alert = new Alert("emotion.fear", day, Alert.Unit.AUTHORS, observed, 10.5, 5, 17, 20, observed / 4.0);
        var verdict = new AlertUpdate.Verdict(
                0, new SeriesKey(version.id(), slice), Grain.DAY, day.start(), List.of(alert), List.of());
        var mark = new AlertUpdate.Mark(0, day.end(), Method.ADAPTIVE);
        STORE.write(ID, new Batch(List.of(), List.of(verdict, mark), Map.of()));
    }

    /** Replaces the demo with a live data set of the same id. */
    static void goLive(Plan plan) {
        STORE.dataSets().delete(ID);
        STORE.dataSets().create(new DataSet(ID, "Live", DataSet.Kind.LIVE), plan);
    }

    static Plan planOf(Map<String, String> topics, Map<String, Reach> sources) {
        return new Plan(topics, PLAN.zone(), PLAN.model(), sources, List.of("de", "en"));
    }

    static Slice slice(String source, String language) {
        return new Slice(source, language, Slice.ANY);
    }

    static Bucket day(String date) {
        return CALENDAR.bucketOf(Grain.DAY, startOf(date));
    }

    static void countUntil(long clock) {
        STORE.write(ID, new Batch(List.of(new Progress(clock, Map.of())), List.of(), Map.of()));
    }

    static JsonNode json(String path) throws Exception {
        HttpResponse<String> response = get("/api/v1/" + path);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return JSON.readTree(response.body());
    }

    static HttpResponse<String> get(String path) throws Exception {
        return CLIENT.send(
                request(path).header("Authorization", "Bearer " + TOKEN).build(), BodyHandlers.ofString());
    }

    /** Sends the body with the token. Single quotes in it stand for double ones. */
    static HttpResponse<String> send(String method, String path, String body) throws Exception {
        return CLIENT.send(
                request(path)
                        .header("Authorization", "Bearer " + TOKEN)
                        .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
                        .build(),
                BodyHandlers.ofString());
    }

    /** One without the token. */
    static HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(address(path));
    }

    /** The JDK's client does not let a caller set the Host header. */
    static String statusLine(WebServer server, String path, String host) throws IOException {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            socket.getOutputStream()
                    .write("GET %s HTTP/1.1\r\nHost: %s\r\nConnection: close\r\n\r\n"
                            .formatted(path, host)
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8)
                    .lines()
                    .findFirst()
                    .orElseThrow();
        }
    }

    static URI address(String path) {
        return URI.create(SERVER.link(ID)).resolve(path);
    }

    static long startOf(String date) {
        return CALENDAR.startOf(LocalDate.parse(date));
    }

    /** Apart, so that its shutdown hook still runs if the server fails to start. */
    private static final class Postgres {
        private static Database start() {
            try {
                Path folder = Files.createTempDirectory("tidewatch-web");
                var postgres = EmbeddedPostgres.start(folder);
                Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                    postgres.close();
                    FileUtils.deleteQuietly(folder.toFile());
                }));
                return postgres.database();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
