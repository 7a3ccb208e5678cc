package org.tidewatch.ingest.archive.content;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ContentTest {
    private static final int LARGE = 33 << 20;

    @Test
    void aLargeCopyStopsWhenTheDiskIsShortAndIsWholeOtherwise() throws IOException {
        try (Content refused = of(LARGE);
                Content large = of(LARGE);
                Content small = of(100)) {
            assertThatThrownBy(() -> refused.asFile(Long.MAX_VALUE))
                    .hasMessageContaining("posts.zip: unpacking it would leave less than");
            assertThat(large.asFile(0)).hasSize(LARGE);
            assertThat(small.asFile(Long.MAX_VALUE)).hasSize(100);
        }
    }

    private static Content of(int size) {
        return Content.of("posts.zip", new ByteArrayInputStream(new byte[size]), null);
    }
}
