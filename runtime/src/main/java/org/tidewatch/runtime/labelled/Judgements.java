package org.tidewatch.runtime.labelled;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tidewatch.research.evaluation.Omissions;
import org.tidewatch.research.heads.LabelMeanings;
import org.tidewatch.research.heads.TrainingExample;
import org.tidewatch.scorer.custom.CustomSignal;

/**
 * The usable rows of a table, and of a separate test table, with their labels' meanings. Coders who disagree share a
 * row's weight: leaving it out would drop the very posts that are hard.
 */
public final class Judgements {
    private final List<TrainingExample> list = new ArrayList<>();
    private final LabelMeanings meanings;
    private final List<String> languages;
    private final Omissions omissions;

    /** Leaves out the rows in a language that the head is not to read. */
    public Judgements(
            CodedTable table,
            @Nullable CodedTable test,
            Map<String, String> mapping,
            List<String> languages,
            Omissions omissions) {
        this.languages = languages;
        this.omissions = omissions;
        List<CodedTable.Row> testRows = test == null ? List.of() : test.rows();
        Set<String> spellings = new TreeSet<>();
        Stream.concat(table.rows().stream(), testRows.stream())
                .forEach(row -> row.codings().forEach(spellings::addAll));
        meanings = new LabelMeanings(spellings, mapping, table.subject());
        table.rows().forEach(row -> add(row, row.test(), ""));
        testRows.forEach(row -> add(row, true, " in the test file"));
    }

    public List<TrainingExample> list() {
        return list;
    }

    /** Whether the labels are known not to exclude each other. */
    public boolean independent() {
        return meanings.independent();
    }

    private void add(CodedTable.Row row, boolean test, String place) {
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
                                        row.line(), row.passage().text(), labels, weight, test)),
                                () -> omissions.add(
                                        "no label, where a text with none needs 'none'" + place, row.line()));
            }
        }
    }
}
