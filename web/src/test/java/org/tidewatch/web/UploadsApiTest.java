package org.tidewatch.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.tidewatch.web.Browser.eventually;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.tidewatch.core.access.Role;

/** Uploads, and the work that names them. */
class UploadsApiTest extends TeamFixture {
    private static final String POSTS = "who,when,words\nada,03/04/2024 10:00,rain\nbo,03/05/2024 11:00,sun\n";

    private final String analyst = apiToken(Role.ANALYST);

    @Test
    void aFilePastTheLimitIsRefusedUnreadAndOneThatBreaksOffLeavesNothing() throws Exception {
        long limit = ask(analyst, "GET", "uploads", "", 200).get("most_bytes").asLong();
        for (var refusal : Map.of(limit + 1, "larger than the limit of 4 GB", 1_000_000L, "did not arrive whole")
                .entrySet()) {
            try (var socket = new Socket(InetAddress.getLoopbackAddress(), TEAM.port())) {
                String head =
                        "POST /api/v1/uploads?name=a.csv&token=%s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %s\r\n\r\n"
                                .formatted(analyst, refusal.getKey());
                socket.getOutputStream().write(head.getBytes(UTF_8));
                socket.getOutputStream().write(new byte[100_000]);
                socket.shutdownOutput();
                assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                        .contains(refusal.getValue());
            }
            assertThat(WORK.inputFolders()).isEmpty();
        }
    }

    @Test
    void onlyItsSenderCanNameAnUploadAndNobodyAPath() throws Exception {
        ask(apiToken(Role.VIEWER), "POST", "uploads?name=a.csv", POSTS, 403);
        ask(analyst, "POST", "uploads?name=..%2Fa.csv", POSTS, 400);
        String id = upload("a.csv");
        Path folder = WORK.inputFolders().get(0);

        String admin = apiToken(Role.ADMIN);
        ask(admin, "POST", "replays", naming(id, ""), 404);
        ask(admin, "DELETE", "uploads/" + id, "", 404);
        for (String path : List.of(folder.toString().replace('\\', '/'), "../tidewatch.inputs/" + id, "..", "")) {
            ask(analyst, "POST", "replays", naming(path, ""), 404);
        }
        ask(analyst, "POST", "replays", naming(id, ", 'cohort_file': 'cohorts.csv'"), 400);
        assertThat(QUEUE.list()).isEmpty();

        ask(analyst, "DELETE", "uploads/" + id, "", 204);
        assertThat(folder).doesNotExist();
        assertThat(lastLogged(2))
                .containsExactly("upload.delete a.csv", "upload.add a.csv, " + POSTS.length() + " bytes");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void anUploadIsPrivateOnDiskAndExpiresIfAbandoned() throws Exception {
        upload("old.csv");
        Path old = WORK.inputFolders().get(0);
        try (var paths = Files.walk(old)) {
            for (Path path : paths.toList()) {
                if (Files.isRegularFile(path)) {
                    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                            .isEqualTo("rw-------");
                }
                Files.setLastModifiedTime(path, FileTime.from(Instant.now().minus(Duration.ofHours(25))));
            }
        }
        upload("new.csv");
        try (var unused = WORK.startWorker()) {
            eventually(() -> assertThat(WORK.inputFolders()).hasSize(1).doesNotContain(old));
        }
    }

    @Test
    void workIsQueuedOnceAndCancellingItRemovesItsUploads() throws Exception {
        String body = naming(upload("a.csv"), ", 'name': 'Rain'").replace('\'', '"');
        for (int sending = 0; sending < 2; sending++) {
            assertThat(call(
                                    TEAM,
                                    "POST",
                                    "/api/v1/replays",
                                    body,
                                    "Authorization",
                                    "Bearer " + analyst,
                                    "Idempotency-Key",
                                    "k")
                            .statusCode())
                    .isEqualTo(202);
        }
        assertThat(QUEUE.list()).hasSize(1);
        String work = "work/" + QUEUE.list().get(0).id();

        String colleague = apiToken(Role.ANALYST);
        assertThat(ask(colleague, "GET", "work", "", 200)
                        .at("/work/0/in_charge")
                        .asBoolean(true))
                .isFalse();
        ask(colleague, "POST", work + "/cancel", "", 403);
        ask(colleague, "GET", work + "/result", "", 403);
        ask(analyst, "GET", work + "/result", "", 409);
        assertThat(ask(analyst, "POST", work + "/cancel", "", 200).get("state").asText())
                .isEqualTo("cancelled");
        assertThat(WORK.inputFolders()).isEmpty();
        assertThat(lastLogged(2)).containsExactly("work.cancel Replay Rain", "dataset.replay Replay Rain");
    }

    @Test
    void aWrongChoiceIsRefusedByItsFieldsNameAndKeepsTheUpload() throws Exception {
        String id = upload("a.csv");
        for (var wrong : Map.of(
                        "'zone': 'Mars'", "“Zone” is",
                        "'encoding': 'no such'", "“Encoding” is",
                        "'sample_days': 400", "“Days to keep a sample” must",
                        "'from': '2024-02-01', 'to': '2024-01-01'", "“From” is after “To”",
                        "'name': 'live'", "is kept for",
                        "'topics': [{'name': 'a', 'query': '(rain'}]", "Topic “a”: at character",
                        "'topics': [{'name': 'a', 'query': 'x'}, {'name': 'a', 'query': 'y'}]", "another topic")
                .entrySet()) {
            assertThat(ask(analyst, "POST", "replays", naming(id, ", " + wrong.getKey()), 400)
                            .get("error")
                            .asText())
                    .contains(wrong.getValue());
        }
        ask(analyst, "POST", "replays", naming(id, ", 'name': 'A stream'"), 409);
        assertThat(WORK.inputFolders()).hasSize(1);
    }

    @Test
    void anInspectionOffersTheColumnsAndNamesFieldsAndFilesAsTheUserKnowsThem() throws Exception {
        String id = upload("Grüße 嵐.csv");
        try (var unused = WORK.startWorker()) {
            JsonNode refused = inspect(id, "");
            assertThat(refused.get("column_names")).map(JsonNode::asText).containsExactly("who", "when", "words");
            assertThat(refused.at("/refusal/message").asText())
                    .startsWith("Grüße 嵐.csv: ")
                    .contains("“Text column” and “Time column”");

            JsonNode read = inspect(id, ", 'columns': {'text': 'words', 'time': 'when'}, 'date_order': 'dmy'");
            assertThat(read.at("/inputs/counted").asInt()).isEqualTo(2);
            assertThat(read.at("/days/last").asText()).isEqualTo("2024-05-03");
        }
    }

    private JsonNode inspect(String upload, String more) throws Exception {
        long id = ask(analyst, "POST", "inspections", naming(upload, ", 'scoring': false" + more), 202)
                .get("id")
                .asLong();
        eventually(() ->
                assertThat(QUEUE.find(id).orElseThrow().state().hasEnded()).isTrue());
        return ask(analyst, "GET", "work/" + id + "/result", "", 200);
    }

    private String upload(String name) throws Exception {
        return ask(analyst, "POST", "uploads?name=" + URLEncoder.encode(name, UTF_8), POSTS, 201)
                .get("id")
                .asText();
    }

    private static String naming(String upload, String more) {
        return "{'uploads': ['" + upload + "']" + more + "}";
    }

    private static List<String> lastLogged(int entries) {
        return STORE.audit().before(Long.MAX_VALUE, "", 10).stream()
                .filter(entry -> !entry.action().startsWith("token."))
                .limit(entries)
                .map(entry -> entry.action() + " " + entry.subject())
                .toList();
    }

    private static JsonNode ask(String token, String method, String path, String body, int status) throws Exception {
        HttpResponse<String> response =
                call(TEAM, method, "/api/v1/" + path, body.replace('\'', '"'), "Authorization", "Bearer " + token);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
        return JSON.readTree(response.body());
    }
}
