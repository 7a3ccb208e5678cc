package org.tidewatch.sink;

import static org.assertj.core.api.Assertions.assertThat;

import blue.strategic.parquet.Hydrator;
import blue.strategic.parquet.ParquetReader;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.alert.Alert;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.Plan;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.Fingerprints;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Calendar;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Period;
import org.tidewatch.sink.export.CsvTables;
import org.tidewatch.sink.export.Exports;
import org.tidewatch.sink.export.ParquetTables;
import org.tidewatch.sink.export.Results;
import org.tidewatch.sink.export.Selection;
import org.tidewatch.sink.export.Table;
import org.tidewatch.sink.intake.Batch;

class ExportsTest extends StoreFixture {
    private static final Slice NORTH = new Slice(Slice.ANY, Slice.ANY, "(north)");

    @Test
    void writesEverySignalByDateAndTopicWithItsDenominator() {
        SignalRow capitol = row(CAPITOL, "2021-01-06", 1, Stage.SEALED, 40);
        put(capitol.tally(), "emotion", new Amount(38, 19, 5, 0));
        put(capitol.tally(), "emotion.fear", new Amount(7, 6, 0, 2));
        put(capitol.tally(), "emotion.anger", new Amount(5, 0, 5, 0));
        write(row(ALL, "2021-01-08", 1, Stage.SEALED, 0), capitol, row(ALL, "2021-01-06", 1, Stage.SEALED, 1000));

        List<String> lines = signals(ID).lines().toList();

        assertThat(lines)
                .hasSize(1
                        + 3
                                * Measures.SIGNALS.stream()
                                        .filter(signal -> Fingerprints.measures(ALL.model(), signal))
                                        .toList()
                                        .size())
                .containsSubsequence(
                        "date,topic,signal,count,total,authors,total_authors,reposts,coverage,version",
                        "2021-01-06,all,posts,1000,1000,500,400,1,1,v" + ALL.id(),
                        "2021-01-06,Capitol,posts,40,1000,20,400,1,1,v" + CAPITOL.id(),
                        "2021-01-06,Capitol,emotion.anger,5,38,,19,0,1,v" + CAPITOL.id(),
                        "2021-01-06,Capitol,emotion.fear,7,38,6,19,2,1,v" + CAPITOL.id(),
                        "2021-01-08,all,posts,0,1000,0,400,1,1,v" + ALL.id());
    }

    @Test
    void aMeanScoreNeedsTheScoresOfAllItsPostsAndATinyShareKeepsItsDigits() {
        SignalRow whole = row(ALL, "2021-01-06", 1, Stage.SEALED, 3_000_000);
        SignalRow upgraded = row(ALL, "2021-01-07", 1, Stage.SEALED, 3_000_000);
        for (SignalRow row : List.of(whole, upgraded)) {
            put(row.tally(), "emotion", new Amount(3_000_000, 10, 0, 0));
            put(row.tally(), "emotion.fear", new Amount(1, 1, 0, 0));
            row.tally().scores()[Measures.indexOf("emotion.fear")] = 750_000L * Tally.SCORE_UNITS;
            row.tally().scores()[Measures.indexOf("emotion")] = row.equals(whole) ? 3_000_000 : 2_999_999;
        }
        write(whole, upgraded);

        assertThat(csv(exports(ID).signals(Selection.EVERY_DAY))
                        .lines()
                        .filter(line -> line.contains(",emotion.fear,")))
                .satisfiesExactly(
                        line -> assertThat(line).contains(",0.000000333333,").endsWith(",0.25,,,,,"),
                        line -> assertThat(line).contains(",0.000000333333,").endsWith(",,,,,,"));
    }

    @Test
    void anUnscoredRunHasPostsAloneDatedInItsZoneAndAFormulaStaysText() {
        var plan = new Plan(Map.of("=SUM(1,2)", "sum"), "Asia/Kathmandu", Scorer.OFF.fingerprint());
        SeriesVersion formula = plan.versions().get(1);
        Bucket newYear = new Calendar(ZoneId.of(plan.zone()))
                .bucketOf(Grain.DAY, Instant.parse("2020-12-31T19:00:00Z").toEpochMilli());
        store.dataSets().adopt(ID, plan);

        write(new SignalRow(whole(formula), newYear, 1, Stage.SEALED, 0.25, Tally.zero(), new Amount(3, 2, 0, 0)));

        assertThat(signals(ID).lines().skip(1))
                .containsExactly("2021-01-01,\"'=SUM(1,2)\",posts,0,3,0,2,0,0.25,v" + formula.id());
    }

    @Test
    void aSignalThatTheModelLacksHasNoRow() {
        var plan = new Plan(Map.of(), "UTC", Fingerprints.of("0123456789ab", List.of("toxicity.threat")));
        Bucket day = new Calendar(ZoneId.of("UTC")).bucketOf(Grain.DAY, 0);
        store.dataSets().adopt(ID, plan);

        write(new SignalRow(whole(plan.versions().get(0)), day, 1, Stage.SEALED, 1, Tally.zero(), null));

        assertThat(signals(ID))
                .contains("toxicity.toxic,0", "toxicity.identity_attack,0")
                .doesNotContain("threat");
    }

    @Test
    void alertsAreTheSameBytesHoweverTheyArrived() {
        Alert first = alert("emotion.fear", "2021-01-06", 30);
        Alert sameDay = alert("posts", "2021-01-06", 50);
        Alert next = alert("emotion.fear", "2021-01-07", 25);
        judge(ALL, "2021-01-06", first, sameDay);
        judge(ALL, "2021-01-07", next);
        store.dataSets().create(new DataSet("other", "Other", DataSet.Kind.REPLAY), PLAN);
        var atOnce = verdict(whole(ALL), 0, next, sameDay, first);
        store.write("other", new Batch(List.of(), atOnce, Map.of()));

        assertThat(alerts(ID)).isEqualTo(alerts("other"));
        assertThat(withoutSentences(alerts(ID))).isEqualTo("""
                date,topic,signal,observed,expected,upper,score,unit,episode,kind,severity,evidence,severity_reason
                2021-01-06,all,posts,50,10.25,20,4.333333,authors,ID,unclear,high
                2021-01-06,all,emotion.fear,30,10.25,20,4.333333,authors,ID,unclear,high
                2021-01-07,all,emotion.fear,25,10.25,20,4.333333,authors,ID,unclear,high
                """);
    }

    private static String withoutSentences(String alerts) {
        return alerts.replaceAll("[0-9a-f]{12}", "ID").replaceAll("(?m),The counts to compare.*It reached.*$", "");
    }

    @Test
    void aSplitReplayGainsAColumnThatIsEmptyForTheWhole() {
        SignalRow whole = row(ALL, "2021-01-06", 1, Stage.SEALED, 10);
        write(in(NORTH, row(ALL, "2021-01-06", 1, Stage.SEALED, 4)), whole);
        write(in(new Slice(Slice.ANY, Slice.ANY, "@south"), row(ALL, "2021-01-06", 1, Stage.SEALED, 6)));
        var north = verdict(new SeriesKey(ALL.id(), NORTH), 0, alert("posts", "2021-01-06", 9));
        store.write(ID, new Batch(List.of(), north, Map.of()));
        judge(ALL, "2021-01-06", alert("posts", "2021-01-06", 50));

        assertThat(signals(ID).lines().filter(line -> line.contains(",posts,") || line.startsWith("date")))
                .containsExactly(
                        "date,topic,signal,count,total,authors,total_authors,reposts,coverage,version,split",
                        "2021-01-06,all,posts,10,1000,5,400,1,1,v" + ALL.id() + ",",
                        "2021-01-06,all,posts,4,1000,2,400,1,1,v" + ALL.id() + ",(north)",
                        "2021-01-06,all,posts,6,1000,3,400,1,1,v" + ALL.id() + ",'@south");
        assertThat(withoutSentences(alerts(ID))).isEqualTo("""
                date,topic,signal,observed,expected,upper,score,unit,episode,split,kind,severity,evidence,severity_reason
                2021-01-06,all,posts,50,10.25,20,4.333333,authors,ID,,unclear,medium
                2021-01-06,all,posts,9,10.25,20,4.333333,authors,ID,(north),unclear,medium
                """);
        assertThat(store.alerts().count(ID, Grain.DAY)).isEqualTo(2);
    }

    @Test
    void theHourThatComesTwiceIsTwoRowsWithDifferentStarts() {
        write(at(Grain.HOUR, "2021-11-07T05:00:00Z"), at(Grain.HOUR, "2021-11-07T06:00:00Z"));
        write(in(new Slice("bluesky", "de", Slice.ANY), at(Grain.HOUR, "2021-11-08T04:00:00Z")));
        write(at(Grain.HOUR, "2021-11-08T05:00:00Z"), at(Grain.DAY, "2021-11-07T05:00:00Z"));

        assertThat(csv(exports(ID).signals(postsOn(Grain.HOUR, "2021-11-07"))).replace(ALL.id(), "ID"))
                .isEqualTo("""
                        date,hour,topic,signal,count,total,authors,total_authors,reposts,coverage,stage,grain,start,\
                        source,language,split,version,zone,dataset,share,share_low,share_high,mean_score,\
                        corrected_rate,corrected_low,corrected_high,corrected_at_least,corrected_by
                        2021-11-07,1,all,posts,0,,0,,0,0.5,open,hour,2021-11-07T05:00:00Z,,,,vID,America/New_York,An archive,,,,,,,,,
                        2021-11-07,1,all,posts,0,,0,,0,0.5,open,hour,2021-11-07T06:00:00Z,,,,vID,America/New_York,An archive,,,,,,,,,
                        2021-11-07,23,all,posts,0,,0,,0,0.5,open,hour,2021-11-08T04:00:00Z,bluesky,de,,vID,America/New_York,An archive,,,,,,,,,
                        """);
    }

    @Test
    void aPeriodTakesTheWholeWeeksThatItTouches() {
        write(
                at(Grain.WEEK, "2020-12-22T12:00:00Z"),
                at(Grain.WEEK, "2020-12-29T12:00:00Z"),
                at(Grain.WEEK, "2021-01-05T12:00:00Z"));

        assertThat(csv(exports(ID).signals(postsOn(Grain.WEEK, "2021-01-03")))
                        .lines()
                        .skip(1))
                .singleElement()
                .asString()
                .startsWith("2020-12-28,all,posts,");
    }

    @Test
    void parquetHasTypesNullsAndNamesAsTheyAre(@TempDir Path folder) throws IOException {
        write(in(new Slice(Slice.ANY, Slice.ANY, "=Süd"), at(Grain.DAY, "2021-01-06T12:00:00Z")));
        Path file = folder.resolve("signals.parquet");

        ParquetTables.write(exports(ID).signals(postsOn(Grain.DAY, "2021-01-06")), file);

        assertThat(ParquetReader.readMetadata(file.toFile())
                        .getFileMetaData()
                        .getSchema()
                        .toString())
                .contains("int32 date (DATE)", "int64 start (TIMESTAMP(MILLIS,true))", "binary split (STRING)");
        try (var rows = ParquetReader.streamContent(file.toFile(), new Cells())) {
            assertThat(rows.toList())
                    .singleElement()
                    .satisfies(row -> assertThat(row)
                            .contains("date=18633", "count=0", "total=null", "coverage=0.5", "split==Süd"));
        }
        assertThat(exports(ID).isAscii()).isFalse();
    }

    @Test
    void resultsIgnoreRevisionsAndVersionsAndShowTheMonthOfAnyOtherChange() {
        write(row(ALL, "2021-01-31", 7, Stage.SEALED, 10), row(ALL, "2021-02-01", 1, Stage.SEALED, 20));
        var otherModel = new Plan(PLAN.topics(), PLAN.zone(), "model-2");
        SeriesVersion all = otherModel.versions().get(0);
        store.dataSets().create(new DataSet("other", "Other", DataSet.Kind.REPLAY), otherModel);
        store.write(
                "other",
                new Batch(
                        List.of(
                                row(all, "2021-02-01", 3, Stage.SEALED, 20),
                                row(all, "2021-01-31", 1, Stage.SEALED, 10)),
                        List.of(),
                        Map.of()));
        Results before = Results.of(store, stored());
        assertThat(Results.of(store, store.dataSets().find("other").orElseThrow()))
                .isEqualTo(before);
        assertThat(before.totals().get("all")).containsEntry("posts", 30L);

        SignalRow hour = in(NORTH, at(Grain.HOUR, "2021-02-01T04:00:00Z"));
        hour.tally().counts()[0] = 1;
        write(hour);
        Results after = Results.of(store, stored());
        assertThat(after.sha256()).isNotEqualTo(before.sha256());
        assertThat(after.totals()).isEqualTo(before.totals());
        assertThat(after.months().get("2021-01")).isNotEqualTo(before.months().get("2021-01"));
        assertThat(after.months().get("2021-02")).isEqualTo(before.months().get("2021-02"));

        judge(ALL, "2021-02-01", alert("posts", "2021-02-01", 20));
        assertThat(Results.of(store, stored()).sha256()).isNotEqualTo(after.sha256());
    }

    private static final class Cells implements Hydrator<List<String>, List<String>, String[]> {
        @Override
        public List<String> start() {
            return new ArrayList<>();
        }

        @Override
        public List<String> add(List<String> cells, String[] column, Object value) {
            cells.add(column[0] + "=" + value);
            return cells;
        }

        @Override
        public List<String> finish(List<String> cells) {
            return cells;
        }
    }

    private static Selection postsOn(Grain grain, String date) {
        LocalDate day = LocalDate.parse(date);
        return new Selection(grain, new Period(day, day), Set.of("all"), Set.of("posts"));
    }

    private static SignalRow at(Grain grain, String time) {
        Bucket bucket = CALENDAR.bucketOf(grain, Instant.parse(time).toEpochMilli());
        return new SignalRow(whole(ALL), bucket, 1, Stage.OPEN, 0.5, Tally.zero(), null);
    }

    private static SignalRow in(Slice slice, SignalRow row) {
        var series = new SeriesKey(row.series().version(), slice);
        return new SignalRow(series, row.bucket(), 1, row.stage(), row.coverage(), row.tally(), row.population());
    }

    private String signals(String id) {
        return csv(exports(id).replaySignals());
    }

    private String alerts(String id) {
        return csv(exports(id).replayAlerts());
    }

    private Exports exports(String id) {
        return new Exports(store, store.dataSets().find(id).orElseThrow());
    }

    private static String csv(Table<?> table) {
        try {
            var out = new StringWriter();
            CsvTables.write(table, out);
            return out.toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
