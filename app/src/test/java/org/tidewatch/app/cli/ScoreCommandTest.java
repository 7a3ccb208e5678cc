package org.tidewatch.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.app.cli.score.ScoreCommand;
import picocli.CommandLine;

class ScoreCommandTest {
    @Test
    void eachLineNamesItsLanguageAndAnUncoveredOneHasNoScores(@TempDir Path folder) throws IOException {
        Path texts = Files.write(
                folder.resolve("texts.txt"), List.of("Ce train a du retard", "Nishit", "Bugün hava çok güzel"));

        List<String> lines = Ran.exits(0, "score", texts).out().lines().toList();

        assertThat(lines.get(0)).contains("\"language\":\"fr\"");
        assertThat(lines.get(1)).contains("\"language\":\"und\"", "toxicity.toxic");
        assertThat(lines.get(2)).contains("\"language\":\"tr\",\"scores\":{},\"signals\":[]");
    }

    @Test
    void scoresAFolderAndAPostFileOnStandardInputInOrder(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("b.csv"), "id,text\nsecond,a calm day\n");
        Files.writeString(folder.resolve("a.txt"), "id;text\nfirst;a calm day\n");
        var out = new StringWriter();
        InputStream keyboard = System.in;
        System.setIn(new ByteArrayInputStream("[{\"id\":\"third\",\"text\":\"a calm day\"}]".getBytes(UTF_8)));
        try {
            int status = new CommandLine(new ScoreCommand())
                    .setOut(new PrintWriter(out))
                    .execute("--posts", folder.toString(), "-");
            assertThat(status).isZero();
        } finally {
            System.setIn(keyboard);
        }
        assertThat(out.toString().lines()).map(line -> line.split("\"")[3]).containsExactly("first", "second", "third");
    }
}
