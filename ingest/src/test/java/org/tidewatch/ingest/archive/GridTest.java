package org.tidewatch.ingest.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.ingest.Item.Reject;
import org.tidewatch.ingest.archive.content.Content;

class GridTest {
    @Test
    void aWorkbookGivesTheNamedSheetOrSaysWhichItTook(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("calls.xlsx");
        try (OutputStream out = Files.newOutputStream(file);
                var workbook = new Workbook(out, "test", null)) {
            workbook.newWorksheet("Notes").value(0, 0, "About these figures");
            for (String region : List.of("North", "South")) {
                Worksheet sheet = workbook.newWorksheet(region);
                sheet.value(0, 0, "Calls to the helpline");
                sheet.value(2, 0, "Date");
                sheet.value(2, 1, region);
                sheet.value(3, 0, LocalDate.of(2024, 1, 2));
                sheet.style(3, 0).format("dd/mm/yyyy").set();
            }
        }

        assertThat(read(file, null))
                .containsExactly("Date|North", "2024-01-02|", file + ": of its 3 sheets, 'North' was read");
        assertThat(read(file, "south")).containsExactly("Date|South", "2024-01-02|");
        assertThatThrownBy(() -> read(file, "West")).hasMessageContaining("its sheets are Notes, North, South");
    }

    private static List<String> read(Path file, @Nullable String sheet) {
        var seen = new ArrayList<String>();
        Grid.read(Content.of(file), sheet, null, new Grid.Reader() {
            @Override
            public boolean isHeader(List<String> names) {
                return names.contains("date");
            }

            @Override
            public String wantedHeader() {
                return "a date";
            }

            @Override
            public Consumer<Table.Row> start(Table.Row header) {
                Consumer<Table.Row> rows = row -> seen.add(String.join("|", row.cells()));
                rows.accept(header);
                return rows;
            }

            @Override
            public void reject(Reject reject) {
                seen.add(reject.message());
            }

            @Override
            public void note(String note) {
                seen.add(note);
            }
        });
        return seen;
    }
}
