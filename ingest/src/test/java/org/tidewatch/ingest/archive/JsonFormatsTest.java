package org.tidewatch.ingest.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.post.Masks;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.bluesky.JetstreamEvent;
import org.tidewatch.ingest.connect.Payloads;
import org.tidewatch.ingest.mastodon.Statuses;

class JsonFormatsTest {
    private static final Instant TEN = Instant.parse("2021-01-06T10:00:00Z");
    private static final String BATCH_ID = "1346758405640945664";
    private static final String POST = "{\"text\":\"a\",\"date\":\"2021-01-06\"}";

    static String platforms() throws IOException {
        try (InputStream lines = JsonFormatsTest.class.getResourceAsStream("platforms.jsonl")) {
            return new String(lines.readAllBytes(), UTF_8);
        }
    }

    @Test
    void eachPlatformsPostsAreKnownByTheirShape() throws IOException {
        Read read = Read.text(platforms());
        assertThat(read.posts())
                .allMatch(post -> TEN.equals(post.time()))
                .extracting("identity", "author", "repost", "text")
                .containsExactly(
                        tuple("1346763571200000000", "7", false, "version one"),
                        tuple("1346763571200000002", "7", true, "version two"),
                        tuple("1346763571200000013", "7", false, "long note"),
                        tuple("1346763571200000004", "7", true, "retweeted"),
                        tuple("t1_c1300", "ada", false, "comment"),
                        tuple("t3_c1300", null, false, "title\nbody"),
                        tuple("at://did:plc:ada/app.bsky.feed.post/k", "did:plc:ada", false, "hello " + Masks.MENTION),
                        tuple("at://did:plc:ada/app.bsky.feed.repost/r", "did:plc:ada", true, ""),
                        tuple("https://social.example/1", "https://social.example/@bo", true, "warning\n\ntoot"));
        assertThat(read.posts().subList(0, 6))
                .map(Item.RawPost::version)
                .containsExactly(1L, 0L, 1L, 0L, 1609927300L, 0L);
        assertThat(read.layouts())
                .map(layout -> layout.format().replace(" (JSON lines)", ""))
                .containsExactly(
                        "Twitter v1.1",
                        "Twitter v2",
                        "Zeeschuimer",
                        "4CAT",
                        "Reddit comments",
                        "Reddit submissions",
                        "Bluesky Jetstream",
                        "Mastodon",
                        "Twitter compliance events");
    }

    @Test
    void complianceEventsDeletePostsOrAccounts() throws IOException {
        assertThat(Read.text(platforms()).items())
                .filteredOn(item -> !(item instanceof Item.RawPost))
                .containsExactly(
                        new Item.Filtered(),
                        new Item.Notice(),
                        new Item.RawDeletion("11"),
                        new Item.RawOwnerDeletion("7", TEN),
                        new Item.Notice(),
                        new Item.RawOwnerDeletion("8"),
                        new Item.RawDeletion(BATCH_ID),
                        new Item.RawOwnerDeletion("1400000000"),
                        new Item.RawDeletion("20"),
                        new Item.RawOwnerDeletion("20"),
                        new Item.Notice());
    }

    /** A decoder that reads a key must list it, or archives would silently lack what live sources have. */
    @Test
    void decodersListTheKeysThatTheyRead() throws Exception {
        for (String line : platforms().lines().toList()) {
            var whole = Payloads.parse(line);
            if (JetstreamEvent.recognises(whole)) {
                assertThat(Read.text(line).items()).containsExactly(new JetstreamEvent(whole).item());
            } else if (Statuses.recognises(whole)) {
                assertThat(Read.text(line).items()).containsExactly(Statuses.decode(whole, null));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[%s,%s]",
                "\uFEFF[\r\n  %s,\r\n  %s,\r\n]\r\n",
                "[%s]\n[]\n[%s]",
                "%s\n[%s]",
                "{\"title\":\"Export\",\"created\":\"2021-02-01\",\"posts\":[%s,%s]}",
                "%s\n{\"text\":\"a\",\"date\":\"2021-01-06\",\"comments\":[%s,%s]}",
                "{\n\"title\":\"Export\",\"posts\":[%s,%s]}",
                "{\"data\":[\n%s,\n%s]}",
                "{\"statuses\":[%s]}\n%s",
                "{\n\"text\":\"a\",\"date\":\"2021-01-06\",\"id\":NaN}\n%s"
            })
    void arraysPagesAndIndentedObjectsHoldPostsToo(String layout) {
        Read read = Read.text(layout.replace("%s", POST));
        assertThat(read.rejects()).isEmpty();
        assertThat(read.texts()).containsExactly("a", "a");
        assertThat(read.posts()).map(Item.RawPost::identity).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"text\":\"cut", "{\"text\":", "{\"user\":{\"id\":1},", "of a line\"}"})
    void aBrokenFirstLineCostsOnlyItself(String first) {
        Read read = Read.text(first + "\n" + POST + "\n" + POST);
        assertThat(read.posts()).hasSize(2);
        assertThat(read.rejects()).singleElement().asString().startsWith("posts:1:");
    }

    @Test
    void aBrokenArrayGivesWhatCameBeforeAndSaysSo() {
        Read read = Read.text("[\n" + POST + ",\n{\"text\":\"cut");
        assertThat(read.posts()).hasSize(1);
        assertThat(read.rejects()).containsExactly("posts:3: the JSON is cut short; the rest was not read");
    }

    @Test
    void aNullTextIsAnEmptyOneAsInATable() {
        assertThat(Read.text(POST.replace("\"a\"", "null")).texts()).containsExactly("");
    }

    @Test
    void aPlatformsPostDated1970IsRejected() throws IOException {
        Read read = Read.text(platforms().replace("\"createdAt\":\"2021", "\"createdAt\":\"1970"));
        assertThat(read.rejects()).hasSize(2).allMatch(reject -> reject.endsWith("is a placeholder"));
    }

    @Test
    void aNamedPathOverrulesAPlatformsText() {
        String tweet =
                "{\"id_str\":\"1\",\"date\":\"2021-01-06\",\"full_text\":\"Welle\",\"In\":{\"English\":\"wave\"}}";
        assertThat(Read.text(tweet, Read.naming(Field.TEXT, "in.english")).texts())
                .containsExactly("wave");
        assertThatThrownBy(() -> Read.text(tweet, Read.naming(Field.TEXT, "in.french")))
                .hasMessageContaining(Field.TEXT.setting() + " names 'in.french'");
    }

    @Test
    void postsOfEveryFormatCanBeSplit() throws IOException {
        String lines = platforms();
        Map.of(
                        "user.location",
                        List.of("north", "north"),
                        "author.location",
                        List.of("south"),
                        "Subreddit",
                        List.of("weather", "weather"),
                        "lang",
                        List.of("en", "en", "en", "en"),
                        "source_platform",
                        List.of("twitter.com"),
                        "record.langs",
                        List.of("en"),
                        "commit.record.langs.0",
                        List.of("en"),
                        "reblog.language",
                        List.of("en"))
                .forEach((path, splits) -> assertThat(splitsOf(lines, path))
                        .as(path)
                        .filteredOn(Objects::nonNull)
                        .isEqualTo(splits));
        assertThat(splitsOf(
                        "date,text,Party\n2021-01-06,a, D \n2021-01-06,b,\n2021-01-06,c,NA\n2021-01-06,d,Gru\u0308ne",
                        "party"))
                .containsExactly("D", null, "NA", "Grüne");
    }

    @Test
    void aSplitThatNeverAppearsIsAnErrorUnlessItIsNull() {
        String nowhere = POST.replace("}", ",\"place\":null}\n");
        String somewhere = POST.replace("}", ",\"place\":{\"country\":\"AT\"}}\n");
        assertThat(splitsOf(nowhere, "place.country")).containsOnlyNulls();
        for (String content : List.of(POST, nowhere + somewhere, "date,text\n")) {
            assertThatThrownBy(() -> splitsOf(content, "place.contry"))
                    .hasMessageContaining(Field.SPLIT.setting() + " names");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "User",
                "author_id",
                "id",
                "text",
                "user.screen_name",
                "account.acct",
                "did",
                "author_fullname",
                "data.legacy.user_id_str",
                "record.text",
                "in_reply_to_user_id",
                "Wer"
            })
    void aSplitByPersonOrPostIsRefused(String column) {
        var columns = Map.of(Field.SPLIT, column, Field.AUTHOR, "wer");
        assertThatThrownBy(() -> ReadOptions.untimed(columns)).hasMessageContaining("populations");
    }

    private static List<String> splitsOf(String content, String path) {
        return Read.text(content, Read.naming(Field.SPLIT, path)).posts().stream()
                .map(Item.RawPost::split)
                .toList();
    }
}
