package org.tidewatch.scorer.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.djl.util.Utils;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.tidewatch.scorer.Fixtures;
import org.tidewatch.scorer.checkpoint.Checkpoint;
import org.tidewatch.scorer.text.Preprocessing;

class TokenizerTest {
    private final Checkpoint checkpoint = Fixtures.bundledCheckpoint();

    @Test
    void longTextGivesTheIdsOfTokenizingAllOfIt() throws IOException {
        var texts = new ArrayList<>(List.of(
                "the tide came in over the road ".repeat(1_300),
                "雨".repeat(40_000),
                "a" + "😀".repeat(20_000),
                " ".repeat(30_000) + "at last some words",
                "https://example.org/" + "x".repeat(30_000) + " after the link",
                "@someone ".repeat(4_000) + "after the mentions"));
        // A word that is unknown when whole, but many tokens when cut, slides across the end of the first prefix.
        for (int gap = 1_650; gap < 1_850; gap += 10) {
            texts.add("a ".repeat(120) + " ".repeat(gap) + "qz".repeat(200) + " and more".repeat(300));
        }

        try (var tokenizer = new Tokenizer(checkpoint, Preprocessing.NONE);
                var whole = HuggingFaceTokenizer.newInstance(
                        new ByteArrayInputStream(checkpoint.tokenizer().json().getBytes(UTF_8)),
                        Map.of("truncation", "true", "maxLength", String.valueOf(checkpoint.maxTokens())))) {
            for (String text : texts) {
                assertThat(tokenizer.encode(text)).isEqualTo(whole.encode(text).getIds());
            }
        }
    }

    @Test
    void wordByWordGivesTheIdsOfTheWholeText() {
        List<String> parts = List.of(
                "RT",
                "rt",
                "@ann",
                "@bo.example:",
                "＠ann",
                "a@b.org",
                "#",
                "#tide",
                "&amp;",
                "https://example.org/a",
                "HTTP://x",
                "http",
                "tide",
                "sooooo",
                "o",
                "kkkk",
                "Flut.",
                "洪水です",
                "وفاة",
                "🇦🇹",
                "😭😭😭",
                "\u200b",
                "\u0301",
                "_",
                "\n",
                "\u00a0",
                "",
                "12",
                "'",
                "x".repeat(40));
        var random = new Random(1);
        try (var tokenizer = new Tokenizer(checkpoint, Preprocessing.NONE)) {
            var cache = new WordCache(tokenizer::encode, checkpoint.maxTokens());
            for (int i = 0; i < 3_000; i++) {
                String text = random.ints(i % 100 == 0 ? 150 : i % 7, 0, parts.size())
                        .mapToObj(part -> parts.get(part) + (random.nextInt(5) == 0 ? "" : " "))
                        .collect(Collectors.joining());

                assertThat(cache.encode(text)).as(text).isEqualTo(tokenizer.encode(text));
            }
        }
    }

    @Test
    void hugeTextIsNotReadToItsEnd() {
        String huge = "the tide came in over the road ".repeat(1_000_000);
        try (var tokenizer = new Tokenizer(checkpoint, Preprocessing.NONE)) {
            long[] ids = Assertions.assertTimeout(Duration.ofSeconds(3), () -> tokenizer.encode(huge));

            assertThat(ids).hasSize(checkpoint.maxTokens());
        }
    }

    @Test
    void libraryIsOfflineAndUnpackedInTheTemporaryFolder() {
        NativeLibraries.tokenizers();

        assertThat(Utils.isOfflineMode()).isTrue();
        assertThat(Utils.getEngineCacheDir()).startsWith(Path.of(System.getProperty("java.io.tmpdir")));
    }
}
