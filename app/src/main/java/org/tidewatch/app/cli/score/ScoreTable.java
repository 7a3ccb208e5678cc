package org.tidewatch.app.cli.score;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.core.language.LanguageTags;
import org.tidewatch.core.signal.Fingerprints;
import org.tidewatch.core.signal.Measures;
import org.tidewatch.core.signal.Scorer;
import org.tidewatch.core.signal.Scores;
import org.tidewatch.research.scoring.PostScoring;
import org.tidewatch.sink.export.Column;

/** The columns of a flat table of scored posts. What a model did not read has empty cells. */
final class ScoreTable {
    /** {@code places}: null if none are looked for. */
    record Row(PostScoring.Scored scored, @Nullable List<String> places) {
        Scores scores() {
            return scored.scores();
        }
    }

    private ScoreTable() {}

    /**
     * @param kept the input's columns. One that has the name of another column gets {@code input_} before it
     * @param width that of the embeddings, or 0
     */
    static List<Column<Row>> columns(Scorer scorer, List<String> kept, boolean withPlaces, int width) {
        var columns = new ArrayList<Column<Row>>();
        columns.add(new Column<>("id", Column.Type.CELL, row -> row.scored().id()));
        columns.add(new Column<>(
                "language",
                Column.Type.TEXT,
                row -> LanguageTags.orUndetermined(row.scored().passage().language())));
        if (withPlaces) {
            columns.add(new Column<>(
                    "places",
                    Column.Type.TEXT,
                    row -> row.places() == null || row.places().isEmpty() ? null : String.join(" ", row.places())));
        }
        columns.add(new Column<>(
                "repost", Column.Type.INTEGER, row -> row.scored().post().repost() ? 1L : 0L));
        List<String> signals = signalsOf(scorer);
        signals.forEach(signal -> columns.add(
                new Column<>(signal, Column.Type.FLOAT, row -> row.scores().scoreOf(signal))));
        signals.forEach(signal -> columns.add(
                new Column<>("counted." + signal, Column.Type.INTEGER, row -> counted(row.scores(), signal))));
        IntStream.range(0, width)
                .forEach(i -> columns.add(new Column<>("d" + (i + 1), Column.Type.FLOAT, row -> {
                    float[] embedding = row.scores().embedding();
                    return embedding == null ? null : embedding[i];
                })));
        Set<String> taken = columns.stream()
                .map(column -> column.name().toLowerCase(Locale.ROOT))
                .collect(Collectors.toCollection(HashSet::new));
        IntStream.range(0, kept.size())
                .forEach(i -> columns.add(
                        1 + i,
                        new Column<>(
                                freeName(kept.get(i), taken),
                                Column.Type.CELL,
                                row -> row.scored().post().cells().get(i))));
        return columns;
    }

    private static List<String> signalsOf(Scorer scorer) {
        return Stream.concat(
                        Measures.SIGNALS.stream()
                                .filter(signal -> !signal.equals(Measures.POSTS)
                                        && Fingerprints.measures(scorer.fingerprint(), signal)),
                        scorer.customTasks().stream().flatMap(task -> task.signals().stream()))
                .toList();
    }

    private static @Nullable Long counted(Scores scores, String signal) {
        if (scores.scoreOf(signal) == null) {
            return null;
        }
        return scores.signals().contains(signal) ? 1L : 0L;
    }

    /** Many readers ignore letter case in names. */
    private static String freeName(String wanted, Set<String> taken) {
        return taken.add(wanted.toLowerCase(Locale.ROOT)) ? wanted : freeName("input_" + wanted, taken);
    }
}
