package org.tidewatch.ingest.push;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.tidewatch.ingest.Item;

class FlatPostsTest {
    private static final String POST = "{\"id\": 1, \"text\": \"rain\", \"region\": \" North \"}";

    @Test
    void aPostHasASplitOnlyIfItsSourceNamesTheField() throws Exception {
        assertThat(splitOf(new FlatPosts("own", "region"))).isEqualTo("North");
        assertThat(splitOf(new FlatPosts("own", "party"))).isNull();
        assertThat(splitOf(new FlatPosts("own", null))).isNull();
    }

    @Test
    void aFieldOfPersonsIsRefused() {
        assertThatThrownBy(() -> FlatPosts.requireGroups("own", "user.screen_name"))
                .hasMessageStartingWith("sources.own.split_by: 'user.screen_name' does not name groups");
    }

    private static String splitOf(FlatPosts posts) throws Exception {
        return ((Item.RawPost) posts.decode(POST, Instant.EPOCH)).split();
    }
}
