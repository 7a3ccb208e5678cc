package org.tidewatch.ingest.bluesky;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.connect.Payloads;
import org.tidewatch.ingest.connect.Unreadable;

class JetstreamEventTest {
    private static final String POST_URI = "at://did:plc:ada/app.bsky.feed.post/k";
    private static final Instant SEEN = Instant.parse("2026-09-21T14:13:20Z");

    private static Item decode(String fields) throws Unreadable {
        return new JetstreamEvent(Payloads.parse(
                        ("{'did':'did:plc:ada','time_us':1790000000000000," + fields + "}").replace('\'', '"')))
                .item();
    }

    private static Item commit(String operation, String type, String revision, String record) throws Unreadable {
        return decode(
                "'kind':'commit','commit':{'operation':'%s','collection':'app.bsky.feed.%s','rkey':'k','rev':'%s','record':{%s}}"
                        .formatted(operation, type, revision, record));
    }

    private static Item.RawPost post(String record) throws Unreadable {
        return (Item.RawPost) commit("create", "post", "3mmoojp7vgo2g", record);
    }

    private static String facet(String type, int start, int end) {
        return "{'index':{'byteStart':%d,'byteEnd':%d},'features':[{'$type':'app.bsky.richtext.facet#%s'}]}"
                .formatted(start, end, type);
    }

    @Test
    void aPostIsNoLaterThanItsEvent() throws Unreadable {
        assertThat(post("'text':'a','createdAt':'2099-01-01T00:00:00Z','langs':['pt','en']"))
                .extracting("identity", "author", "time", "language")
                .containsExactly(POST_URI, "did:plc:ada", SEEN, "pt");
        assertThat(post("'text':'a','createdAt':'2015-01-01T01:00:00+01:00'").time())
                .isEqualTo("2015-01-01T00:00:00Z");
        assertThatThrownBy(() -> post("'text':'a','createdAt':'-999999999-01-01T00:00:00Z'"))
                .hasMessageContaining("createdAt");
    }

    @Test
    void anEditOutranksItsPostAndADeletionNamesIt() throws Unreadable {
        String record = "'text':'a','createdAt':'2026-01-01T00:00:00Z'";
        var edit = (Item.RawPost) commit("update", "post", "3mmoojpa22222", record);
        assertThat(edit.identity()).isEqualTo(POST_URI);
        assertThat(edit.version()).isGreaterThan(post(record).version());
        assertThat(commit("delete", "post", "3mmoojpb22222", "")).isEqualTo(new Item.RawDeletion(POST_URI));
    }

    @Test
    void aRepostIsCreditedToItsSubject() throws Unreadable {
        assertThat(commit(
                        "create",
                        "repost",
                        "3mmoojp7vgo2g",
                        "'createdAt':'2026-01-01T00:00:00Z','subject':{'uri':'at://other'}"))
                .extracting("repost", "original", "text")
                .containsExactly(true, "at://other", "");
    }

    @Test
    void mentionsAndLinksAreMaskedByTheirByteOffsets() throws Unreadable {
        String facets = String.join(
                ",",
                facet("link", 17, 999),
                facet("mention", 5, 11),
                facet("link", 6, 9),
                facet("tag", 12, 16),
                facet("link", 4, 2));
        assertThat(post("'text':'🌊 Ada L. #wet ada.blog/me','createdAt':'2026-01-01T00:00:00Z','facets':[" + facets
                                + "]")
                        .text())
                .isEqualTo("🌊 @user #wet https://link");
        assertThat(post("'text':'a.jp/x洪水','createdAt':'2026-01-01T00:00:00Z','facets':[" + facet("link", 0, 6) + "]")
                        .text())
                .isEqualTo("https://link 洪水");
    }

    @Test
    void aLabelConcealsTheAccountOfAProfileAndLeavesOutAPost() throws Unreadable {
        String label = "'labels':{'values':[{'val':'!no-unauthenticated'}]}";
        String profile =
                "'kind':'commit','commit':{'operation':'update','collection':'app.bsky.actor.profile','rkey':'self','record':{%s}}";

        assertThat(decode(profile.formatted(label))).isEqualTo(new Item.RawConcealment("did:plc:ada"));
        assertThat(decode(profile.formatted(label.replace("!no-unauthenticated", "bot"))))
                .isEqualTo(new Item.Notice());
        assertThat(commit("create", "post", "3mmoojp7vgo2g", label)).isEqualTo(new Item.Filtered());
        assertThat(commit("update", "post", "3mmoojp7vgo2g", label)).isInstanceOf(Item.RawDeletion.class);
    }

    @Test
    void aSyncKeepsOnlyVersionsFromItsOwnOn() throws Unreadable {
        long version = post("'text':'a','createdAt':'2026-01-01T00:00:00.123456789012Z'")
                .version();

        assertThat(decode("'kind':'sync','sync':{'rev':'3mmoojp7vgo2g'}"))
                .isEqualTo(new Item.RawResync("did:plc:ada", SEEN, version));
    }

    @ParameterizedTest
    @CsvSource({
        "false,deleted,true",
        "false,takendown,true",
        "false,suspended,true",
        "false,deactivated,true",
        "false,desynchronized,false",
        "false,throttled,false",
        "true,'',false"
    })
    void anAccountThatIsNoLongerPublicLosesItsPosts(boolean active, String status, boolean deletes) throws Unreadable {
        assertThat(decode("'kind':'account','account':{'active':%s,'status':'%s'}".formatted(active, status)))
                .isEqualTo(deletes ? new Item.RawOwnerDeletion("did:plc:ada", SEEN) : new Item.Notice());
    }
}
