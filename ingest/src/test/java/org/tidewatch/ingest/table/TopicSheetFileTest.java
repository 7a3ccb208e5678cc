package org.tidewatch.ingest.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.table.TopicSheet;

class TopicSheetFileTest {
    private static final String[][] SHEET = {
        {"#", "Topic", "Label", "Alpha", "Outliers Alpha", "Query", "Length_charact"},
        {"1", "Measles", "Measles", "0.025", "0.05", "measles OR sarampión", "20"},
        {"2", "Q fever", "Q fever", "0.025", "0.05", "\"Q fever\" OR \"fièvre d'Australie\"", "30"},
        {"3", "ｍeasles", "Measles", "0.025", "0.05", "rougeole -vaccin", "16"},
        {"4", "Plague", "Plague", "0.025", "0.05", "plague", "6"},
        {"5", "Plague", "Plague", "0.025", "0.05", "peste from:who", "14"},
        {"", "", "", "", "", "", "0"}
    };
    private static final Map<String, String> TOPICS = Map.of(
            "Measles", "measles OR sarampión OR (rougeole NOT vaccin)",
            "Q fever", "\"Q fever\" OR \"fièvre d'Australie\"");

    @TempDir
    private Path folder;

    @Test
    void aWorkbookBecomesTopicsLessThoseWithARefusedRow() throws IOException {
        TopicSheet sheet = TopicSheetFile.read(workbook(), null);

        assertThat(sheet.topics()).isEqualTo(TOPICS);
        assertThat(sheet.refusals()).singleElement().asString().contains("Row 6: 'from:who'", "'Plague' is left out");
        assertThat(sheet.notes()).singleElement().asString().contains("alphas are not carried over");
    }

    @Test
    void aRowThatCouldBelongToAnyTopicStopsTheImport() throws IOException {
        Path sheet = Files.writeString(folder.resolve("topics.csv"), "Topic;Query\nflu;flu\n;grippe\n");

        assertThatThrownBy(() -> TopicSheetFile.read(sheet, null))
                .hasMessageContaining("row 3: has a query and no topic");
    }

    private Path workbook() throws IOException {
        Path file = folder.resolve("topics.xlsx");
        try (var out = Files.newOutputStream(file);
                var workbook = new Workbook(out, "test", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("Topics");
            for (int row = 0; row < SHEET.length; row++) {
                for (int column = 0; column < SHEET[row].length; column++) {
                    sheet.value(row, column, SHEET[row][column]);
                }
            }
        }
        return file;
    }
}
