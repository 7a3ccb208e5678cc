package org.tidewatch.sink.export;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.tidewatch.sink.export.Column.Type.DATE;
import static org.tidewatch.sink.export.Column.Type.DECIMAL;
import static org.tidewatch.sink.export.Column.Type.INSTANT;
import static org.tidewatch.sink.export.Column.Type.INTEGER;
import static org.tidewatch.sink.export.Column.Type.TEXT;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.DataSet;
import org.tidewatch.core.InvalidRequest;
import org.tidewatch.core.Setting;
import org.tidewatch.core.report.Disclosure;
import org.tidewatch.core.report.Estimates;
import org.tidewatch.core.report.Sampled;
import org.tidewatch.core.series.Amount;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.series.SeriesKey;
import org.tidewatch.core.series.SeriesVersion;
import org.tidewatch.core.series.SignalRow;
import org.tidewatch.core.series.Slice;
import org.tidewatch.core.time.Bucket;
import org.tidewatch.core.time.Grain;
import org.tidewatch.core.time.Period;
import org.tidewatch.sink.Store;
import org.tidewatch.sink.alerts.StoredAlert;
import org.tidewatch.sink.correction.Corrections;
import org.tidewatch.sink.correction.SeriesCorrections;
import org.tidewatch.sink.series.StoredDataSet;
import org.tidewatch.sink.series.StoredRow;

/**
 * The tables that are made of one data set. They hold no row for a bucket that is missing or withheld. They hold a replay's languages
 * and further dimensions only on request, since a program that adds up rows would count their posts twice.
 */
public final class Exports {
    /** One signal of one stored row. */
    private record Cell(
            SeriesVersion version,
            SignalRow row,
            ZonedDateTime start,
            String signal,
            Amount amount,
            Estimates estimates,
            SeriesCorrections.@Nullable Corrected corrected) {
        Slice slice() {
            return row.series().slice();
        }

        double sampleRate() {
            return Sampled.rateOf(Sampled.of(row, signal));
        }

        @Nullable
        Object total(Function<Amount, @Nullable Object> figure) {
            Amount total = row.totalOf(signal);
            return total == null ? null : figure.apply(total);
        }
    }

    private final Store store;
    private final StoredDataSet stored;
    private final List<Slice> slices;
    private final Set<Dimension> alsoBy;
    /** Those that the settings of a live run named. */
    private final List<String> chosenLanguages;

    public Exports(Store store, StoredDataSet stored) {
        this(store, stored, Set.of());
    }

    /** {@code alsoBy} asks for the series of these dimensions too. */
    public Exports(Store store, StoredDataSet stored, Set<Dimension> alsoBy) {
        this.alsoBy = alsoBy;
        this.store = store;
        this.stored = stored;
        this.slices = store.signals().slicesOf(stored.dataSet().id());
        this.chosenLanguages = store.dataSets().plansOf(stored.dataSet().id()).stream()
                .flatMap(plan -> plan.languages().stream())
                .toList();
    }

    /** A replay's days. The same posts give the same rows, whatever the data set is called. */
    public Table<?> replaySignals() {
        var columns = figures();
        columns.add(versionColumn(cell -> cell.row().series().version()));
        addParts(columns, Cell::slice);
        if (stored.hasScoringSample()) {
            columns.addAll(RateColumns.estimates(Cell::estimates));
            columns.add(RateColumns.sampleRate(Cell::sampleRate));
        }
        return labelled(new Table<>(columns, cells(Selection.EVERY_DAY)));
    }

    /** A row for each alarming day of a replay's series. */
    public Table<?> replayAlerts() {
        var columns = alertFigures();
        addParts(columns, StoredAlert::slice);
        columns.addAll(AssessmentColumns.of(StoredAlert::assessment));
        addSampleRate(columns);
        return labelled(new Table<>(columns, alertRows(Selection.EVERY_DAY)));
    }

    public Table<?> signals(Selection selection) {
        var columns = figures();
        if (selection.grain() == Grain.HOUR) {
            columns.add(
                    1, new Column<>("hour", INTEGER, cell -> (long) cell.start().getHour()));
        }
        columns.add(new Column<>("stage", TEXT, cell -> lowerCase(cell.row().stage())));
        columns.add(new Column<>("grain", TEXT, cell -> selection.grain().id()));
        columns.add(new Column<>("start", INSTANT, cell -> cell.start().toInstant()));
        addOrigin(columns, Cell::version, cell -> cell.row().series().version(), Cell::slice);
        // These come last, so that the columns of release 0.1.0 keep their places.
        columns.addAll(RateColumns.estimates(Cell::estimates));
        columns.addAll(RateColumns.corrected(Cell::corrected));
        if (stored.hasScoringSample()) {
            columns.add(RateColumns.sampleRate(Cell::sampleRate));
        }
        if (stored.versions().stream().anyMatch(SeriesVersion::seeded)) {
            columns.add(new Column<>("seeded", INTEGER, cell -> cell.version().seeded() ? 1L : 0L));
        }
        return labelled(new Table<>(columns, cells(selection)));
    }

    public Table<?> alerts(Selection selection) {
        var columns = alertFigures();
        if (selection.grain() == Grain.HOUR) {
            columns.add(1, new Column<>("hour", INTEGER, row ->
                    (long) startOf(row.version(), row.alert().bucket()).getHour()));
        }
        addOrigin(columns, StoredAlert::version, StoredAlert::signalVersion, StoredAlert::slice);
        columns.addAll(AssessmentColumns.of(StoredAlert::assessment));
        if (stored.dataSet().kind() == DataSet.Kind.LIVE) {
            columns.add(new Column<>("provisional", INTEGER, row -> row.alert().provisional() ? 1L : 0L));
        }
        addSampleRate(columns);
        return labelled(new Table<>(columns, alertRows(selection)));
    }

    /** A row for each theme and day or hour. */
    public Table<?> themes(Selection selection) {
        if (selection.grain() == Grain.WEEK) {
            throw new InvalidRequest(new Setting("grain"), "Themes are found by day and by hour, and not by week.");
        }
        return labelled(ThemeExport.of(store.themes(), stored, selection));
    }

    /** The days of {@code all} alone, since a program that adds up rows would count a topic's posts twice. */
    public Table<?> replayThemes() {
        return themes(new Selection(Grain.DAY, Period.ALWAYS, Set.of(SeriesVersion.ALL_TOPIC), Set.of()));
    }

    /** Whether every name in these tables reads the same in any code page. */
    public boolean isAscii() {
        return Stream.of(
                        Stream.of(stored.dataSet().name()),
                        stored.topics().stream(),
                        store.dataSets().signalsOf(stored.dataSet().id()).stream(),
                        slices.stream().map(slice -> slice.source() + slice.language() + slice.division()))
                .flatMap(names -> names)
                .allMatch(US_ASCII.newEncoder()::canEncode);
    }

    /** The demo's tables keep the columns of release 0.1.0, where its name says that it is synthetic. */
    private <R> Table<R> labelled(Table<R> table) {
        boolean drill = stored.synthetic() && stored.dataSet().kind() == DataSet.Kind.REPLAY;
        return drill ? table.with(new Column<>("synthetic", INTEGER, row -> 1L)) : table;
    }

    private static List<Column<Cell>> figures() {
        return new ArrayList<>(List.of(
                new Column<>("date", DATE, cell -> cell.start().toLocalDate()),
                new Column<>("topic", TEXT, cell -> cell.version().topic()),
                new Column<>("signal", TEXT, Cell::signal),
                new Column<>("count", INTEGER, cell -> cell.amount().count()),
                new Column<>("total", INTEGER, cell -> cell.total(Amount::count)),
                new Column<>("authors", INTEGER, cell -> cell.amount().knownAuthors()),
                new Column<>("total_authors", INTEGER, cell -> cell.total(Amount::knownAuthors)),
                new Column<>("reposts", INTEGER, cell -> cell.amount().reposts()),
                new Column<>("coverage", DECIMAL, cell -> cell.row().coverage())));
    }

    private static List<Column<StoredAlert>> alertFigures() {
        return new ArrayList<>(List.of(
                new Column<>("date", DATE, StoredAlert::date),
                new Column<>("topic", TEXT, row -> row.version().topic()),
                new Column<>("signal", TEXT, row -> row.alert().signal()),
                new Column<>("observed", INTEGER, row -> row.alert().observed()),
                new Column<>("expected", DECIMAL, row -> row.alert().expected()),
                new Column<>("upper", DECIMAL, row -> row.alert().upper()),
                new Column<>("score", DECIMAL, row -> row.alert().score()),
                new Column<>("unit", TEXT, row -> lowerCase(row.alert().unit())),
                new Column<>("episode", TEXT, StoredAlert::episode)));
    }

    private void addSampleRate(List<Column<StoredAlert>> columns) {
        if (stored.hasScoringSample()) {
            columns.add(RateColumns.sampleRate(row -> row.alert().sampleRateIn(row.version())));
        }
    }

    private <R> void addParts(List<Column<R>> columns, Function<R, Slice> slice) {
        if (slices.stream().anyMatch(any -> !any.split().equals(Slice.ANY))) {
            columns.add(part(Dimension.SPLIT, slice));
        }
        Stream.of(Dimension.values())
                .filter(dimension -> dimension != Dimension.SPLIT && alsoBy.contains(dimension))
                .forEach(dimension -> columns.add(part(dimension, slice)));
    }

    private boolean holds(Slice slice) {
        boolean foundLanguage = slice.source().equals(Slice.ANY) && !chosenLanguages.contains(slice.language());
        for (Dimension dimension : Dimension.values()) {
            boolean onRequest = !dimension.isAlwaysNamed() || (dimension == Dimension.LANGUAGE && foundLanguage);
            if (onRequest
                    && !alsoBy.contains(dimension)
                    && !slice.valueIn(dimension).equals(Slice.ANY)) {
                return false;
            }
        }
        return true;
    }

    private <R> void addOrigin(
            List<Column<R>> columns,
            Function<R, SeriesVersion> version,
            Function<R, String> versionId,
            Function<R, Slice> slice) {
        Stream.of(Dimension.values())
                .filter(dimension -> dimension.isAlwaysNamed() || alsoBy.contains(dimension))
                .forEach(dimension -> columns.add(part(dimension, slice)));
        columns.add(versionColumn(versionId));
        columns.add(new Column<>("zone", TEXT, row -> version.apply(row).zone()));
        columns.add(new Column<>("dataset", TEXT, row -> stored.dataSet().name()));
    }

    /** Without the letter, readers of CSV take an id such as 012345e67890 for a number. */
    private static <R> Column<R> versionColumn(Function<R, String> id) {
        return new Column<>("version", TEXT, row -> "v" + id.apply(row));
    }

    /** Empty for the whole. */
    private static <R> Column<R> part(Dimension dimension, Function<R, Slice> slice) {
        return new Column<>(dimension.id(), TEXT, row -> {
            String value = slice.apply(row).valueIn(dimension);
            return value.equals(Slice.ANY) ? null : value;
        });
    }

    private Consumer<Consumer<Cell>> cells(Selection selection) {
        BiFunction<String, Slice, SeriesCorrections> labels =
                new Corrections(store).in(stored.dataSet().id());
        var bySeries = new HashMap<SeriesKey, SeriesCorrections>();
        Function<StoredRow, SeriesCorrections> corrections = row -> bySeries.computeIfAbsent(
                row.row().series(), series -> labels.apply(row.version().topic(), series.slice()));
        return action -> store.signals()
                .forEach(
                        stored.dataSet().id(),
                        selection.grain(),
                        selection.period().in(stored.calendar()),
                        this::holds,
                        row -> cellsOf(row, corrections.apply(row), selection, action));
    }

    private void cellsOf(StoredRow stored, SeriesCorrections corrections, Selection selection, Consumer<Cell> action) {
        if (Disclosure.withholds(stored.row())) {
            return;
        }
        SeriesVersion version = stored.version();
        var start = startOf(version, stored.row().bucket());
        stored.forEachSignal((signal, row) -> {
            if (selection.has(version.topic(), signal)) {
                action.accept(new Cell(
                        version,
                        row,
                        start,
                        signal,
                        row.amountOf(signal),
                        Estimates.of(row, signal),
                        corrections.of(new StoredRow(version, row), signal)));
            }
        });
    }

    private Consumer<Consumer<StoredAlert>> alertRows(Selection selection) {
        Grain grain = selection.grain() == Grain.HOUR ? Grain.HOUR : Grain.DAY;
        return action -> store.alerts().forEach(stored.dataSet().id(), grain, row -> {
            if (holds(row.slice())
                    && selection.period().contains(row.date())
                    && selection.has(row.version().topic(), row.alert().signal())) {
                action.accept(row);
            }
        });
    }

    private static ZonedDateTime startOf(SeriesVersion version, Bucket bucket) {
        return Instant.ofEpochMilli(bucket.start()).atZone(ZoneId.of(version.zone()));
    }

    private static String lowerCase(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT);
    }
}
