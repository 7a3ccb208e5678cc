package org.tidewatch.ingest.authors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.tidewatch.core.post.AuthoredPost;
import org.tidewatch.core.post.Exposure;
import org.tidewatch.core.time.Span;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.Pseudonyms;
import org.tidewatch.ingest.archive.AccountTable;
import org.tidewatch.ingest.archive.Archive;
import org.tidewatch.ingest.archive.ReadOptions;

class AuthorReaderTest {
    private static final Span ALWAYS = new Span(Long.MIN_VALUE, Long.MAX_VALUE);

    @TempDir
    private Path folder;

    private static final class Posts implements Consumer<AuthoredPost> {
        final List<AuthoredPost> all = new ArrayList<>();

        @Override
        public void accept(AuthoredPost post) {
            all.add(post);
        }
    }

    /** In each, the first post addresses the author of the second, who is not known until then. */
    static Stream<String> conversations() {
        return Stream.of(
                "user,created_at,text\nada,2024-03-01,thanks @BO and ada@example.org\nbo,2024-03-01,hello",
                "user,created_at,text\nada,2024-03-01,RT @bo: hello @cy\nbo,2024-03-01,hello",
                "user_id,screen_name,created_at,text\n11,ada,2024-03-01,hi @bo\n22,bo,2024-03-01,hello",
                "user_id,in_reply_to_user_id,created_at,text\n11,22,2024-03-01,hi\n22,,2024-03-01,hello",
                """
                {"id_str":"1","created_at":"2024-03-01T10:00:00Z","text":"hi","user":{"id_str":"11"},"entities":{"user_mentions":[{"id_str":"22","screen_name":"bo"}]}}
                {"id_str":"2","created_at":"2024-03-01T10:00:00Z","text":"hello","user":{"id_str":"22"}}""",
                """
                {"id":"1","created_at":"2024-03-01T10:00:00Z","text":"hi","author_id":"11","referenced_tweets":[{"type":"replied_to","id":"2"}]}
                {"id":"2","created_at":"2024-03-01T10:00:00Z","text":"hello","author_id":"22"}""",
                """
                {"id":"c1","author":"ada","created_utc":1709287200,"subreddit":"s","link_id":"t3_x","parent_id":"t1_c2","body":"hi"}
                {"id":"c2","author":"bo","created_utc":1709287200,"subreddit":"s","link_id":"t3_x","parent_id":"t3_x","body":"hello"}""",
                """
                {"did":"did:plc:a","time_us":1709287200000000,"kind":"commit","commit":{"rev":"3l3qo2vutsw2b","operation":"create","collection":"app.bsky.feed.repost","rkey":"1","record":{"createdAt":"2024-03-01T10:00:00Z","subject":{"uri":"at://did:plc:b/app.bsky.feed.post/2"}}}}
                {"did":"did:plc:b","time_us":1709287200000000,"kind":"commit","commit":{"rev":"3l3qo2vutsw2b","operation":"create","collection":"app.bsky.feed.post","rkey":"2","record":{"createdAt":"2024-03-01T10:00:00Z","text":"hello"}}}""",
                """
                {"id":"1","uri":"https://a.example/1","created_at":"2024-03-01T10:00:00Z","visibility":"public","content":"<p>hi</p>","account":{"url":"https://a.example/@ada","acct":"ada"},"mentions":[{"url":"https://b.example/@bo","acct":"bo@b.example"}]}
                {"id":"2","uri":"https://b.example/2","created_at":"2024-03-01T10:00:00Z","visibility":"public","content":"<p>hello</p>","account":{"uri":"https://b.example/users/bo","url":"https://b.example/@bo","acct":"bo@b.example"}}""");
    }

    @ParameterizedTest
    @MethodSource("conversations")
    void aMentionReplyOrRepostMeetsItsAuthor(String archive) throws IOException {
        List<AuthoredPost> posts = read(archive, AccountTable.NONE);

        assertThat(posts).hasSize(2);
        assertThat(posts.get(0).contacts()).containsExactly(posts.get(1).account());
        assertThat(posts.get(0).text()).doesNotContainIgnoringCase("bo").doesNotContain("hello");
        assertThat(posts.get(1).contacts()).isEmpty();
    }

    @Test
    void aTableOfAccountsJoinsHandlesToIdsAndGivesTheAttribute() throws IOException {
        AccountTable accounts =
                accounts("\uFEFFMembers\r\nUser;Handle;Party\r\n11;ada;red \r\n\r\n22;@Bo;blue\r\n33;cy;\r\n");

        List<AuthoredPost> posts = read("user,created_at,text\n11,2024-03-01,hi @bo\n22,2024-03-01,hello", accounts);

        assertThat(posts.get(0).contacts()).containsExactly(posts.get(1).account());
        assertThat(new AuthorReader(accounts, ALWAYS, true).attributes())
                .isEqualTo(Map.of(posts.get(0).account(), "red", posts.get(1).account(), "blue"));
    }

    @Test
    void aTableThatContradictsItselfOrHasRoundedIdsIsRefused() throws IOException {
        var reader = new AuthorReader(accounts("user,party\n11,red\n11,blue"), ALWAYS, true);

        assertThatThrownBy(reader::attributes).hasMessageContaining("accounts.csv:3: an earlier row");
        assertThatThrownBy(() -> accounts("user,party\n1.01105E+18,red")).hasMessageContainingAll(":2:", "rounded");
        assertThatThrownBy(() -> accounts("user,handle,party\n1.01105E+18,ada,red"))
                .hasMessageContainingAll(":2:", "rounded");
    }

    @Test
    void aBioOfSeveralLinesIsOneRowButStrayQuotesSwallowNone() throws IOException {
        assertThat(accounts("user,bio\nada,\"Mother\nRunner, cook\nTop 1,000\"\nbo,Sailor")
                        .rows())
                .hasSize(2);
        assertThatThrownBy(() -> accounts("user,bio\nada,\"Mother\nbo,Sailor\ncy,Cook\""))
                .hasMessageContaining("not closed");
    }

    @Test
    void onlyWhatStandsIsHandedOnInEitherOrder() {
        var items = new ArrayList<Item>(List.of(
                post("1", 0, "ada", "first draft"),
                post("1", 1, "ada", "edited"),
                post("2", 0, "ada", "copied"),
                post("2", 0, "ada", "copied"),
                post("3", 0, "ada", "deleted"),
                new Item.RawDeletion("3"),
                post("4", 0, "bo", "of a closed account"),
                new Item.RawOwnerDeletion("bo"),
                post("5", 0, "ada", "emptied"),
                post("5", 1, "ada", "[removed]"),
                post("6", 0, "[deleted]", "of nobody")));

        for (int order = 0; order < 2; order++) {
            var reader = new AuthorReader(AccountTable.NONE, ALWAYS, false);
            assertThat(reader.read(items::forEach, Posts::new, reject -> {}).all)
                    .extracting(AuthoredPost::text)
                    .containsExactlyInAnyOrder("edited", "copied");
            assertThat(reader.withoutAuthor()).isEqualTo(1);
            Collections.reverse(items);
        }
    }

    @Test
    void anAuthorWhoAsksNotToBeShownLeavesNoTextOrTieInEitherOrder() {
        var items = new ArrayList<Item>(List.of(
                post("1", 0, "ada", "before her wish @cy"),
                new Item.RawConcealment("ada"),
                post("2", 0, "bo", "labelled @cy").with(Exposure.CONCEALED),
                post("3", 0, "bo", "from an older page"),
                post("4", 0, "cy", "shown")));

        for (int order = 0; order < 2; order++) {
            var reader = new AuthorReader(AccountTable.NONE, ALWAYS, true);
            List<AuthoredPost> posts = reader.read(items::forEach, Posts::new, reject -> {}).all;
            assertThat(posts).extracting(AuthoredPost::text).containsExactlyInAnyOrder("", "", "", "shown");
            assertThat(posts).allMatch(post -> post.contacts().isEmpty());
            assertThat(reader.concealed()).isEqualTo(3);
            Collections.reverse(items);
        }
    }

    @Test
    void repostsShareTheirOriginalAndItsAuthor() throws IOException {
        List<AuthoredPost> posts = read(
                "user,created_at,text\nada,2024-03-01,RT @cy: hello\nbo,2024-03-01,RT @cy: hello\n"
                        + "di,2024-03-01,RT @cy: goodbye\ncy,2024-03-01,hello @ada",
                AccountTable.NONE);

        assertThat(posts.get(0).reposted()).hasSize(2).isEqualTo(posts.get(1).reposted());
        assertThat(posts.get(2).reposted())
                .contains(posts.get(3).account())
                .isNotEqualTo(posts.get(0).reposted());
        assertThat(posts.get(3).reposted()).isEmpty();
    }

    @Test
    void aUsersPseudonymIsNotThatUnderWhichPostsAreScored() {
        var pseudonyms = new Pseudonyms("secret".getBytes(UTF_8));

        assertThat(pseudonyms.ofUser("ada"))
                .doesNotContain(pseudonyms.ofAuthor("ada"))
                .isNotEqualTo(new Pseudonyms("other".getBytes(UTF_8)).ofUser("ada"));
    }

    static Item.RawPost post(String id, long version, String author, String text) {
        return new Item.RawPost(id, id, version, author, Instant.EPOCH, text, null, text.startsWith("RT @"));
    }

    private AccountTable accounts(String table) throws IOException {
        return AccountTable.read(
                Files.writeString(folder.resolve("accounts.csv"), table),
                null,
                new AccountTable.Wanted("party", List.of(), List.of()),
                null);
    }

    private List<AuthoredPost> read(String archive, AccountTable accounts) throws IOException {
        Path file = Files.writeString(folder.resolve("posts"), archive + "\n");
        var options = ReadOptions.countingIn(ZoneOffset.UTC).withTies();
        return new AuthorReader(accounts, ALWAYS, true)
                .read(items -> Archive.read(file, options, items), Posts::new, reject -> {
                    throw new AssertionError(reject.message());
                })
                .all;
    }
}
