package org.tidewatch.ingest.archive;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.post.Exposure;
import org.tidewatch.ingest.Item;

class PlatformArchiveTest {
    @Test
    void savedStreamsAreReadByTheDecodersOfTheLiveSources(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("posts.jsonl"), """
                {"did":"did:plc:ada","time_us":1790000000000000,"kind":"commit","commit":{"rev":"3mmoojp7vgo2g",\
                "operation":"create","collection":"app.bsky.feed.post","rkey":"k","record":{"text":"one","createdAt":"2026-09-21T12:00:00Z"}}}
                {"uri":"https://social.example/1","created_at":"2026-09-21T12:00:00Z","visibility":"public",\
                "account":{"uri":"https://social.example/users/bo"},"content":"<p>two</p>"}
                {"data":[{"id":"1576994789110992896","author_id":"7","created_at":"2026-09-21T12:00:00Z","text":"three"}],\
                "includes":{"tweets":[{"id":"1","text":"only embedded"}]}}
                {"$type":"message","payload":{"$type":"network.bsky.jetstream.subscribeEvents#account","did":"did:plc:ada",\
                "time":"2026-09-21T13:00:00Z","account":{"active":false,"status":"deleted"}}}
                {"did":"did:plc:ada","time_us":1790000000000000,"kind":"commit"}
                """);
        var items = new ArrayList<Item>();
        Archive.read(file, ReadOptions.countingIn(ZoneOffset.UTC), items::add);
        assertThat(items).hasSize(5);
        assertThat(items.subList(0, 3))
                .map(Item.RawPost.class::cast)
                .map(post -> post.identity() + " " + post.author() + " " + post.text())
                .containsExactly(
                        "at://did:plc:ada/app.bsky.feed.post/k did:plc:ada one",
                        "https://social.example/1 https://social.example/users/bo two",
                        "1576994789110992896 7 three");
        assertThat(items.get(3))
                .isEqualTo(new Item.RawOwnerDeletion("did:plc:ada", Instant.parse("2026-09-21T13:00:00Z")));
        assertThat(items.get(4))
                .extracting("line", "cause")
                .containsExactly(5L, "'collection' is missing or not a string");
    }

    @Test
    void blueskysFilesConcealTheAccountsThatAskForIt() {
        String view = """
                {"uri":"at://did:plc:a/app.bsky.feed.post/1","author":{"did":"did:plc:a","labels":[%s]},\
                "record":{"text":"rain","createdAt":"2026-01-01T00:00:00Z"}}
                """;
        String profile = """
                {"did":"did:plc:b","time_us":1790000000000000,"kind":"commit","commit":{"operation":"update","rkey":"self",\
                "collection":"app.bsky.actor.profile","record":{"labels":{"values":[{"val":"!no-unauthenticated"}]}}}}
                """;

        List<Item> items = Read.text(view.formatted("{\"val\":\"!no-unauthenticated\"}")
                        + view.formatted("{\"val\":\"!no-unauthenticated\",\"neg\":true}")
                        + view.formatted("")
                        + profile)
                .items();

        assertThat(items.subList(0, 3))
                .extracting("exposure")
                .containsExactly(Exposure.CONCEALED, Exposure.SHOWN, Exposure.SHOWN);
        assertThat(items).endsWith(new Item.RawConcealment("did:plc:b"));
    }
}
