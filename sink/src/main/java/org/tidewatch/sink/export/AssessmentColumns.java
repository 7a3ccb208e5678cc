package org.tidewatch.sink.export;

import static org.tidewatch.sink.export.Column.Type.TEXT;

import java.util.List;
import java.util.function.Function;
import org.tidewatch.core.alert.Assessment;

/** An episode's kind and severity in a table. They come last, so that the columns of release 0.1.0 keep their places. */
final class AssessmentColumns {
    private AssessmentColumns() {}

    static <R> List<Column<R>> of(Function<R, Assessment> assessment) {
        return List.of(
                new Column<>("kind", TEXT, row -> assessment.apply(row).kind().id()),
                new Column<>(
                        "severity",
                        TEXT,
                        row -> assessment.apply(row).severity().id()),
                new Column<>(
                        "evidence", TEXT, row -> plain(assessment.apply(row).evidence())),
                new Column<>(
                        "severity_reason", TEXT, row -> assessment.apply(row).reason()));
    }

    /** Curly quotes alone would make a table depend on its reader's code page. */
    private static String plain(String sentence) {
        return sentence.replaceAll("[“”’]", "'");
    }
}
