package org.tidewatch.runtime.labelled;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.ingest.archive.Table;
import org.tidewatch.ingest.archive.content.Lines;
import org.tidewatch.research.evaluation.LabelColumns;
import org.tidewatch.research.evaluation.LabelNames;
import org.tidewatch.research.evaluation.Omissions;
import org.tidewatch.research.heads.LabelMeanings;

/** Reads a table to train on: what {@code evaluate} reads, with labels of any name, and weights, coders and a split. */
public final class CodedTable {
    public static final int MOST_ROWS = 200_000;

    private static final String WEIGHT = "weight";
    private static final String CODER = "coder_";
    private static final Set<String> TEST = Set.of("test", "true", "yes", "1");
    private static final Set<String> TRAINING =
            Set.of("train", "training", "dev", "val", "valid", "validation", "false", "no", "0");

    /** The columns that the user has named. Several columns of labels are 0/1 columns. */
    public record Names(
            @Nullable String text,
            List<String> labels,
            @Nullable String weight,
            @Nullable String split) {}

    /** Its codings are the labels as spelt: one list, or one for each coder where the row has no agreed label */
    public record Row(long line, Passage passage, List<List<String>> codings, double weight, boolean test) {}

    private final Path file;
    private final List<String> header;
    private final TextColumns texts;
    private final LabelColumns labels;
    private final List<LabelColumns> coders;
    private final int weight;
    private final int split;
    private final List<Row> rows = new ArrayList<>();
    /** The labels so far, which tell a row from a line of a long text. */
    private final Set<String> seen = new HashSet<>();

    private boolean weightsHaveCommas;
    private boolean weightsHavePoints;

    private CodedTable(Path file, List<String> header, Names names) {
        this.file = file;
        this.header = header;
        texts = TextColumns.in(file, header, names.text());
        labels = labelsIn(header, names).orElseThrow();
        // Only the dashboard's download, with its strata, is known to keep labels in columns of this name.
        coders = IntStream.range(0, header.size())
                .filter(column -> names.labels().isEmpty() && header.get(column).startsWith(CODER))
                .filter(column -> header.contains("stratum"))
                .<LabelColumns>mapToObj(column -> new LabelColumns.Names(header.get(column), column))
                .toList();
        weight = names.weight() == null ? TextColumns.indexOf(file, List.of(WEIGHT), header) : require(names.weight());
        split = names.split() == null ? -1 : require(names.split());
    }

    public static CodedTable read(Path file, Names names, Omissions omissions, Consumer<String> notices) {
        try (Lines lines = Lines.of(file)) {
            Table table = Table.open(
                    lines,
                    header -> TextColumns.in(file, header, names.text()).text() >= 0
                            && labelsIn(header, names).isPresent(),
                    "a text column and labels; name them with --text-column and --label-column");
            var coded = new CodedTable(file, table.header(), names);
            notices.accept(coded.describe());
            table.read(
                    cells -> coded.seen.containsAll(coded.labels.labelsIn(cells)),
                    row -> coded.add(row, omissions),
                    reject -> omissions.add("unreadable: " + reject.cause(), reject.line()));
            return coded;
        }
    }

    public List<Row> rows() {
        return rows;
    }

    /** What a yes means, where the labels are only yes and no. */
    public String subject() {
        String column = labels.columns().get(0);
        return column.matches("labels?") ? "yes" : column;
    }

    private static Optional<LabelColumns> labelsIn(List<String> header, Names names) {
        List<String> chosen = names.labels().stream().map(Table::columnName).toList();
        if (chosen.size() < 2) {
            return LabelColumns.find(header, chosen.isEmpty() ? null : chosen.get(0), new LabelNames(Map.of(), null));
        }
        var byIndex = new LinkedHashMap<Integer, String>();
        chosen.forEach(column -> byIndex.put(header.indexOf(column), column));
        return header.containsAll(chosen)
                ? Optional.of(new LabelColumns.Indicators(header, byIndex))
                : Optional.empty();
    }

    private int require(String column) {
        int index = TextColumns.indexOf(file, List.of(Table.columnName(column)), header);
        if (index < 0) {
            throw new TidewatchException(file + ": there is no column '" + column + "' among " + header);
        }
        return index;
    }

    private String describe() {
        return "%s: texts in '%s', labels in '%s'%s."
                .formatted(
                        file,
                        header.get(texts.text()),
                        String.join("', '", labels.columns()),
                        weight < 0 ? "" : ", sampling weights in '" + header.get(weight) + "'");
    }

    private void add(Table.Row row, Omissions omissions) {
        if (rows.size() == MOST_ROWS) {
            throw new TidewatchException(file + ": a head is trained on at most 200,000 rows; take a sample");
        }
        List<String> agreed = labels.labelsIn(row.cells());
        if (labels instanceof LabelColumns.Indicators
                && !labels.declaredSignals().containsAll(agreed)) {
            omissions.add("a label's column holds neither 0 nor 1", row.line());
            return;
        }
        agreed.stream().filter(label -> !label.isEmpty()).forEach(seen::add);
        List<List<String>> disputed = coders.stream()
                .map(coder -> coder.labelsIn(row.cells()))
                .filter(said -> isMissing(agreed) && !isMissing(said))
                .toList();
        rows.add(new Row(
                row.line(),
                texts.passageIn(row.cells()),
                disputed.isEmpty() ? List.of(agreed) : disputed,
                weight < 0 ? 1 : weightIn(row),
                split >= 0 && isTest(row)));
    }

    private static boolean isMissing(List<String> spellings) {
        return spellings.stream().anyMatch(LabelMeanings::isMissing);
    }

    private double weightIn(Table.Row row) {
        String cell = row.cells().get(weight).strip();
        // A comma is a decimal one, unless it could part thousands.
        String number = cell.matches("[1-9]\\d{0,2},\\d{3}") ? "" : cell.replace(',', '.');
        double value = NumberUtils.toDouble(number);
        if (!(value > 0 && value < Float.MAX_VALUE)) {
            throw fault(
                    row,
                    weight,
                    "a sampling weight is a number above 0, such as 12.5 or 1250. Name another"
                            + " column with --weight-column, or rename this one");
        }
        weightsHaveCommas |= cell.contains(",");
        weightsHavePoints |= cell.contains(".");
        if (weightsHaveCommas && weightsHavePoints) {
            throw fault(row, weight, "an earlier weight has the other decimal mark. Use one, and none for thousands");
        }
        return value;
    }

    private boolean isTest(Table.Row row) {
        String value = LabelNames.normalize(row.cells().get(split));
        if (!TEST.contains(value) && !TRAINING.contains(value)) {
            throw fault(row, split, "--split-column needs test, true or 1, and train, dev, false or 0");
        }
        return TEST.contains(value);
    }

    private TidewatchException fault(Table.Row row, int column, String remedy) {
        return new TidewatchException("%s, line %s: '%s' holds '%.40s', but %s."
                .formatted(file, row.line(), header.get(column), row.cells().get(column), remedy));
    }
}
