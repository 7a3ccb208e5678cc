package org.tidewatch.runtime.series;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tidewatch.core.series.Dimension;
import org.tidewatch.ingest.archive.Table;
import org.tidewatch.runtime.series.SeriesChoice.Measure;
import org.tidewatch.sink.export.CsvTables;

/** Which columns of a table make a series, and which of its rows belong to it. */
final class Columns {
    static final int ABSENT = -1;

    private static final int MOST_REMEMBERED = 100;

    /** @param held some of what the column held in rows that met the earlier conditions */
    private record Condition(int at, String wanted, Set<String> held) {}

    final List<String> spelled;
    final int date;
    final int value;
    final int total;
    final int weight;
    final int coverage;
    final int version;
    final int grain;
    /** Whether the table has the form of an export. */
    final boolean counts;

    private final SeriesChoice choice;
    private final List<String> names;
    private final List<Condition> conditions = new ArrayList<>();

    Columns(List<String> header, int date, SeriesChoice choice) {
        this.choice = choice;
        this.spelled = header.stream().map(String::strip).toList();
        this.names = header.stream().map(Table::columnName).toList();
        this.date = date;
        boolean exported = names.containsAll(List.of("topic", "signal", "count"));
        counts = exported || (choice.name() == null && names.containsAll(List.of("count", "total")));
        Measure measure = choice.shared().measure();
        boolean authors = measure == Measure.AUTHORS || measure == Measure.AUTHOR_SHARE;
        boolean share = measure == Measure.SHARE || measure == Measure.AUTHOR_SHARE;
        value = counts
                ? find(authors ? "authors" : "count")
                : choice.name() == null ? onlyValue() : find(choice.name());
        total = choice.total() != null
                ? find(choice.total())
                : counts && share ? find(authors ? "total_authors" : "total") : ABSENT;
        weight = choice.weight() == null ? ABSENT : find(choice.weight());
        coverage = counts || names.get(value).equals("count") ? names.indexOf("coverage") : ABSENT;
        version = exported ? names.indexOf("version") : ABSENT;
        grain = exported ? names.indexOf("grain") : ABSENT;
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

    boolean chooses(List<String> cells) {
        for (Condition condition : conditions) {
            String held = cell(cells, condition.at());
            if (condition.held().size() < MOST_REMEMBERED) {
                condition.held().add(held);
            }
            if (!held.equals(condition.wanted()) && !held.equals(CsvTables.asText(condition.wanted()))) {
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
                .map(last -> "no row has the %s '%s'; choose with %s among %s"
                        .formatted(
                                spelled.get(last.at()),
                                last.wanted(),
                                optionFor(names.get(last.at())),
                                SeriesChoice.listed(last.held())))
                .orElse("has no rows");
    }

    /** Such as "emotion.fear (heat)". */
    String seriesName() {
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

    /** Empty for an absent column. Spreadsheets pad with no-break spaces too. */
    static String cell(List<String> cells, int at) {
        return at == ABSENT ? "" : cells.get(at).replace('\u00A0', ' ').strip();
    }

    private boolean isExportColumn(Condition condition, String name) {
        return counts && names.get(condition.at()).equals(name);
    }

    private String optionFor(String column) {
        return counts && column.equals("topic")
                ? "--topic"
                : choice.option() + (counts && column.equals("signal") ? "" : "-where");
    }

    private int onlyValue() {
        Set<String> taken = Stream.concat(choice.where().keySet().stream(), Stream.of(choice.total(), choice.weight()))
                .filter(Objects::nonNull)
                .map(Table::columnName)
                .collect(Collectors.toSet());
        int[] left = IntStream.range(0, names.size())
                .filter(at -> at != date && !names.get(at).isEmpty() && !taken.contains(names.get(at)))
                .toArray();
        if (left.length != 1) {
            throw choice.refusal("choose a series with %s among %s".formatted(choice.option(), others()));
        }
        return left[0];
    }

    private int find(String column) {
        String name = Table.columnName(column);
        int at = names.indexOf(name);
        if (at == ABSENT) {
            throw choice.refusal("has no '%s'; it has %s".formatted(column, others()));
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
