package org.tidewatch.sink;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tidewatch.core.place.Located;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.BucketCoverage;
import org.tidewatch.core.series.CustomTally;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesSet;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.series.Stage;
import org.tidewatch.core.series.Tally;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Span;
import org.tidewatch.sink.export.CsvTables;
import org.tidewatch.sink.export.Exports;
import org.tidewatch.sink.export.Results;
import org.tidewatch.sink.series.StoredRow;

class DerivedZerosTest extends StoreFixture {
    private static final String DAY = "2021-01-06";
    private static final Slice NORTH = Slice.ofSplit("north");
    private static final Slice GERMAN = Slice.ofLanguage("de");
    private static final SeriesSet BOTH = SeriesSet.of(List.of(ALL.id(), CAPITOL.id()), List.of(Slice.ALL), ALL.id());
    private static final SeriesSet ONLY_ALL = SeriesSet.of(List.of(ALL.id()), List.of(Slice.ALL), ALL.id());
    private static final CustomTask STANCE =
            new CustomTask("stance", "v1", "", true, false, List.of("favour", "against"), List.of());

    @Test
    void resultsTellAZeroFromAGapAndIgnoreWhetherItIsStored() {

        SignalRow zero = row(CAPITOL, "2021-01-06", 1, Stage.SEALED, 0);
        Results gap = results();
        write(BOTH, covering(BOTH, 1, Stage.SEALED));
        Results derived = results();
        write(new SignalRow(zero.series(), zero.bucket(), 1, Stage.SEALED, 1, Tally.zero(), null));

        assertThat(derived.sha256()).isNotEqualTo(gap.sha256());
        assertThat(results()).isEqualTo(derived);
    }

    @Test
    void aFurtherDimensionHasItsZerosAndStaysOutOfTablesThatDoNotAskForIt() throws Exception {
        Slice placed = Slice.ALL.with(Dimension.PLACE, Located.ANYWHERE);
        var set = SeriesSet.of(List.of(ALL.id(), CAPITOL.id()), List.of(Slice.ALL, placed.pattern()), ALL.id());
        write(set, covering(set, 1, Stage.SEALED));
        SignalRow later = row(ALL, "2021-01-07", 1, Stage.SEALED, 8);
        write(new SignalRow(new SeriesKey(ALL.id(), placed), later.bucket(), 1, Stage.SEALED, 1, later.tally(), null));

        assertThat(store.signals().valuesOf(ID))
                .containsEntry(Dimension.PLACE, List.of(Located.ANYWHERE))
                .containsEntry(Dimension.SPLIT, List.of());
        assertThat(store.signals().of(ID, "all", placed, Grain.DAY, ALWAYS))
                .extracting(stored -> stored.row().amountOf("posts").count())
                .containsExactly(0L, 8L);
        assertThat(column("select count from report_divided_signal where topic = 'all' and signal = 'posts'"
                        + " and dimensions ->> 'place' = '(any)' order by date"))
                .containsExactly("0", "8");
        assertThat(column("select distinct split from report_series")).containsExactly("*");
        assertThat(exported(Set.of())).doesNotContain("place", Located.ANYWHERE);
        assertThat(exported(Set.of(Dimension.PLACE))
                        .lines()
                        .filter(line -> line.contains(",posts,") && line.endsWith(",(any)")))
                .as("both topics on the covered day, and the row of the next")
                .hasSize(3);
    }

    @Test
    void viewsAndExportsWithholdTheSameRowsOfAPlace() throws Exception {
        var set = SeriesSet.of(
                List.of(ALL.id(), CAPITOL.id()), List.of(Slice.ALL.with(Dimension.ORIGIN, Slice.EACH)), ALL.id());
        write(
                set,
                from("AT-7", ALL, 20, 20),
                from("AT-9", ALL, 40, 40),
                from("AT-9", CAPITOL, 18, 40),
                from("AT-1", ALL, 18, 18),
                covering(set, 1, Stage.SEALED));
        SignalRow later = from("AT-8", ALL, 30, 30);
        write(new SignalRow(
                later.series(),
                CALENDAR.bucketOf(Grain.DAY, day("2021-01-20")),
                1,
                Stage.SEALED,
                1,
                later.tally(),
                null));

        // AT-1 has nine authors, as has the topic in AT-9, and nobody wrote from AT-8 on the covered day.
        List<String> shown = List.of("all AT-7 20", "all AT-8 30", "all AT-9 40", CAPITOL.topic() + " AT-7 0");
        assertThat(
                        column(
                                "select topic || ' ' || (dimensions ->> 'origin') || ' ' || count from report_divided_signal where signal = 'posts'"))
                .containsExactlyInAnyOrderElementsOf(shown);
        assertThat(exported(Set.of(Dimension.ORIGIN))
                        .lines()
                        .filter(line -> line.contains(",posts,"))
                        .map(line -> line.split(","))
                        .map(cells -> cells[1] + " " + cells[cells.length - 1] + " " + cells[3]))
                .containsExactlyInAnyOrderElementsOf(shown);
        assertThat(store.signals().valuesOf(ID)).containsEntry(Dimension.ORIGIN, List.of("AT-7", "AT-8", "AT-9"));
    }

    @Test
    void manyPlacesReadAtOnceHaveTheRowsAndZerosThatEachHasAlone() {
        Slice pattern = Slice.ALL.with(Dimension.ORIGIN, Slice.EACH);
        var set = SeriesSet.of(List.of(ALL.id(), CAPITOL.id()), List.of(pattern), ALL.id());
        write(
                set,
                from("AT-7", ALL, 20, 20),
                from("AT-9", ALL, 40, 40),
                from("AT-9", CAPITOL, 18, 40),
                covering(set, 1, Stage.SEALED));
        List<Slice> places = Stream.of("AT-9", "AT-1", "AT-7")
                .map(code -> pattern.with(Dimension.ORIGIN, code))
                .toList();
        List<String> signals = List.of("emotion.fear");
        var read = new HashMap<Slice, Map<Grain, List<StoredRow>>>();

        store.signals().forEachPlace(ID, CAPITOL.topic(), places, Map.of(Grain.DAY, ALWAYS), signals, read::put);

        assertThat(places)
                .allSatisfy(place -> assertThat(read.get(place))
                        .usingRecursiveComparison()
                        .isEqualTo(Map.of(
                                Grain.DAY,
                                store.signals().of(ID, CAPITOL.topic(), place, Grain.DAY, ALWAYS, signals))));
        assertThat(read.values().stream()
                        .flatMap(grains -> grains.values().stream())
                        .flatMap(List::stream))
                .extracting(stored ->
                        Objects.requireNonNull(stored.row().population()).count())
                .containsExactlyInAnyOrder(40L, 0L, 20L);
    }

    /** Each author wrote two posts. */
    private static SignalRow from(String origin, SeriesVersion version, long posts, long ofAllTopics) {
        SignalRow row = row(version, "2021-01-06", 1, Stage.SEALED, posts);
        return new SignalRow(
                new SeriesKey(version.id(), Slice.ALL.with(Dimension.ORIGIN, origin)),
                row.bucket(),
                1,
                Stage.SEALED,
                1,
                row.tally(),
                new Amount(ofAllTopics, ofAllTopics / 2, 0, 0));
    }

    private String exported(Set<Dimension> alsoBy) throws IOException {
        var csv = new StringWriter();
        CsvTables.write(new Exports(store, stored(), alsoBy).replaySignals(), csv);
        return csv.toString();
    }

    private Results results() {
        return Results.of(store, stored());
    }

    @Test
    void everyReaderSeesTheSameAsIfTheZerosWereStored() throws SQLException {
        var scored = PLAN.scoredBy(PLAN.model(), List.of(STANCE));
        var parts = SeriesSet.of(List.of(ALL.id(), CAPITOL.id()), List.of(NORTH, GERMAN), ALL.id());
        var filtered = SeriesSet.of(List.of(CAPITOL.id()), List.of(new Slice("x", "*", "*")), null);
        store.dataSets().adopt(ID, scored);
        write(BOTH, parts, filtered, row(ALL, DAY, 2, Stage.CLOSED, 8), row(ALL, "2021-01-08", 2, Stage.CLOSED, 3));
        for (String date : List.of("2021-01-05", DAY, "2021-01-09")) {
            List<BucketCoverage.Part> covered = List.of(
                    new BucketCoverage.Part(BOTH.id(), 1, Map.of("v1", 0.95)),
                    new BucketCoverage.Part(parts.id(), 0.5, Map.of()),
                    new BucketCoverage.Part(filtered.id(), 0.25, Map.of()));
            write(new BucketCoverage(dayOf(date), 2, Stage.CLOSED, covered, List.of(STANCE)));
        }
        var stance = List.of(new CustomTally(STANCE, 0.95, Tally.zero(3)));
        assertThat(daysOf(CAPITOL).get(1))
                .isEqualTo(new SignalRow(
                        whole(CAPITOL),
                        dayOf(DAY),
                        2,
                        Stage.CLOSED,
                        1,
                        Tally.zero(),
                        new Amount(1000, 400, 3, 9),
                        stance));
        assertThat(stored().days()).isEqualTo(new Span(day("2021-01-05"), day("2021-01-10")));
        List<SignalRow> derived = everyRow();
        assertThat(derived).hasSize(3 * 7 + 1);
        List<Object> sparse = allThatIsRead();

        startWithOneEmptyReplay();
        store.dataSets().adopt(ID, scored);
        write(derived.toArray(SignalRow[]::new));
        assertThat(sparse).isEqualTo(allThatIsRead());
    }

    @Test
    void theHighestRevisionSaysWhichSeriesAreZero() {
        write(BOTH, ONLY_ALL, covering(ONLY_ALL, 1, Stage.OPEN));
        assertThat(daysOf(CAPITOL)).isEmpty();

        write(covering(BOTH, 3, Stage.OPEN), covering(ONLY_ALL, 2, Stage.OPEN));
        write(covering(ONLY_ALL, 2, Stage.OPEN));
        assertThat(everyRow()).extracting(SignalRow::revision).containsExactly(3L, 3L);
    }

    @Test
    void aSealedZeroNeverChangesButARowOfItsOwnRevisionMayComeLate() {
        write(BOTH, covering(BOTH, 5, Stage.SEALED), row(CAPITOL, DAY, 1, Stage.CLOSED, 7));
        write(row(CAPITOL, DAY, 6, Stage.SEALED, 7), covering(BOTH, 6, Stage.SEALED));
        assertThat(daysOf(CAPITOL))
                .singleElement()
                .returns(Tally.zero(), SignalRow::tally)
                .returns(5L, SignalRow::revision);

        SignalRow sentAgain = row(CAPITOL, DAY, 5, Stage.SEALED, 2);
        write(sentAgain);
        assertThat(daysOf(CAPITOL)).containsExactly(sentAgain);
    }

    private List<Object> allThatIsRead() throws SQLException {
        var read = new ArrayList<Object>(List.of(
                everyRow(),
                store.signals().slicesOf(ID),
                store.signals().valuesOf(ID).get(Dimension.SPLIT),
                store.languages().withSeries(ID),
                store.baselines().warmingUp(ID),
                stored().days(),
                column(
                        "select r::text from (select data_set, topic, signal, source, language, split, bucket_start, version,"
                                + " stage, coverage, count, total, share, authors, total_authors, reposts from report_signal) r order by 1"),
                column("select r::text from report_series r order by 1")));
        for (Slice slice : store.signals().slicesOf(ID)) {
            for (String topic : stored().topics()) {
                read.add(store.signals().of(ID, topic, slice, Grain.DAY, ALWAYS));
            }
        }
        return read;
    }

    private List<SignalRow> everyRow() {
        var rows = new ArrayList<SignalRow>();
        store.signals().forEach(ID, Grain.DAY, ALWAYS, stored -> rows.add(stored.row()));
        return rows;
    }

    private static BucketCoverage covering(SeriesSet set, long revision, Stage stage) {
        return new BucketCoverage(
                dayOf(DAY), revision, stage, List.of(new BucketCoverage.Part(set.id(), 1, Map.of())), List.of());
    }

    private static Bucket dayOf(String date) {
        return CALENDAR.bucketOf(Grain.DAY, day(date));
    }
}
