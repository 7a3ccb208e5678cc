package org.tidewatch.ingest.table.dated;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tidewatch.core.Setting;
import org.tidewatch.core.table.DatedSeries;
import org.tidewatch.ingest.table.dated.SeriesChoice.Measure;
import org.tidewatch.ingest.table.dated.SeriesChoice.Rows;

/** In the tables here, a tilde ends a line. */
class SeriesReaderTest {
    private static final String EXPORT = """
            date,topic,signal,count,total,coverage,language,version
            2024-01-01,all,emotion.fear,5,100,1,,v1
            2024-01-01,all,emotion.fear,4,10,1,en,v1
            2024-01-01,heat,emotion.fear,1,2,1,,v1
            2024-01-01,all,posts,120,120,1,,v1
            2024-01-02,all,emotion.fear,1,50,0.5,,v1
            2024-01-04,all,emotion.fear,0,80,1,,v1
            2024-01-05,all,emotion.fear,24,96,0.96,,v1
            2024-01-06,all,emotion.fear,0,0,1,,v1
            """;

    @TempDir
    Path folder;

    private final List<String> said = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "date,calls~2024-01-02,1200.5~2024-01-13,-3",
                "Helpline~Export date,2024-05-01~~Date;Calls~13.01.2024;\u22123~02.01.2024;1.200,5",
                "Week ending\tcalls~1/2/2024\t1,200.5~1/5/2024\tNA~1/6/2024\t~1/13/2024\t-3",
                "date,Remarks,calls,Empty~2024-01-02,2 lines down,1200.5,~2024-01-13,,-3,",
                "date,calls,Remarks~2024-01-02,1.2005E+03,~2024-01-13,-\uFF13,",
                "date,calls~2024-01-02T00:00+02:00,1 200.5~2024-01-13,-3~2024-01-13,-3",
                "Question,2nd Jan 2024,3rd Jan 2024,4th Jan 2024,5th Jan 2024,13th Jan 2024~calls,1200.5%,,,-,-3%"
            })
    void everySpellingGivesTheSameSeries(String table) throws IOException {
        assertThat(read(table, null, Measure.SHARE)).isEqualTo("2024-01-02=1200.5 2024-01-13=-3.0");
        assertThat(said).isEmpty();
    }

    @Test
    void monthsAndIsoWeeksAreTheirFirstDays() throws IOException {
        assertThat(read("month,n~2024-02,1~Mar 2024,2~2025-W01,3", null, Measure.SHARE))
                .isEqualTo("2024-02-01=1.0 2024-03-01=2.0 2024-12-30=3.0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "week,posts~2024-W01,1~Total,1|true",
                "month,posts~2024-01,1|true",
                "date,topic,signal,count,grain~2024-01-01,all,posts,1,week|true",
                "date,topic,signal,count,grain~2024-01-01,all,posts,1,day|false",
                "week,posts~2024-01-01,1|false"
            })
    void someTablesShowThatADateStartsItsPeriod(String table, boolean shown) throws IOException {
        assertThat(series(table, "posts", Measure.COUNT).datedByStart()).isEqualTo(shown);
    }

    @Test
    void anExportsMissingAndPartlyCollectedDaysAreNotZero() throws IOException {
        assertThat(read(EXPORT, "emotion.fear", Measure.SHARE))
                .isEqualTo("2024-01-01=5.0 2024-01-04=0.0 2024-01-05=25.0");
        assertThat(said).singleElement().asString().endsWith("partly collected: 1");
        assertThat(read(EXPORT, "emotion.fear", Measure.COUNT))
                .isEqualTo("2024-01-01=5.0 2024-01-04=0.0 2024-01-05=25.0 2024-01-06=0.0");
        assertThat(read("date,count,coverage~2024-01-01,9,1~2024-01-02,1,0.1~2024-01-03,1,", "count", Measure.SHARE))
                .isEqualTo("2024-01-01=9.0");
    }

    @Test
    void aSampleGivesAShareAndNoCount() throws IOException {
        String table = "date,topic,signal,count,total,sample_rate~2024-01-01,all,posts,900,900,1"
                + "~2024-01-01,all,emotion.fear,3,10,0.011~2024-01-02,all,emotion.fear,80,800,1";

        assertThat(read(table, "emotion.fear", Measure.SHARE)).isEqualTo("2024-01-01=30.0 2024-01-02=10.0");
        assertThat(read(table, "posts", Measure.COUNT)).isEqualTo("2024-01-01=900.0");
        assertThatThrownBy(() -> read(table, "emotion.fear", Measure.COUNT))
                .hasMessageContaining("emotion.fear was counted in a sample");
    }

    @Test
    void anExportsSignalAndVersionMustBeClear() {
        assertThatThrownBy(() -> read(EXPORT, null, Measure.SHARE))
                .hasMessageContaining(new Setting("signal") + " among emotion.fear, posts");
        assertThatThrownBy(() -> read(EXPORT + "2024-01-07,all,emotion.fear,1,9,1,,v2", "emotion.fear", Measure.SHARE))
                .hasMessageContaining("version=ID among v1, v2");
    }

    @Test
    void anUnreadableCellIsReportedAndMissing() throws IOException {
        assertThat(read("date,calls~2024-01-01,7~2024-01-02,<5~Total,7", null, Measure.SHARE))
                .isEqualTo("2024-01-01=7.0");
        assertThat(said)
                .hasSize(2)
                .anyMatch(line -> line.contains("'<5' is not a number"))
                .anyMatch(line -> line.contains("'Total' is not a date"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "date,calls~01/02/2024,1|--date-order",
                "date,calls~2024-01-01,1.200|--decimal-mark",
                "date,calls~2024-01-01,53%~2024-01-02,0.5|write them alike",
                "date,calls~2024-01-01 09:00,1~2024-01-01 10:00,1|line 2 and line 3 are both for 2024-01-01",
                "date,calls,chats~2024-01-01,1,2|--signal among calls, chats",
                "date,calls,year~2024-01-01,<5,2024|--signal among calls, year",
                "date,count,total,coverage~2024-01-01,1,2,95|share from 0 to 1",
                "date,calls~45292,1|none of its dates can be read",
                "when,calls~2024-01-01,1|--date-column"
            })
    void doubtStopsTheReading(String table, String advice) {
        assertThatThrownBy(() -> read(table, null, Measure.SHARE))
                .satisfies(e -> assertThat(Setting.spell(e.getMessage(), setting -> "--" + setting.name()))
                        .contains(advice));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "date,region,count,total~2024-01-01,a,1,10~2024-01-01,b,4,40|10",
                "date,kind,count,total~2024-01-01,a,1,10~2024-01-01,b,4,10~2024-01-02,a,1,20~2024-01-02,b,1,20|50"
            })
    void aSumOfRowsAddsTheirOwnTotalsAndCountsACommonOneOnce(String table, double share) throws IOException {
        DatedSeries sum = series(choice(table, null, Map.of(), Rows.ADDED));

        assertThat(sum.values().firstEntry().getValue().value()).isEqualTo(share);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "date,region,count,total~2024-01-01,a,1,10~2024-01-01,b,4,10|equal totals",
                "date,row,count,total~2024-01-01,a1,1,10~2024-01-01,a2,2,10~2024-01-01,b1,4,30~2024-01-01,b2,9,30|equal totals",
                "date,region,calls~2024-01-01,a,1~2024-01-01,b,2~2024-01-01,Total,4|line 4 is for 'Total'",
                "date,region,sad~2024-01-01,a,60%~2024-01-01,b,70%|percentages"
            })
    void aSumOfRowsThatCouldBeWrongIsRefused(String table, String cause) {
        assertThatThrownBy(() -> series(choice(table, null, Map.of(), Rows.ADDED)))
                .hasMessageContaining(cause);
    }

    @Test
    void totalsInAFileServeAnySignalAndAreNotAddedOverRowsThatWereLeftOut() throws IOException {
        String table = "date,region,fear~2024-01-01,a,1~2024-01-01,b,4";
        Path totals =
                Files.writeString(folder.resolve("all.csv"), "date,region,total\n2024-01-01,a,10\n2024-01-01,b,40");

        DatedSeries share =
                SeriesReader.readShare(choice(table, "fear", Map.of(), Rows.ADDED), totals, reject -> {}, said::add);

        assertThat(share.values().firstEntry().getValue().value()).isEqualTo(10);
        SeriesChoice region = choice(table, "fear", Map.of("region", "a"), Rows.ADDED);
        assertThatThrownBy(() -> SeriesReader.readShare(region, totals, reject -> {}, said::add))
                .hasMessageContaining("one value a date");
    }

    @Test
    void rowsThatAgreeCountOnce() throws IOException {
        String table = "date,calls,heat~2024-01-01,1,30~2024-01-01,4,30";

        DatedSeries heat = series(choice(table, "heat", Map.of(), Rows.AGREEING));

        assertThat(heat.values().firstEntry().getValue().value()).isEqualTo(30);
    }

    @Test
    void aSumKeepsNamesWithAPlusAndStaysAPercentage() throws IOException {
        String table = "date,65+ calls,65,calls,chats~2024-01-01,1%,2%,4%,8%";

        assertThat(read(table, "65+ calls + chats", Measure.SHARE)).isEqualTo("2024-01-01=9.0");
        assertThat(series(table, "calls+chats", Measure.SHARE).isPercentWithNoTotal())
                .isTrue();
    }

    @Test
    void aSyntheticExportIsSaidToBeSo() throws IOException {
        read("date,topic,signal,count,total,synthetic~2024-01-01,all,posts,5,5,1", "posts", Measure.COUNT);

        assertThat(said).anyMatch(note -> note.startsWith("Synthetic data"));
    }

    private String read(String table, @Nullable String name, Measure measure) throws IOException {
        return series(table, name, measure).values().entrySet().stream()
                .map(entry -> entry.getKey() + "=" + entry.getValue().value())
                .collect(Collectors.joining(" "));
    }

    private DatedSeries series(String table, @Nullable String name, Measure measure) throws IOException {
        return series(choice(table, name, Map.of(), new SeriesChoice.Shared("all", measure, DatedFormat.USUAL)));
    }

    private SeriesChoice choice(String table, @Nullable String name, Map<String, String> where, Rows rows)
            throws IOException {
        return choice(table, name, where, new SeriesChoice.Shared("all", Measure.SHARE, DatedFormat.USUAL, rows));
    }

    private SeriesChoice choice(
            String table, @Nullable String name, Map<String, String> where, SeriesChoice.Shared shared)
            throws IOException {
        Path file = Files.writeString(folder.resolve("series.csv"), table.replace('~', '\n'));
        return new SeriesChoice(new Setting("signal"), file, null, name, null, null, where, shared);
    }

    private DatedSeries series(SeriesChoice choice) {
        return SeriesReader.read(choice, reject -> said.add(reject.message()), said::add);
    }
}
