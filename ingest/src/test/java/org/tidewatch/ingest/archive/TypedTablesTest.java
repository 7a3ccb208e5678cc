package org.tidewatch.ingest.archive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Map;
import org.dhatim.fastexcel.VisibilityState;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.ingest.Item;

/** Workbooks and Parquet, whose cells are numbers and dates as well as text. */
class TypedTablesTest {
    private static final Instant TEN = Instant.parse("2021-01-06T10:00:00Z");
    private static final ZoneId VIENNA = ZoneId.of("Europe/Vienna");

    @TempDir
    Path folder;

    static void row(Worksheet sheet, int row, Object... cells) {
        for (int column = 0; column < cells.length; column++) {
            if (cells[column] instanceof Number number) {
                sheet.value(row, column, number);
            } else if (cells[column] instanceof LocalDateTime time) {
                sheet.value(row, column, time);
                sheet.style(row, column).format("dd/mm/yyyy hh:mm").set();
            } else if (cells[column] instanceof LocalDate date) {
                sheet.value(row, column, date);
                sheet.style(row, column).format("[$-409]d-mmm-yy").set();
            } else if (cells[column] != null) {
                sheet.value(row, column, cells[column].toString());
            }
        }
    }

    @Test
    void aSheetIsReadBelowItsTitleWhateverItsCellsHold() throws IOException {
        Read read = Read.saved(folder, Packed.workbook(workbook -> {
            Worksheet sheet = workbook.newWorksheet("Posts");
            row(sheet, 0, "Export of posts");
            row(sheet, 2, null, "Tweet ID", "Created At", "Text", "User");
            row(sheet, 3, null, 9.21447E17, LocalDateTime.of(2021, 1, 6, 10, 0), "one_x000D_\ntwo", 7);
            row(sheet, 5, null, 9.21447E17, 1609927200, "=1+1");
            row(sheet, 6, null, 3, "2021-01-06T10:00:00Z", 2021, "[deleted]");
            row(sheet, 7, null, 4, "soon", "four");
        }));
        assertThat(read.posts())
                .extracting("text", "time", "author")
                .containsExactly(tuple("one\ntwo", TEN, "7"), tuple("=1+1", TEN, null), tuple("2021", TEN, null));
        assertThat(read.posts()).map(Item.RawPost::identity).doesNotHaveDuplicates();
        assertThat(read.rejects()).singleElement().asString().contains("posts!Posts:8: 'soon' is not a time");
    }

    @Test
    void everyVisibleSheetIsReadOrNamed() throws IOException {
        byte[] file = Packed.workbook(workbook -> {
            row(workbook.newWorksheet("Notes"), 0, "Collected in January");
            for (String name : new String[] {"January", "February", "Scratch"}) {
                Worksheet sheet = workbook.newWorksheet(name);
                row(sheet, 0, "date", "text");
                row(sheet, 1, LocalDate.of(2021, 1, 6), name);
                sheet.setVisibilityState(name.equals("Scratch") ? VisibilityState.HIDDEN : VisibilityState.VISIBLE);
            }
            workbook.newWorksheet("Empty");
        });
        Read read = Read.bytes(Packed.in("zip", file), ReadOptions.countingIn(VIENNA));
        assertThat(read.texts()).containsExactly("January", "February");
        assertThat(read.posts().get(0).time()).isEqualTo("2021-01-05T23:00:00Z");
        assertThat(read.rejects()).singleElement().asString().contains("!Notes:1: the sheet was not read");
        assertThatThrownBy(() -> Read.bytes(file, Read.naming(Field.TEXT, "body")))
                .hasMessageContaining("no sheet has a header");
    }

    @Test
    void aSheetKeepsTheTimeOfDayApartAndKnowsNoZone() throws IOException {
        byte[] file = Packed.workbook(workbook -> {
            Worksheet sheet = workbook.newWorksheet("Posts");
            row(sheet, 0, "date", "time", "text");
            row(sheet, 1, LocalDateTime.of(2021, 1, 6, 0, 0), 10.0 / 24, "a");
            sheet.style(1, 1).format("h:mm").set();
        });
        assertThat(Read.bytes(file, Read.UTC).posts().get(0).time()).isEqualTo(TEN);
        assertThatThrownBy(() -> Read.bytes(file, ReadOptions.countingIn(VIENNA)))
                .hasMessageContaining(ReadOptions.INPUT_ZONE.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"snappy", "gzip", "zstd", "lz4", "spark"})
    void parquetIsReadWithItsStructsAndLists(String name) throws IOException {
        Read read = Read.bytes(Packed.parquet(name), Read.naming(Field.SPLIT, "user.region"));
        assertThat(read.items())
                .extracting("identity", "time", "text", "author", "language", "repost", "split")
                .containsExactly(
                        tuple("1346763571200000001", TEN, "one\ntwo", "7", "en", false, "north"),
                        tuple("1346763571200000002", TEN.plusSeconds(60), "café 🌊", null, "", true, null),
                        tuple("1346763571200000003", TEN.plusSeconds(120), "", "9", "fr", false, null));
        assertThat(read.layouts().get(0).columns()).containsEntry(Field.AUTHOR, "user_id");
    }

    @ParameterizedTest
    @ValueSource(strings = {"date", "local", "epoch", "decimal"})
    void parquetHoldsTimesInManyTypes(String column) throws IOException {
        assertThat(Read.bytes(Packed.parquet("types"), Read.naming(Field.TIME, column))
                        .items())
                .extracting("time", "author")
                .containsExactly(tuple(TEN, null));
    }

    @Test
    void parquetThatCannotBeReadSaysWhy() throws IOException {
        byte[] whole = Packed.parquet("snappy");
        assertThat(Read.saved(folder, Arrays.copyOf(whole, whole.length - 9)).rejects())
                .singleElement()
                .asString()
                .contains("cut short");
        assertThatThrownBy(() -> Read.saved(folder, Packed.parquet("brotli"))).hasMessageContaining("BROTLI");
        var local = new ReadOptions(Map.of(Field.TIME, "local"), null, VIENNA, null, true);
        assertThatThrownBy(() -> Read.bytes(Packed.parquet("types"), local))
                .hasMessageContaining(ReadOptions.INPUT_ZONE.toString());
    }
}
