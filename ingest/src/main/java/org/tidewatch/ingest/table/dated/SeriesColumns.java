package org.tidewatch.ingest.table.dated;

import static java.util.Objects.requireNonNullElse;
import static org.tidewatch.ingest.table.TableSettings.TOPIC;
import static org.tidewatch.ingest.table.dated.DatedRow.ABSENT;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tidewatch.core.Setting;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.table.SpreadsheetGuard;
import org.tidewatch.ingest.archive.Table;
import org.tidewatch.ingest.table.dated.SeriesChoice.Measure;

/** Which columns of a table make a series, and which of its rows belong to it. */
final class SeriesColumns {

    private static final int MOST_REMEMBERED = 100;

    /** Also a count that was suppressed, such as {@code <5}. */
    private static final Pattern FIGURE = Pattern.compile("[^\\p{L}\\d]*\\d\\P{L}*(?:[eE][-+]?\\d+)?");

    /** @param held some of what the column held in rows that met the earlier conditions */
    private record Condition(int at, String wanted, Set<String> held) {}

    final List<String> spelled;
    final int date;

    final int total;
    final int weight;

    final int version;
    final int grain;
    final int synthetic;

    /** In an export, the column that says how many posts were scored for the chosen signal. */
    final int scored;
    /** Whether the table has the form of an export. */
    final boolean counts;

    private final SeriesChoice choice;
    private final List<String> names;

    /** The columns that could hold the values. */
    private final List<Integer> candidates;

    private final List<Condition> conditions = new ArrayList<>();

    SeriesColumns(List<String> header, int date, SeriesChoice choice) {
        this.choice = choice;
        this.spelled = header.stream().map(String::strip).toList();
        this.names = header.stream().map(Table::columnName).toList();
        this.date = date;
        boolean exported = names.containsAll(List.of("topic", "signal", "count"));
        counts = exported || (choice.name() == null && names.containsAll(List.of("count", "total")));
        Measure measure = choice.shared().measure();
        boolean authors = measure == Measure.AUTHORS || measure == Measure.AUTHOR_SHARE;
        boolean share = measure == Measure.SHARE || measure == Measure.AUTHOR_SHARE;
        candidates = counts
                ? List.of(find(authors ? "authors" : "count"))
                : choice.name() == null ? unclaimed() : List.of(find(choice.name()));
        total = choice.total() != null
                ? find(choice.total())
                : counts && share ? find(authors ? "total_authors" : "total") : ABSENT;
        weight = choice.weight() == null ? ABSENT : find(choice.weight());

        version = exported ? names.indexOf("version") : ABSENT;
        grain = exported ? names.indexOf("grain") : ABSENT;
        synthetic = exported ? names.indexOf("synthetic") : ABSENT;
        scored = exported && !Measures.POSTS.equals(choice.name()) ? names.indexOf("total") : ABSENT;
        if (exported && names.contains("hour")) {
            throw choice.refusal("holds hours; export it by day");
        }
        var wanted = new LinkedHashMap<Integer, String>();
        if (exported) {
            wanted.put(find("topic"), choice.shared().topic());
            wanted.put(find("signal"), requireNonNullElse(choice.name(), ""));
            // The whole, and not its slices.
            Stream.of(Dimension.values())
                    .map(Dimension::id)
                    .filter(names::contains)
                    .forEach(slice -> wanted.put(find(slice), ""));
        }
        choice.where().forEach((column, held) -> wanted.put(find(column), held.strip()));
        wanted.forEach((at, held) -> conditions.add(new Condition(at, held, new TreeSet<>())));
    }

    /** The column of values. Of several candidates it is the only one that holds numbers, beside remarks, say. */
    int value(List<DatedRow> rows) {
        List<Integer> numeric = candidates.size() == 1
                ? candidates
                : candidates.stream().filter(at -> holdsFigures(rows, at)).toList();
        if (numeric.size() != 1) {
            throw choice.refusal("choose a series with %s among %s".formatted(choice.setting(), others()));
        }
        return numeric.get(0);
    }

    int coverageOf(int value) {
        return isCount(value) ? names.indexOf("coverage") : ABSENT;
    }

    /** Absent for a share of the table's own total, which holds in a sample too. */
    int sampleRateOf(int value) {
        boolean ownShare = total != ABSENT && names.get(total).startsWith("total");
        return isCount(value) && !ownShare ? names.indexOf(SampleRates.COLUMN) : ABSENT;
    }

    private boolean isCount(int value) {
        return counts || names.get(value).equals("count");
    }

    boolean chooses(DatedRow row) {
        for (Condition condition : conditions) {
            String held = row.cell(condition.at());
            if (condition.held().size() < MOST_REMEMBERED) {
                condition.held().add(held);
            }
            if (!held.equals(condition.wanted()) && !held.equals(SpreadsheetGuard.add(condition.wanted()))) {
                return false;
            }
        }
        return true;
    }

    /** Why no row was chosen. */
    String noRow() {
        return conditions.stream()
                .filter(condition -> !condition.held().isEmpty())
                .reduce((earlier, later) -> later)
                .map(last -> "no row has the %s '%s'%s; choose with %s among %s"
                        .formatted(
                                spelled.get(last.at()),
                                last.wanted(),
                                isExportColumn(last, "signal") && last.held().equals(Set.of(Measures.POSTS))
                                        ? ", as nothing in it was scored"
                                        : "",
                                settingFor(names.get(last.at())),
                                SeriesChoice.listed(last.held())))
                .orElse("has no rows");
    }

    /** Such as "emotion.fear (heat)". */
    String seriesName(int value) {
        List<String> parts = conditions.stream()
                .filter(condition -> !isExportColumn(condition, "signal"))
                .filter(condition -> !(isExportColumn(condition, "topic")
                        && condition.wanted().equals("all")))
                .map(Condition::wanted)
                .filter(held -> !held.isEmpty())
                .toList();
        String stem = conditions.stream()
                .filter(condition -> isExportColumn(condition, "signal"))
                .map(Condition::wanted)
                .findFirst()
                .orElse(spelled.get(value));
        return (stem + (parts.isEmpty() ? "" : " (" + String.join(", ", parts) + ")")).replaceAll("\\p{Cntrl}", " ");
    }

    private boolean isExportColumn(Condition condition, String name) {
        return counts && names.get(condition.at()).equals(name);
    }

    private Setting settingFor(String column) {
        if (counts && column.equals("topic")) {
            return TOPIC;
        }
        return counts && column.equals("signal") ? choice.setting() : choice.whereSetting();
    }

    private static boolean holdsFigures(List<DatedRow> rows, int at) {
        List<String> filled = rows.stream()
                .map(row -> row.number(at))
                .filter(cell -> !NumberCells.saysNoValue(cell))
                .toList();
        return !filled.isEmpty()
                && 2 * filled.stream().filter(FIGURE.asMatchPredicate()).count() >= filled.size();
    }

    private List<Integer> unclaimed() {
        Set<String> taken = Stream.concat(choice.where().keySet().stream(), Stream.of(choice.total(), choice.weight()))
                .filter(Objects::nonNull)
                .map(Table::columnName)
                .collect(Collectors.toSet());
        return IntStream.range(0, names.size())
                .filter(at -> at != date && !names.get(at).isEmpty() && !taken.contains(names.get(at)))
                .boxed()
                .toList();
    }

    private int find(String column) {
        String name = Table.columnName(column);
        int at = names.indexOf(name);
        if (at == ABSENT) {
            throw choice.missing("has no '%s'; it has %s".formatted(column, others()));
        }
        if (at != names.lastIndexOf(name)) {
            throw choice.refusal("has '%s' twice; rename one".formatted(column));
        }
        return at;
    }

    private String others() {
        return SeriesChoice.listed(IntStream.range(0, names.size())
                .filter(at -> at != date && !names.get(at).isEmpty())
                .mapToObj(spelled::get)
                .toList());
    }
}
