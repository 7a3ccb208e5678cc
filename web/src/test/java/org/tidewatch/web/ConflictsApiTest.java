package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Every write treats a colleague's change, and a request that is sent again, in the same way. */
class ConflictsApiTest extends LabellingFixture {
    @Test
    void aVerdictAndItsNoteAreStoredTogetherOrNotAtAll() throws Exception {
        String episode = raise();
        String mine = "{'verdict':'false','note':'Spam','replaces':%s}";
        send("POST", episode.formatted("/close"), "{'verdict':'real','replaces':null}");

        assertConflict(send("POST", episode.formatted("/close"), mine.formatted("null")), "'real'");
        assertThat(history(episode)).containsExactly("real");
        assertThat(lastLogged().subject()).endsWith("as real");

        sendTwice("POST", episode.formatted("/close"), mine.formatted("'real'"));
        assertThat(history(episode)).containsExactly("real", "Spam", "false");
        assertConflict(send("POST", episode.formatted("/reopen"), "{'replaces':'real'}"), "'false'");

        sendTwice("POST", episode.formatted("/assign"), "{'assignee':'Desk','replaces':null}");
        assertConflict(send("POST", episode.formatted("/assign"), "{'assignee':'Press','replaces':null}"), "'Desk'");
    }

    @Test
    void aProgramThatNamesNoValueAndNoKeyStillWritesEachTime() throws Exception {
        String episode = raise();
        for (String verdict : List.of("real", "false")) {
            send("POST", episode.formatted("/notes"), "{'text':'Seen'}");
            send("POST", episode.formatted("/close"), "{'verdict':'" + verdict + "'}");
        }

        assertThat(history(episode)).containsExactly("Seen", "real", "Seen", "false");
    }

    @Test
    void ofWritersAtTheSameMomentOneWinsAndRepeatsAddOneNote() throws Exception {
        String episode = raise();
        var edits = IntStream.range(0, 6)
                .mapToObj(i -> start(
                        "PUT",
                        "/api/v1/bulletin/text" + QUERY,
                        "{'publisher':'Office " + i + "','help':'','replaces':{'publisher':'','help':''}}"))
                .toList();
        var notes = IntStream.range(0, 6)
                .mapToObj(i -> start("POST", episode.formatted("/notes"), "{'text':'Once'}"))
                .toList();

        assertThat(edits).map(edit -> edit.join().statusCode()).containsExactlyInAnyOrder(204, 409, 409, 409, 409, 409);
        assertThat(notes).map(note -> note.join().statusCode()).containsOnly(200);
        start("POST", episode.formatted("/notes"), "{'text':'Another text under the same key'}")
                .join();
        assertThat(history(episode)).containsExactly("Once", "Another text under the same key");
    }

    @Test
    void aChartNoteIsAddedOnceAndNeitherChangedNorDeletedUnseen() throws Exception {
        sendTwice("POST", "/api/v1/notes" + QUERY, "{'date':'2021-01-06','text':'first'}");
        assertThat(json("notes" + QUERY).get("notes")).hasSize(1);
        String note = "/api/v1/notes/" + json("notes" + QUERY).at("/notes/0/id") + QUERY;
        String seen = "{'text':'%s','topic':null,'date':'2021-01-06'}";
        String edit = "{'date':'2021-01-06','text':'%s','replaces':" + seen + "}";

        sendTwice("PUT", note, edit.formatted("second", "first"));
        assertConflict(send("PUT", note, edit.formatted("third", "first")), seen.formatted("second"));
        assertConflict(send("DELETE", note, "{'replaces':" + seen.formatted("first") + "}"), seen.formatted("second"));
        sendTwice("DELETE", note, "{'replaces':" + seen.formatted("second") + "}");
        assertConflict(send("PUT", note, edit.formatted("third", "second")), "null");
    }

    @Test
    void aTopicIsNeitherChangedNorRemovedUnseen() throws Exception {
        String topics = "/api/v1/topics" + QUERY;

        sendTwice("POST", topics, "{'name':'rain','query':'rain','replaces':null}");
        assertConflict(send("POST", topics, "{'name':'rain','query':'wet','replaces':null}"), "'rain'");
        sendTwice("PUT", topics, "{'name':'rain','query':'rain*','replaces':'rain'}");
        assertConflict(send("DELETE", topics + "&name=rain", "{'replaces':'rain'}"), "'rain*'");
        sendTwice("DELETE", topics + "&name=rain", "{'replaces':'rain*'}");
        assertConflict(send("PUT", topics, "{'name':'rain','query':'wet','replaces':'rain*'}"), "null");
    }

    @Test
    void aSampleIsDrawnOnceAndItsLabelsAreNotReplacedUnseen() throws Exception {
        keepPosts(PLAN, 20);
        sendTwice("POST", "/api/v1/samples" + QUERY, "{'task':'emotion','size':10}");
        assertThat(STORE.validation().of(ID)).hasSize(1);
        String sample = "/api/v1/samples/" + STORE.validation().of(ID).get(0).id() + "%s" + QUERY;
        String label = "{'coder':'%s','position':1,'signals':%s,'replaces':null}";

        sendTwice("PUT", sample.formatted("/label"), label.formatted("Ana", "['emotion.fear']"));
        assertConflict(send("PUT", sample.formatted("/label"), label.formatted("Ana", "[]")), "['emotion.fear']");
        send("PUT", sample.formatted("/label"), label.formatted("Bo", "[]"));
        assertConflict(send("POST", sample.formatted("/close"), "{'replaces':2}"), "3");
        sendTwice("POST", sample.formatted("/close"), "{'replaces':3}");

        String resolution = "{'position':1,'signals':%s,'replaces':null}";
        sendTwice("PUT", sample.formatted("/resolution"), resolution.formatted("[]"));
        assertConflict(send("PUT", sample.formatted("/resolution"), resolution.formatted("['emotion.fear']")), "[]");
        assertConflict(send("DELETE", sample.formatted(""), "{'replaces':3}"), "5");
        sendTwice("DELETE", sample.formatted(""), "{'replaces':5}");
    }

    /** Returns the episode's address, with a place for a step. */
    private static String raise() throws Exception {
        storeFearAlert(TOPIC, "2021-01-06", 40);
        return "/api/v1/episodes/"
                + json("episodes" + QUERY).at("/episodes/0/id").asText() + "%s" + QUERY;
    }

    private static List<String> history(String episode) throws Exception {
        return JSON.readTree(get(episode.formatted("")).body()).get("history").findValuesAsText("detail");
    }

    private static CompletableFuture<HttpResponse<String>> start(String method, String path, String body) {
        return CLIENT.sendAsync(
                request(path)
                        .header("Authorization", "Bearer " + TOKEN)
                        .header("Idempotency-Key", "one key")
                        .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    /** As a client does whose first answer was lost. */
    private static void sendTwice(String method, String path, String body) {
        HttpResponse<String> first = start(method, path, body).join();
        HttpResponse<String> second = start(method, path, body).join();
        assertThat(first.statusCode()).as(first.body()).isLessThan(300).isEqualTo(second.statusCode());
        assertThat(second.body()).isEqualTo(first.body());
    }

    private static void assertConflict(HttpResponse<String> response, String current) throws Exception {
        assertThat(response.statusCode()).as(response.body()).isEqualTo(409);
        assertThat(JSON.readTree(response.body()).get("current")).isEqualTo(JSON.readTree(current.replace('\'', '"')));
    }
}
