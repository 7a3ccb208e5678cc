package org.tidewatch.ingest.table.dated;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.ingest.archive.content.Content;

class CountsReaderTest {
    @TempDir
    Path folder;

    @Test
    void countsOfASampleAreNamedAndNeedTheirTotals() throws IOException {
        assertThat(
                        notesOn(
                                "date,count,total,sample_rate~2024-01-01,3,9,0.011~2024-01-02,1,2,9.0E-4~2024-01-03,80,800,1~2024-01-04,,,"))
                .singleElement()
                .asString()
                .endsWith("those of the sample: 2");
        assertThat(notesOn("date;count;total;sample_rate~2024-01-01;3;9;0,011")).hasSize(1);
        assertThat(notesOn("date,count,sample_rate~2024-01-01,3,1")).isEmpty();
        assertThatThrownBy(() -> notesOn("date,count,sample_rate~2024-01-01,3,0.5"))
                .hasMessageContaining("needs its column of totals");
    }

    private List<String> notesOn(String table) throws IOException {
        Path file = Files.writeString(folder.resolve("counts.csv"), table.replace('~', '\n'));
        var said = new ArrayList<String>();
        CountsReader.read(
                Content.of(file),
                new CountsReader.Columns("count", null, null, false),
                DatedFormat.USUAL,
                reject -> said.add(reject.message()),
                said::add);
        return said;
    }
}
