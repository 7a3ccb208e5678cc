package org.tidewatch.ingest.authors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.ingest.Ties.Account;

/** The word vectors, likes and images that a study of users reads beside the posts. */
class ViewFilesTest {
    private static final Set<String> WORDS = Set.of("cafe", "rain", "at");

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"", "5 2\n", "\uFEFF5 2\r\n"})
    void wordVectorsAreFoundByTheirFoldedWord(String header) throws IOException {
        Map<String, float[]> vectors = WordVectorFile.read(
                write(header + "Rain 9 9\nCafé 1 -2.5e-1 \nat a@b.c 7 7\nrain\t3\t4\nsun 5 6\n\n"), WORDS);

        assertThat(vectors).containsOnlyKeys("cafe", "rain");
        assertThat(vectors.get("cafe")).containsExactly(1, -0.25f);
        assertThat(vectors.get("rain")).containsExactly(3, 4);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sun 1 2/rain 1          | :2: has 1 numbers, and the first word has 2
            sun 1 2/rain 1 2 3      | :2: has 3 numbers
            sun 1 2/rain 1 nan      | :2: field 3 is not a number
            sun 0,5 0,1             | :1: field 2 is not a number
            sun,1,2                 | :1: a line needs a word and 2
            sun 1 2                 | for none of the words
            9 2/sun 1 2/rain 1 2    | says that it has 9 words, and has 2
            """)
    void aFaultInWordVectorsIsNamed(String lines, String message) throws IOException {
        Path file = write(lines.replace('/', '\n'));

        assertThatThrownBy(() -> WordVectorFile.read(file, WORDS)).hasMessageContaining(message);
    }

    @Test
    void binaryWordVectorsAreRefusedAsSuch() throws IOException {
        Path file = Files.write(folder.resolve("vectors.bin"), new byte[] {'1', ' ', '2', '\n', 'a', ' ', -1, -2, 7});

        assertThatThrownBy(() -> WordVectorFile.read(file, WORDS)).hasMessageContaining("binary format");
    }

    @Test
    void aLikeCountsOnceAndARoundedOneIsRefused() throws IOException {
        assertThat(LikeTable.read(write("User,Tweet ID\nada,1\nada,1.0\nada,2"), null, null)
                        .values())
                .singleElement()
                .satisfies(items -> assertThat(items).hasSize(2));
        assertThatThrownBy(() -> LikeTable.read(write("user,item\nada,1.32E+18"), null, null))
                .hasMessageContainingAll(":2:", "rounded");
        assertThatThrownBy(() -> LikeTable.read(write("user,thing\nada,1"), null, null))
                .hasMessageContaining("no column says what was liked");
    }

    @Test
    void anImageBelongsToTheAccountThatItOrItsFolderIsNamedAfter() throws IOException {
        Path portrait = Files.createFile(folder.resolve("ada.bsky.social.jpg"));
        Path album = Files.createDirectory(folder.resolve("@bo.example"));
        Path photo = Files.createFile(album.resolve("1.png"));
        Files.createFile(album.resolve(".DS_Store"));

        assertThat(ImageFolder.list(folder))
                .isEqualTo(Map.of(
                        new Account(null, "ada.bsky.social"), List.of(portrait),
                        new Account(null, "bo.example"), List.of(photo)));
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("input"), text);
    }
}
