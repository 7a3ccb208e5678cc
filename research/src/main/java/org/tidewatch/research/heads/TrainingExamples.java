package org.tidewatch.research.heads;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.tidewatch.research.evaluation.Omissions;
import org.tidewatch.research.labels.LabelledText;
import org.tidewatch.research.labels.LabelledTexts;
import org.tidewatch.scorer.custom.CustomSignal;

/**
 * The usable rows of a table, and of a separate test table, with their labels' meanings. Coders who disagree share a
 * row's weight: leaving it out would drop the very posts that are hard.
 */
final class TrainingExamples {
    private final List<TrainingExample> list = new ArrayList<>();
    private final LabelMeanings meanings;
    private final List<String> languages;
    private final Omissions omissions;

    /** Leaves out the rows in a language that the head is not to read. */
    TrainingExamples(
            LabelledTexts table,
            LabelledTexts test,
            Map<String, String> mapping,
            List<String> languages,
            Omissions omissions) {
        this.languages = languages;
        this.omissions = omissions;
        List<LabelledText> rows = readable(table);
        List<LabelledText> testRows = readable(test);
        Set<String> spellings = new TreeSet<>();
        Stream.concat(rows.stream(), testRows.stream())
                .forEach(row -> row.codings().forEach(spellings::addAll));
        meanings = new LabelMeanings(spellings, mapping, table.subject());
        rows.forEach(row -> add(row, row.test(), ""));
        testRows.forEach(row -> add(row, true, " in the test file"));
    }

    List<TrainingExample> list() {
        return list;
    }

    /** Whether the labels are known not to exclude each other. */
    boolean independent() {
        return meanings.independent();
    }

    private List<LabelledText> readable(LabelledTexts table) {
        var rows = new ArrayList<LabelledText>();
        for (LabelledText row : table.rows()) {
            if (table.declared().isEmpty() || row.codings().stream().allMatch(table.declared()::containsAll)) {
                rows.add(row);
            } else {
                omissions.add("a label's column holds neither 0 nor 1", row.line());
            }
        }
        return rows;
    }

    private void add(LabelledText row, boolean test, String place) {
        String language = row.passage().language();
        if (row.passage().text().isBlank()) {
            omissions.add("no text" + place, row.line());
        } else if (language != null
                && !languages.contains(language)
                && !languages.contains(CustomSignal.ANY_LANGUAGE)) {
            omissions.add("a language other than " + String.join(", ", languages) + place, row.line());
        } else {
            double weight = row.weight() / row.codings().size();
            for (List<String> spellings : row.codings()) {
                meanings.of(spellings)
                        .ifPresentOrElse(
                                labels -> list.add(new TrainingExample(
                                        row.line(), row.passage().text(), labels, weight, test, row.picked())),
                                () -> omissions.add(
                                        "no label, where a text with none needs 'none'" + place, row.line()));
            }
        }
    }
}
