package org.tidewatch.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tidewatch.core.post.Link;
import org.tidewatch.core.post.Masks;

class LinksTest {
    @ParameterizedTest
    @CsvSource(delimiter = ' ', textBlock = """
            https://www.example.co.uk/news/2021/storm-closes-harbour-bridge.html example.co.uk/…/storm-closes-harbour-bridge
            https://example.com/local/storm-closes-harbour-bridge/1234?by=ada example.com/…/storm-closes-harbour-bridge
            example.org/ada/notes-on-the-storm example.org/…/notes-on-the-storm
            https://x.com/ada/status/1 x.com
            https://bsky.app/profile/ada.example.org bsky.app
            https://example.social/@ada/a-post-of-mine example.social
            https://example.org/users/ada-mary-quill-jones example.org
            https://www.linkedin.com/pulse/a-story-ada-quill linkedin.com
            https://ada.blogspot.com/ blogspot.com
            https://example.org/ada-quill example.org
            https://ada.news.example/recall news.example
            """)
    void aLabelHasNoPartThatCouldBeAHandle(String address, String label) {
        assertThat(linksIn("see " + address + ".")).extracting(Link::label).containsExactly(label);
    }

    @Test
    void oneAddressHasOneKeyHoweverItWasShared() {
        assertThat(linksIn("https://example.org/a?id=1 (HTTP://www.Example.org/a/?id=1&utm_source=x#top)"))
                .hasSize(1);
        assertThat(linksIn("https://example.org/a?id=1 https://example.org/a?id=2"))
                .hasSize(2);
    }

    @Test
    void masksAndPrivateAddressesAreNoLinks() {
        assertThat(linksIn(Masks.LINK + " http://192.0.2.1/a https://ada:secret@example.org/ https:// and/or"))
                .isEmpty();
    }

    private static List<Link> linksIn(String text) {
        return Links.of(Masks.linksIn(text), new Pseudonyms(new byte[] {1}));
    }
}
