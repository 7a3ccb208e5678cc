package org.tidewatch.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NewsSitesTest {
    @Test
    void anArticleHasItsRegisteredDomain() {
        assertThat(Links.newsSiteOf("https://tirol.Example.co.uk/stories/31?utm_source=x"))
                .contains("example.co.uk");
        assertThat(Links.newsSiteOf("www.example.com/?p=12")).contains("example.com");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://t.co/abc",
                "https://bit.ly/abc",
                "https://youtu.be/abc",
                "https://x.com/ana/status/1",
                "https://i.redd.it/a.png",
                "https://ana.substack.com/p/a-post",
                "https://ana.blogspot.com/2021/a.html",
                "https://ana.github.io/a",
                "https://example.org/@ana/1",
                "https://example.org/notes/9a",
                "https://example.org/~ana/a",
                "https://ana.me/a",
                "https://example.com/",
                "https://github.io/a",
                "https://localhost/a",
                "at://did:plc:a/b",
                ""
            })
    void platformsShortenersAndPersonalPagesHaveNone(String address) {
        assertThat(Links.newsSiteOf(address)).isEmpty();
    }
}
