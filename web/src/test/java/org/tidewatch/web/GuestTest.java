package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse.BodyHandlers;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.tidewatch.sink.notes.BulletinTexts;
import org.tidewatch.web.http.Route;

class GuestTest extends LabellingFixture {
    private static final String[] NAMES = {"An assignee", "A coder", "An editor", "link holder"};

    @Test
    void noRouteTellsAGuestAnybodysName() throws Exception {
        storeDay(ALL, "2021-01-06", 400);
        storeFearAlert(ALL, "2021-01-06", 40);
        String episode = json("episodes" + QUERY).at("/episodes/0/id").asText();
        String steps = "/api/v1/episodes/" + episode + "/%s" + QUERY;
        send("POST", steps.formatted("acknowledge"), "");
        send("POST", steps.formatted("assign"), "{'assignee': 'An assignee'}");
        send("POST", steps.formatted("close"), "{'verdict': 'real'}");
        STORE.bulletinTexts().save(ID, new BulletinTexts.Text("An editor", ""), present -> {});
        keepPosts(PLAN, 20);
        var sample = draw("'size':10");
        label(sample, "A coder", 2);

        var toAdmin = new StringBuilder();
        List<Route> open = SERVER.routes().stream()
                .filter(route -> route.guests() == Route.Guests.DEMO)
                .toList();
        for (Route route : open) {
            String path =
                    route.path().replace("{id}", route.path().contains("samples") ? "" + sample.id() : episode) + QUERY;
            toAdmin.append(get(path).body());
            assertThat(CLIENT.send(request(path).build(), BodyHandlers.ofString())
                            .body())
                    .as(path)
                    .doesNotContain(NAMES);
        }
        assertThat(toAdmin).contains(NAMES);
    }
}
