package org.tidewatch.research.labels;

import static java.util.Objects.requireNonNull;
import static org.tidewatch.research.ResearchSettings.LABEL_COLUMN;
import static org.tidewatch.research.ResearchSettings.MAP;
import static org.tidewatch.research.ResearchSettings.SPLIT_COLUMN;
import static org.tidewatch.research.ResearchSettings.TEXT_COLUMN;
import static org.tidewatch.research.ResearchSettings.WEIGHT_COLUMN;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.core.signal.Passage;
import org.tidewatch.core.table.TextRows;
import org.tidewatch.core.validation.Interval;
import org.tidewatch.research.Cancellation;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.research.evaluation.LabelColumns;
import org.tidewatch.research.evaluation.LabelNames;
import org.tidewatch.research.evaluation.Omissions;
import org.tidewatch.research.heads.LabelMeanings;

/** Finds a table's labels, weights and split, and collects its rows. */
final class LabelledRowReader implements TextRows.Reader {
    private static final Set<String> TEST_PART = Set.of("test", "true", "yes", "1");
    private static final Set<String> TRAINING_PART =
            Set.of("train", "training", "dev", "val", "valid", "validation", "false", "no", "0");

    private final LabelledFile file;
    private final LabelNames names;
    private final int mostRows;
    private final Omissions omissions;
    private final ProgressListener progress;
    private final List<LabelledText> rows = new ArrayList<>();

    /** The labels so far, which tell a row from a line of a long text. */
    private final Set<String> seen = new HashSet<>();

    private List<String> header = List.of();
    private @Nullable LabelColumns labels;
    private @Nullable DownloadColumns download;
    private Map<String, Interval> flaggedShares = Map.of();
    private int weight;
    private int split;
    private boolean weightsHaveCommas;
    private boolean weightsHavePoints;

    LabelledRowReader(
            LabelledFile file, LabelNames names, int mostRows, Omissions omissions, ProgressListener progress) {
        this.file = file;
        this.names = names;
        this.mostRows = mostRows;
        this.omissions = omissions;
        this.progress = progress;
    }

    LabelledTexts texts() {
        String column = labels().columns().get(0);
        return new LabelledTexts(
                rows, labels().declaredSignals(), column.matches("labels?") ? "yes" : column, flaggedShares);
    }

    @Override
    public boolean isHeader(List<String> columns) {
        return labelsIn(columns).isPresent();
    }

    @Override
    public String wantedHeader() {
        return "a text column and labels; name them with " + TEXT_COLUMN + " and " + LABEL_COLUMN
                + ", or name a 0/1 column with " + MAP + " COLUMN=SIGNAL";
    }

    @Override
    public void start(List<String> columns, int textColumn) {
        header = columns;
        labels = labelsIn(header).orElseThrow();
        download = DownloadColumns.in(header);
        weight = file.weightColumn() == null
                ? TextRows.indexOf(file.table().name(), List.of("weight"), header)
                : require(file.weightColumn());
        split = file.splitColumn() == null ? -1 : require(file.splitColumn());
        progress.note("%s: texts in '%s', labels in '%s'%s."
                .formatted(
                        file.table().name(),
                        header.get(textColumn),
                        String.join("', '", labels.columns()),
                        weight < 0 ? "" : ", sampling weights in '" + header.get(weight) + "'"));
    }

    @Override
    public boolean isWholeRow(List<String> cells) {
        List<String> spellings = labels().labelsIn(cells);
        return seen.containsAll(spellings) || names.knowsAll(spellings);
    }

    @Override
    public void row(long line, Passage text, List<String> cells) {
        Cancellation.check();
        LabelledTexts.requireAtMost(mostRows, rows.size() + 1);
        List<String> agreed = labels().labelsIn(cells);
        agreed.stream().filter(label -> !label.isEmpty()).forEach(seen::add);
        List<List<String>> disputed = download != null
                        && file.labelColumns().isEmpty()
                        && agreed.stream().anyMatch(LabelMeanings::isMissing)
                ? download.codingsIn(cells)
                : List.of();
        if (download != null && rows.isEmpty()) {
            flaggedShares = download.flaggedSharesIn(cells);
        }
        rows.add(new LabelledText(
                line,
                text,
                disputed.isEmpty() ? List.of(agreed) : disputed,
                weight < 0 ? 1 : weightIn(line, cells),
                split >= 0 && isTest(line, cells),
                download == null ? null : download.drawnIn(cells)));
    }

    @Override
    public void unreadable(long line, String cause) {
        omissions.add("unreadable: " + cause, line);
    }

    private LabelColumns labels() {
        return requireNonNull(labels);
    }

    private Optional<LabelColumns> labelsIn(List<String> columns) {
        List<String> chosen =
                file.labelColumns().stream().map(file.table()::columnName).toList();
        if (chosen.size() < 2) {
            return LabelColumns.find(columns, chosen.isEmpty() ? null : chosen.get(0), names);
        }
        var byIndex = new LinkedHashMap<Integer, String>();
        chosen.forEach(column -> byIndex.put(columns.indexOf(column), column));
        return columns.containsAll(chosen)
                ? Optional.of(new LabelColumns.Indicators(columns, byIndex))
                : Optional.empty();
    }

    private int require(String column) {
        int index = TextRows.indexOf(file.table().name(), List.of(file.table().columnName(column)), header);
        if (index < 0) {
            throw new TidewatchException(file.table().name() + ": there is no column '" + column + "' among " + header);
        }
        return index;
    }

    private double weightIn(long line, List<String> cells) {
        String cell = cells.get(weight).strip();
        // A comma is a decimal one, unless it could part thousands.
        boolean ambiguous = download == null && cell.matches("[1-9]\\d{0,2},\\d{3}");
        double value = ambiguous ? 0 : NumberUtils.toDouble(cell.replace(',', '.'));
        if (!(value > 0 && value < Float.MAX_VALUE)) {
            throw fault(
                    line,
                    cells,
                    weight,
                    "a sampling weight is a number above 0, such as 12.5 or 1250. Name another column with "
                            + WEIGHT_COLUMN + ", or rename this one");
        }
        weightsHaveCommas |= cell.contains(",");
        weightsHavePoints |= cell.contains(".");
        if (weightsHaveCommas && weightsHavePoints) {
            throw fault(
                    line,
                    cells,
                    weight,
                    "an earlier weight has the other decimal mark. Use one, and none for thousands");
        }
        return value;
    }

    private boolean isTest(long line, List<String> cells) {
        String value = LabelNames.normalize(cells.get(split));
        if (!TEST_PART.contains(value) && !TRAINING_PART.contains(value)) {
            throw fault(line, cells, split, SPLIT_COLUMN + " needs test, true or 1, and train, dev, false or 0");
        }
        return TEST_PART.contains(value);
    }

    private TidewatchException fault(long line, List<String> cells, int column, String remedy) {
        return new TidewatchException("%s, line %s: '%s' holds '%.40s', but %s."
                .formatted(file.table().name(), line, header.get(column), cells.get(column), remedy));
    }
}
