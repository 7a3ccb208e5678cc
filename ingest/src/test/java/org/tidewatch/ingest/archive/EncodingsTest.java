package org.tidewatch.ingest.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.SettingFault;

class EncodingsTest {
    private static final Charset WINDOWS = Charset.forName("windows-1252");

    /** A table, JSON lines and a JSON array, each with a plain post and then one with this text. */
    private static List<String> filesWith(String text) {
        String post = "{\"date\":\"2021-01-06\",\"text\":\"%s\"}";
        return List.of(
                "date,text\r\n2021-01-06,tea\r\n2021-01-06," + text + "\r\n",
                post.formatted("tea") + "\n" + post.formatted(text),
                "[\n" + post.formatted("tea") + ",\n" + post.formatted(text) + "]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"})
    void aByteOrderMarkNamesTheEncodingWhateverTheOptionSays(Charset charset) {
        for (String file : filesWith("Straße 🌊")) {
            for (ReadOptions options : List.of(Read.UTC, Read.UTC.withEncoding(WINDOWS))) {
                assertThat(Read.bytes(("\uFEFF" + file).getBytes(charset), options)
                                .texts())
                        .containsExactly("tea", "Straße 🌊");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"windows-1252, café", "windows-1251, наводнение", "Shift_JIS, 洪水です", "GB18030, 洪水来了"})
    void anotherEncodingIsRefusedWholeUntilItIsNamed(Charset charset, String text) {
        for (String file : filesWith(text)) {
            assertThatThrownBy(() -> Read.bytes(file.getBytes(charset), Read.UTC))
                    .isInstanceOfSatisfying(
                            SettingFault.class,
                            fault -> assertThat(fault.setting()).isEqualTo(ReadOptions.ENCODING))
                    .hasMessageContaining("not UTF-8");
            assertThat(Read.bytes(file.getBytes(charset), Read.UTC.withEncoding(charset))
                            .texts())
                    .containsExactly("tea", text);
        }
    }

    @Test
    void excelsGermanCsvKeepsItsUmlauts() throws IOException {
        byte[] file = Read.export("cp1252.csv");
        assertThatThrownBy(() -> Read.bytes(file, Read.UTC)).hasMessageContaining(ReadOptions.ENCODING.toString());
        assertThat(Read.bytes(file, Read.UTC.withEncoding(WINDOWS)).texts())
                .containsExactly("Hochwasser", "Überschwemmung in der Straße", "Regen");
    }

    @Test
    void damageInAUtf8FileCostsOnlyItsRow() {
        byte[] sound = ("date,text\n" + "2021-01-06,café\n".repeat(20)).getBytes(UTF_8);
        Read read = Read.bytes(ArrayUtils.addAll(sound, "2021-01-06,café\n".getBytes(WINDOWS)), Read.UTC);
        assertThat(read.posts()).hasSize(20);
        assertThat(read.rejects()).singleElement().asString().startsWith("posts:22: the text is not UTF-8");
    }

    @Test
    void soItDoesIfTheFileIsCutInsideACharacterOrTheUserSaysUtf8() {
        byte[] whole = "date,text\n2021-01-06,tea\n2021-01-06,café".getBytes(UTF_8);
        assertThat(Read.bytes(Arrays.copyOf(whole, whole.length - 1), Read.UTC).rejects())
                .hasSize(1);
        for (String file : filesWith("café")) {
            Read read = Read.bytes(file.getBytes(WINDOWS), Read.UTC.withEncoding(UTF_8));
            assertThat(read.texts()).containsExactly("tea");
            assertThat(read.rejects()).hasSize(1);
        }
    }
}
