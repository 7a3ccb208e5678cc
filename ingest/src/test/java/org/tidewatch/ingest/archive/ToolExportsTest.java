package org.tidewatch.ingest.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.post.Masks;
import org.tidewatch.ingest.Item;

/** The exports of collection tools and platforms. */
class ToolExportsTest {
    private static Read export(String name) throws IOException {
        return Read.bytes(Read.export(name), Read.UTC);
    }

    private static String textIn(String cell) {
        return Read.text("date\ttext\n2024-05-01\t" + cell).texts().get(0);
    }

    /** {@code flooded} counts the posts and reposts that have the whole word "flood". */
    @ParameterizedTest
    @CsvSource(textBlock = """
            twarc.csv,                3, 0, 3, 3, 0, 2024-05-01T10:00:00Z
            bytes.csv,                2, 2, 4, 4, 0, 2024-05-03T10:00:00Z
            result.json,              4, 0, 4, 4, 1, 2024-05-02T10:00:02Z
            account_export.json,      4, 0, 4, 4, 1, 2024-05-02T10:00:02Z
            ytdt.csv,                 4, 0, 4, 2, 0, 2024-05-04T10:00:00Z
            ctapi.jsonl,              2, 0, 2, 2, 0, 2024-05-20T10:00:00Z
            atr.csv,                  1, 1, 2, 2, 0, 2024-05-17T10:00:00Z
            sns.jsonl,                1, 1, 2, 2, 0, 2024-05-16T10:00:00Z
            crowdtangle.csv,          2, 0, 2, 1, 0, 2021-07-14T20:10:00Z
            crowdtangle_old.csv,      2, 0, 2, 1, 0, 2020-07-15T02:10:00Z
            javadate.csv,             2, 0, 2, 1, 0, 2009-04-07T05:19:40Z
            kibana.csv,               1, 0, 1, 0, 0, 2020-01-29T05:33:50Z
            twint.csv,                2, 0, 2, 1, 0, 2021-07-14T20:10:00Z
            meltwater.csv,            1, 0, 1, 1, 0, 2021-07-14T22:15:00Z
            toots.json,               2, 0, 2, 2, 0, 2024-05-19T10:00:00.123Z
            bluesky_feed.json,        2, 0, 2, 2, 0, 2024-05-12T10:00:00Z
            bluesky_search.json,      2, 0, 2, 2, 0, 2024-05-12T10:00:00Z
            outbox.json,              2, 0, 2, 1, 0, 2024-05-12T10:00:00Z
            tweets.js,                2, 0, 2, 0, 0, 2024-05-12T10:00:00Z
            crimson.csv,              1, 0, 1, 1, 0, 2024-05-12T08:00:00Z
            exportcomments.csv,       2, 0, 2, 2, 0, 2024-05-12T10:00:00Z
            meta_content_library.csv, 2, 0, 2, 1, 0, 2024-05-01T10:00:00Z
            minet_bluesky.csv,        2, 0, 2, 2, 0, 2024-05-12T10:00:00Z
            """)
    void eachExportIsReadWithNoOption(
            String name, int posts, int reposts, int flooded, int authors, int notices, Instant first)
            throws IOException {
        Read read = export(name);

        assertThat(read.items()).hasSize(posts + reposts + notices);
        assertThat(read.posts())
                .map(Item.RawPost::identity)
                .hasSize(posts + reposts)
                .doesNotHaveDuplicates();
        assertThat(read.posts()).filteredOn(Item.RawPost::repost).hasSize(reposts);
        assertThat(read.texts())
                .filteredOn(text -> text.matches("(?is).*\\bflood\\b.*"))
                .hasSize(flooded);
        assertThat(read.posts().stream()
                        .map(Item.RawPost::author)
                        .filter(Objects::nonNull)
                        .distinct())
                .hasSize(authors);
        assertThat(read.all(Item.Notice.class)).hasSize(notices);
        assertThat(read.posts().get(0).time()).isEqualTo(first);
    }

    @Test
    void textsAreThoseThatPeopleWrote() throws IOException {
        assertThat(export("ytdt.csv").texts()).startsWith("So sad\nflood everywhere", "0:37 flood", "#flood stay safe");
        assertThat(export("bytes.csv").texts()).endsWith("It’s bad…flood at the bridge", "look\nflood again");
        assertThat(export("result.json").texts())
                .contains("Careful, flood at the bridge", "Warning: flood at the school");
        assertThat(export("ctapi.jsonl").texts()).containsExactly("Flood closes the old bridge", "flood again");
    }

    @Test
    void theUsersColumnsAndZoneOverruleATools() throws IOException {
        var options = new ReadOptions(
                Map.of(Field.TIME, "Post Created", Field.TEXT, "Type"),
                null,
                ZoneOffset.UTC,
                ZoneId.of("Europe/Berlin"),
                true);
        assertThat(Read.bytes(Read.export("crowdtangle.csv"), options).posts().get(0))
                .extracting("text", "time")
                .containsExactly("Status", Instant.parse("2021-07-14T20:10:00Z"));
        var nested = new ReadOptions(
                Map.of(Field.TEXT, "post.record.text", Field.TIME, "post.indexedAt"), null, ZoneOffset.UTC, null, true);
        assertThat(Read.bytes(Read.export("bluesky_feed.json"), nested).texts()).hasSize(2);
    }

    @Test
    void escapesAndMarkupAreUndoneInAnyTable() {
        assertThat(textIn("one\\ntwo \\u00fc <U+0001F30A>")).isEqualTo("one\ntwo ü 🌊");
        assertThat(textIn("b\"it's \\xf0\\x9f\\x8c\\x8a \\\\n\"")).isEqualTo("it's 🌊 \\n");
        assertThat(textIn("<p>one</p><p>two &amp; three</p>")).isEqualTo("one\ntwo & three");
        assertThat(textIn("one<br />two")).isEqualTo("one\ntwo");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "saved in C:\\new\\notes",
                "¯\\_(ツ)_/¯",
                "use <br> or <b>bold</b>",
                "b'cause I said 'no'",
                "1 <3 2"
            })
    void textsThatOnlyLookEscapedStayAsTheyAre(String text) {
        assertThat(textIn(text)).isEqualTo(text);
    }

    @Test
    void twarcCsvMayWriteEveryCellAsJson() {
        String row = "\"\"\"2024-05-01T10:00:00Z\"\"\",\"\"\"one\\ntwo \\u00fc\"\"\",\"\"\"7\"\"\"";
        assertThat(Read.text("created_at,text,author_id\n" + row).posts())
                .extracting("text", "author")
                .containsExactly(tuple("one\ntwo ü", "7"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "retweet_text|whole",
                "retweeted_status.full_text|whole",
                "retweeted_status|{'id': 1, 'user': {'text': 'x'}, 'full_text': 'whole'}"
            })
    void aRetweetTakesItsOriginalsTextAndAQuoteDoesNot(String column) {
        String[] parts = column.split("\\|", 2);
        String table = "date|text|%1$s\n2024-05-01|RT @a: wh…|%2$s\n2024-05-01|mine|%2$s".formatted(parts[0], parts[1]);
        assertThat(Read.text(table).posts())
                .extracting("text", "repost")
                .containsExactly(tuple("whole", true), tuple("mine", false));
    }

    @Test
    void aHeadersAmbiguousZoneNeedsTheOption() {
        assertThatThrownBy(() -> Read.text("Date (CST),Text\n2024-05-01 10:00,a"))
                .hasMessageContaining("CST is ambiguous");
        assertThat(Read.text("Date (EST),Time (EST),Text\n2024-05-01,10:00,a")
                        .posts()
                        .get(0)
                        .time())
                .isEqualTo("2024-05-01T14:00:00Z");
    }

    @Test
    void telegramsForwardsAreRepostsAndItsDirectMessagesAreNotRead() {
        String chat = """
                {"name":"n","type":"%s","id":1,"messages":[{"id":1,"type":"message","date":"2024-05-02T12:00:00",
                "from":"A","from_id":"user1","forwarded_from":"B","text":[{"type":"mention_name","text":"Ada"}," look"]}]}""";
        String export = "{\n\"chats\":{\"list\":[%s,%s]}}"
                .formatted(chat.formatted("personal_chat"), chat.formatted("public_channel"));

        Read read = Read.text(export);

        assertThat(read.items()).hasSize(2).startsWith(new Item.Filtered());
        assertThat(read.posts())
                .extracting("text", "author", "repost")
                .containsExactly(tuple(Masks.MENTION + " look", "user1", true));
    }

    @Test
    void aChatMayBeLargerThanOneJsonValue() {
        String message = "{\"type\":\"message\",\"date_unixtime\":\"1714644002\",\"text\":\"a\",\"file\":\"%s\"}"
                .formatted("x".repeat(10_000));
        Read read = Read.text(
                "{\n\"type\":\"public_channel\",\"messages\":[" + (message + ",\n").repeat(1_999) + message + "]}");
        assertThat(read.items()).hasSize(2_000).allMatch(Item.RawPost.class::isInstance);
    }

    @Test
    void youTubesThreadsHoldTheirReplies() {
        String comment = """
                {"id":"%s","snippet":{"textDisplay":"a<br>b","publishedAt":"2024-05-04T10:00:00Z","authorChannelId":{"value":"UC%1$s"}}}""";
        String page = """
                {"kind":"youtube#commentThreadListResponse","items":[{"id":"1","snippet":{"topLevelComment":%s},"replies":{"comments":[%s]}}]}""".formatted(comment.formatted("1"), comment.formatted("2"));
        assertThat(Read.text(page).posts())
                .extracting("id", "author", "text")
                .containsExactly(tuple("1", "UC1", "a\nb"), tuple("2", "UC2", "a\nb"));
    }

    @Test
    void crowdTanglesPostWithOnlyACaptionHasNoText() {
        String page = """
                {"status":200,"result":{"posts":[{"platformId":"1","date":"2024-05-20 10:00:00","caption":"flood.example","account":{"id":7}}]}}""";
        assertThat(Read.text(page).texts()).containsExactly("");
    }

    @Test
    void aRepostOnBlueskyBelongsToWhoeverReposted() {
        String post = """
                {"uri":"at://did:plc:a/app.bsky.feed.post/1","author":{"did":"did:plc:a"},"record":{"text":"a","createdAt":"2024-05-01T10:00:00Z"}}""";
        String feed = """
                {"feed":[{"post":%1$s},{"post":%1$s,"reason":{"by":{"did":"did:plc:b"},"indexedAt":"2024-05-02T10:00:00Z"}}]}""".formatted(post);
        String table = """
                uri,timestamp_utc,user_did,text,repost_by_user_did,repost_timestamp_utc
                at://did:plc:a/app.bsky.feed.post/1,1714557600,did:plc:a,a,,
                at://did:plc:a/app.bsky.feed.post/1,1714557600,did:plc:a,a,did:plc:b,1714644000""";
        for (String file : List.of(feed, table)) {
            List<Item.RawPost> posts = Read.text(file).posts();
            assertThat(posts)
                    .extracting("author", "repost", "time")
                    .containsExactly(
                            tuple("did:plc:a", false, Instant.parse("2024-05-01T10:00:00Z")),
                            tuple("did:plc:b", true, Instant.parse("2024-05-02T10:00:00Z")));
            assertThat(posts).map(Item.RawPost::identity).doesNotHaveDuplicates();
        }
        assertThat(Read.text("{\"thread\":{\"post\":%1$s,\"replies\":[{\"post\":%1$s}]}}".formatted(post))
                        .posts())
                .hasSize(2);
        assertThat(Read.text("{\"feed\":[]}").items()).containsExactly(new Item.Notice());
    }

    @Test
    void anOutboxGivesItsPublicStatusesAndBoosts() {
        String start =
                "{\"id\":\"https://a.example/9\",\"actor\":\"https://a.example/a\",\"published\":\"2024-05-12T10:00:00Z\",";
        String note = """
                "type":"Create","object":{"id":"https://a.example/1","to":["%s"],"summary":"warning","content":"<p>a</p>","contentMap":{"de":"<p>a</p>"}}}""";
        String everyone = "https://www.w3.org/ns/activitystreams#Public";
        Read read = Read.text(String.join(
                "\n",
                start + note.formatted(everyone),
                start + note.formatted("https://a.example/a/followers"),
                start + "\"type\":\"Announce\",\"to\":\"" + everyone + "\",\"object\":\"https://a.example/1\"}"));

        assertThat(read.posts())
                .extracting("text", "language", "repost", "original")
                .containsExactly(
                        tuple("warning\n\na", "de", false, null), tuple("", null, true, "https://a.example/1"));
        assertThat(read.all(Item.Filtered.class)).hasSize(1);
    }

    @Test
    void ofAnAccountsZipFileOnlyThePostsAreRead() throws IOException {
        byte[] picture = {(byte) 0xFF, (byte) 0xD8, 0};
        Read read = Read.bytes(
                Packed.zip(Map.of(
                        "x/data/tweets.js", Read.export("tweets.js"),
                        "x/data/direct-messages.js",
                                "window.YTD.direct_messages.part0 = [{\"text\":\"private\",\"date\":\"2024-05-01\"}]"
                                        .getBytes(UTF_8),
                        "x/data/tweets_media/1.jpg", picture,
                        "x/Your archive.html", "<html>".getBytes(UTF_8),
                        "m/outbox.json", Read.export("outbox.json"),
                        "m/avatar.png", picture,
                        "t/result.json", Read.export("result.json"),
                        "t/photos/1.jpg", picture)),
                Read.UTC);
        assertThat(read.rejects()).isEmpty();
        assertThat(read.posts()).hasSize(8);
    }

    @Test
    void xsArchiveHasItsAuthorAndLongTextsInOtherFiles(@TempDir Path folder) throws IOException {
        String start = "Rain & wind. ".repeat(20);
        String cut = "@kim " + start.replace("&", "&amp;") + "Th… https://t.co/a";
        String tweet = "{'tweet':{'id_str':'%d','created_at':'Sun May 12 10:00:00 +0000 2024','full_text':'%s'}}";
        String note = "{'noteTweet':{'noteTweetId':'%d','core':{'text':'%s'}}}";
        Map<String, String> scripts = Map.of(
                "data/tweets.js",
                "tweets.part0 = [%s,%s,%s]"
                        .formatted(tweet.formatted(100, cut), tweet.formatted(200, cut), tweet.formatted(300, "Rain…")),
                "data/note-tweet.js",
                "note_tweet.part0 = [%s,%s]"
                        .formatted(note.formatted(199, start + "Then a flood"), note.formatted(99, start + "Then sun")),
                "data/account.js",
                "account.part0 = [{'account':{'accountId':'17'}}]");
        var files = new HashMap<String, byte[]>();
        Files.createDirectory(folder.resolve("data"));
        for (var script : scripts.entrySet()) {
            byte[] bytes =
                    ("window.YTD." + script.getValue()).replace('\'', '"').getBytes(UTF_8);
            files.put(script.getKey(), bytes);
            Files.write(folder.resolve(script.getKey()), bytes);
        }

        for (Read read : List.of(
                Read.bytes(Packed.zip(files), Read.UTC), Read.file(folder.resolve("data/tweets.js"), Read.UTC))) {
            assertThat(read.rejects()).isEmpty();
            assertThat(read.texts()).containsExactly(start + "Then sun", start + "Then a flood", "Rain…");
            assertThat(read.posts()).map(Item.RawPost::author).containsOnly("17");
        }
    }

    @Test
    void anEditorsQuotesAndSpacesHideNoEncoding() {
        assertThat(textIn("b’caf\\xc3\\xa9\u00A0isn\\’t’")).isEqualTo("café isn't");
        assertThat(textIn("a\u00A0flood&nbsp;here<br\u00A0/>now")).isEqualTo("a flood here\nnow");
    }

    @Test
    void theBytesThatRPrintsAreDecoded() {
        assertThat(textIn("caf<c3><a9> <f0><9f><98><a2> <b><i>")).isEqualTo("café 😢 <b><i>");
    }

    @Test
    void discordsOwnMessagesAreNoPosts() {
        String message = """
                {"id":"1","type":"%s","timestamp":"2024-05-12T10:00:00Z","isPinned":false,"content":"%s","author":{"id":"7"}}
                """;
        Read read = Read.text(
                message.formatted("Default", "flood") + message.formatted("GuildMemberJoin", "Joined the server."));

        assertThat(read.texts()).containsExactly("flood");
        assertThat(read.all(Item.Notice.class)).hasSize(1);
    }

    @Test
    void aVisibilityIsReadInAnySpellingAndAnUnknownOneIsRejected() {
        Read read = Read.text("""
                date,content,visibility
                2024-05-01,a,public.
                2024-05-01,b,ｐｕｂｌｉｃ
                2024-05-01,c,Private
                2024-05-01,d,1
                """);

        assertThat(read.texts()).containsExactly("a", "b");
        assertThat(read.all(Item.Filtered.class)).hasSize(1);
        assertThat(read.rejects()).singleElement().asString().startsWith("posts:5: the visibility");
    }

    @Test
    void aFewAmbiguousTimesAreRejectedAndMoreStopTheFile() throws IOException {
        Read read = export("one_short_year.csv");
        assertThat(read.posts()).hasSize(2);
        assertThat(read.rejects()).singleElement().asString().startsWith("posts:3: '24-05-12T10:00:00.000Z'");

        assertThat(Read.text("date,text\n25/05/2024,a\n26/05/2024,b\n24-05-12,c")
                        .rejects())
                .hasSize(1);

        String clear = "date,text\n" + "2024-05-12T10:00:00Z,a\n".repeat(60);
        String odd = "01/02/2024,a\n24-05-13,a\n2024-05-12 10:00 IST,a\n";
        assertThat(Read.text(clear + odd).rejects()).hasSize(3);
        assertThatThrownBy(() -> Read.text(clear + odd + odd)).hasMessageContaining(ReadOptions.DATE_ORDER.toString());
    }
}
