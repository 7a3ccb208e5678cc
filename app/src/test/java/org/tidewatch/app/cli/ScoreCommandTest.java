package org.tidewatch.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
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

class ScoreCommandTest {
    @Test
    void aTableKeepsTheInputsCellsAndLeavesAnUnscoredPostEmpty(@TempDir Path folder) throws IOException {
        Path table = Files.writeString(folder.resolve("a.csv"), """
        id,text,Note,language
        007,I am so scared of the floods in Austria,=1+1,en
        8,Bugün hava çok güzel,-2.5,tr
        """);
        Path json = Files.writeString(
                folder.resolve("b.jsonl"), "{\"id\":9,\"text\":\"RT @a: a calm day\",\"note\":{\"a\":1}}\n");
        Path out = folder.resolve("scores.csv");

        Ran.exits(0, "score", table, json, "--out", out, "--keep", "Note,language", "--embeddings");

        List<NamedCsvRecord> rows;
        try (var csv = CsvReader.builder().ofNamedCsvRecord(out)) {
            rows = csv.stream().toList();
        }
        assertThat(rows)
                .map(row -> row.getFields().subList(0, 6))
                .containsExactly(
                        List.of("007", "'=1+1", "en", "en", "AT", "0"),
                        List.of("8", "-2.5", "tr", "tr", "", "0"),
                        List.of("9", "{\"a\":1}", "", rows.get(2).getField("language"), "", "1"));
        assertThat(rows.get(0).getHeader()).startsWith("id", "Note", "input_language", "language", "places", "repost");
        assertThat(rows.get(1).getFields().stream().skip(6)).containsOnly("");
        assertThat(rows.get(0).getField("counted.emotion.fear")).isEqualTo("1");
        assertThat(rows.get(0).getField("counted.reporting.help")).isEmpty();
        assertThat(Ran.exits(0, "score", table).out())
                .as("the scores without embeddings")
                .contains("\"emotion.fear\":" + rows.get(0).getField("emotion.fear") + ",");
        assertThat(rows.get(0).getHeader().stream()
                        .filter(name -> name.matches("d\\d+"))
                        .mapToDouble(
                                name -> Math.pow(Double.parseDouble(rows.get(0).getField(name)), 2))
                        .sum())
                .isBetween(0.999, 1.001);
    }

    @Test
    void aColumnThatNoPostHasIsRefusedAndLeavesNoFile(@TempDir Path folder) throws IOException {
        Path out = folder.resolve("scores.parquet");
        for (String posts : List.of("text\na calm day\n", "{\"text\":\"a calm day\"}\n")) {
            Path file = Files.writeString(folder.resolve("posts"), posts);
            assertThat(Ran.exits(1, "score", file, "--out", out, "--keep", "regoin")
                            .err())
                    .contains("--keep names 'regoin'");
            assertThat(folder).isDirectoryNotContaining("glob:**scores*");
        }
    }

    @Test
    void eachLineNamesItsLanguageAndAnUncoveredOneHasNoScores(@TempDir Path folder) throws IOException {
        Path texts = Files.write(
                folder.resolve("texts.txt"), List.of("Ce train a du retard", "Nishit", "Bugün hava çok güzel"));

        List<String> lines = Ran.exits(0, "score", texts).out().lines().toList();

        assertThat(lines.get(0)).contains("\"language\":\"fr\"");
        assertThat(lines.get(1)).contains("\"language\":\"und\"", "toxicity.toxic");
        assertThat(lines.get(2)).contains("\"language\":\"tr\",\"places\":[],\"scores\":{},\"signals\":[]");
    }

    @Test
    void scoresAFolderAndAPostFileOnStandardInputInOrder(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("b.csv"), "id,text\nsecond,a calm day\n");
        Files.writeString(folder.resolve("a.txt"), "id;text\nfirst;a calm day\n");
        var out = new StringWriter();
        InputStream keyboard = System.in;
        System.setIn(new ByteArrayInputStream("[{\"id\":\"third\",\"text\":\"a calm day\"}]".getBytes(UTF_8)));
        try {
            int status = TidewatchCommand.commandLine()
                    .setOut(new PrintWriter(out))
                    .execute("score", "--posts", folder.toString(), "-");
            assertThat(status).isZero();
        } finally {
            System.setIn(keyboard);
        }
        assertThat(out.toString().lines()).map(line -> line.split("\"")[3]).containsExactly("first", "second", "third");
    }
}
