package org.tidewatch.sink.export;

import static org.tidewatch.sink.export.Column.Type.DECIMAL;
import static org.tidewatch.sink.export.Column.Type.INTEGER;
import static org.tidewatch.sink.export.Column.Type.TEXT;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.signal.CustomTask;
import org.tidewatch.core.validation.Coded;
import org.tidewatch.core.validation.Purpose;
import org.tidewatch.sink.evidence.Labels;
import org.tidewatch.sink.evidence.SamplePost;
import org.tidewatch.sink.evidence.StoredSample;

/** A sample's labelled posts in their random order, with the {@code text} and {@code label} that evaluation reads. */
public final class LabelTable {
    /** Holds no author, time or id. */
    public record Row(SamplePost post, Labels.Content content) {}

    private LabelTable() {}

    public static Table<Row> of(Labels labels, StoredSample sample) {
        Map<Integer, Labels.Content> contents = labels.contentsOf(sample);
        List<Row> rows = labels.postsOf(sample).stream()
                .filter(post -> !post.labels().isEmpty())
                .map(post -> new Row(post, Objects.requireNonNull(contents.get(post.position()))))
                .toList();
        var columns = new ArrayList<Column<Row>>();
        columns.add(new Column<>("position", INTEGER, row -> (long) row.post().position()));
        columns.add(new Column<>("text", TEXT, row -> row.content().text()));
        columns.add(new Column<>("label", TEXT, row -> cellOf(finalLabel(row.post()))));
        rows.stream()
                .flatMap(row -> row.post().labels().keySet().stream())
                .distinct()
                .sorted()
                .forEach(coder -> columns.add(new Column<>(
                        "coder " + coder,
                        TEXT,
                        row -> cellOf(row.post().labels().get(coder)))));
        Purpose purpose = sample.purpose();
        if (purpose == null) {
            columns.addAll(ofModel(sample, rows));
        } else {
            columns.add(weightOf(sample, rows));
            columns.add(new Column<>("purpose", TEXT, row -> purpose.name().toLowerCase(Locale.ROOT)));
        }
        return new Table<>(columns, rows::forEach);
    }

    private static Column<Row> weightOf(StoredSample sample, List<Row> rows) {
        ToDoubleFunction<Coded> weights = sample.frame()
                .weightsOf(rows.stream().map(row -> row.post().coded()).toList());
        return new Column<>(
                "weight", DECIMAL, row -> weights.applyAsDouble(row.post().coded()));
    }

    private static List<Column<Row>> ofModel(StoredSample sample, List<Row> rows) {
        var columns = new ArrayList<Column<Row>>();
        columns.add(
                new Column<>("model_decision", TEXT, row -> cellOf(row.post().signals())));
        columns.add(new Column<>("stratum", TEXT, row -> row.post().stratum()));
        columns.add(weightOf(sample, rows));
        for (String label : sample.task().labels()) {
            columns.add(new Column<>("score_" + label, DECIMAL, row ->
                    (double) row.content().scores().getOrDefault(sample.task().signal(label), Float.NaN)));
        }
        columns.add(new Column<>(
                "model",
                TEXT,
                row -> sample.task() instanceof CustomTask custom
                        ? custom.version()
                        : sample.version().model()));
        // Recall rests on how many of all the posts were flagged, which the sample can only estimate.
        columns.add(new Column<>("frame_posts", DECIMAL, row -> sample.frame().posts()));
        for (String signal : sample.task().signals()) {
            columns.add(new Column<>(
                    "frame_flagged_" + signal.substring(signal.indexOf('.') + 1),
                    DECIMAL,
                    row -> sample.frame().flagged(signal)));
        }
        return columns;
    }

    private static @Nullable Set<String> finalLabel(SamplePost post) {
        return post.resolved() != null || post.coded().disputed()
                ? post.resolved()
                : post.labels().values().iterator().next();
    }

    private static @Nullable String cellOf(@Nullable Collection<String> signals) {
        return signals == null ? null : signals.isEmpty() ? "none" : String.join(",", signals);
    }
}
